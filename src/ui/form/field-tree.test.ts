import { expect, test } from 'vitest';
import { claimedKeys, locateFinding } from './field-tree.ts';

const fieldAt = (key, kind = 'text', more = {}) => ({ path: key.split('.'), label: key, control: { kind }, ...more });
const formOf = (...fields) => ({ groups: [{ id: 'main', fields }], presets: [] });

test.each([
  ['map', ['timeout', 'tls']],
  ['yaml', ['timeout']],
])('a %s field leaves %j to the fields that hold them', (kind, claimed) => {
  const config = fieldAt('config', kind);
  expect(claimedKeys(formOf(fieldAt('config.timeout'), fieldAt('config.tls.key'), config), config)).toEqual(claimed);
});

test('a render that fails on a map leads to the map, and not to the first field in it', () => {
  const whole = fieldAt('server', 'map', { otherKeys: true });
  const form = formOf(fieldAt('server.ingress', 'switch'), whole);
  expect(locateFinding(form, { rule: 'render-failed', field: ['server'] }).field).toBe(whole);
});

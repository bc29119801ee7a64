import { expect, test } from 'vitest';
import { EMPTY, newEngine, withAddon } from '../engine/test-support.ts';
import { withAddonKeys, withLayerText, withoutAddon, withSpec } from './edit.ts';
import { applyChange, applyTextChange } from './merge.ts';

test.each([
  ['fields of one line', 'm: {a: 2, b: 1}\n', 'm: {a: 1, b: 1}\n', 'm: {a: 1, b: 3}\n', 'm: {a: 2, b: 3}\n'],
  ['a comment', 'a: 1\nb: 1\nc: 2\n', 'a: 1\nb: 1\nc: 1\n', '# Why.\na: 1\nb: 1\nc: 1\n', '# Why.\na: 1\nb: 1\nc: 2\n'],
  ['a field added on each side', 'a: 1\n', '', 'b: 1\n', 'a: 1\nb: 1\n'],
  ['a map added on each side', 'm:\n  a: 1\n', '', 'm:\n  b: 1\n', 'm:\n  a: 1\n  b: 1\n'],
  ['a map emptied there and filled here', 'm:\n  a: 1\n  b: 1\n', 'm:\n  a: 1\n', '', 'm:\n  b: 1\n'],
  ['a clash, as this side has it', 'a: 2\n', 'a: 1\n', 'a: 3\n', 'a: 2\n'],
  ['nothing into text that does not parse', 'a: [', 'a: 1\n', 'a: 3\n', 'a: ['],
  [
    'an item that moved',
    'e: [{n: A, v: s}, {n: B}]',
    'e: [{n: A}, {n: B}]',
    'e: [{n: B}, {n: A}]',
    /n: B\W+n: A\W+v: s/,
  ],
  ['an item that went', 'e: [{n: A, v: s}, {n: B}]', 'e: [{n: A}, {n: B}]', 'e: [{n: B}]', /^e:\W+n: B\W*$/],
])('a text takes %s', (_name, own, from, to, merged) => {
  expect(applyTextChange(own, { from, to })).toEqual(
    typeof merged === 'string' ? merged : expect.stringMatching(merged),
  );
});

const engine = newEngine();
const [A, B] = ['metrics-server', 'netchecker'];
const from = withSpec(withAddon(engine, withAddon(engine, EMPTY, A), B), { environments: { prod: {} } });
const inProd = (key) => ({ key, environment: 'prod' });

test('an addon that each side adds is kept with its values', () => {
  const [own, to] = ['dnsmasq-autoscaler', 'kops-controller'].map((id) => withAddon(engine, from, id));
  const merged = applyChange(own, { from, to });
  expect([Object.keys(merged.spec.addons).length, merged.files.size]).toEqual([4, 4]);
});

test('an environment’s first values file, made on each side, holds both edits', () => {
  const [own, to] = ['a: 1\n', 'b: 1\n'].map((text) => withLayerText(from, inProd(A), 'prod.yaml', text));
  const merged = applyChange(own, { from, to });
  expect(merged.spec.environments).toEqual({ prod: { addons: { [A]: { values: ['prod.yaml'] } } } });
  expect(merged.files.get('prod.yaml')).toBe('a: 1\nb: 1\n');
});

test('a removed addon takes along what the other side set for it in an environment', () => {
  const merged = applyChange(withAddonKeys(from, inProd(A), { namespace: 'x' }), { from, to: withoutAddon(from, A) });
  expect(JSON.stringify(merged.spec)).not.toContain(A);
});

test('taking back the only key of an environment leaves what the other side has put beside it', () => {
  const edited = withAddonKeys(from, inProd(A), { namespace: 'x' });
  const undone = applyChange(withAddonKeys(edited, inProd(B), { enabled: false }), { from: edited, to: from });
  expect(undone.spec.environments).toEqual({ prod: { addons: { [B]: { enabled: false } } } });
});

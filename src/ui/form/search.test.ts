import { expect, test } from 'vitest';
import { rankMatches } from './search.ts';

const fieldAt = (key) => ({ path: key.split('.'), label: key.split('.').at(-1), control: { kind: 'text' } });

test.each([
  ['port', ['helped', 'port.name', 'a.portName', 'a.port', 'port']],
  ['service.type', ['service.internal.type', 'web.service.type', 'service.type']],
])('a search for %s puts the closest name first', (search, worstFirst) => {
  const ranked = rankMatches([{ id: 'main', fields: worstFirst.map(fieldAt) }], search);
  expect(ranked.map(({ field }) => field.path.join('.'))).toEqual(worstFirst.toReversed());
});

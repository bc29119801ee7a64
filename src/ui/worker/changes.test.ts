import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEMO_CHART, EMPTY, newEngine, opened, withValues } from '../../engine/test-support.ts';
import { resolve } from '../../project/resolve.ts';
import { ChangeReader, ChangeWriter } from './changes.ts';
import { applyPatch, makePatch } from './patch.ts';

test('a patch gives the later data with its order of keys, and leaves the earlier as it was', () => {
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, 'a'),
      fc.array(tie('data'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', '0', '__proto__'), tie('data'), { maxKeys: 2 }),
    ),
  }));
  fc.assert(
    fc.property(data, data, (before, after) => {
      const text = JSON.stringify(before);
      const patched = applyPatch(before, structuredClone(makePatch(before, after)));
      expect([JSON.stringify(before), JSON.stringify(patched)]).toEqual([text, JSON.stringify(after)]);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('the page gets each changed result whole, from messages that hold only the change', () => {
  const engine = newEngine();
  const project = opened(engine, DEMO_CHART);
  const [writer, reader] = [new ChangeWriter(), new ChangeReader()];
  const send = (values?: string) => {
    const results = engine.evaluate(resolve(values === undefined ? EMPTY : withValues(project, values)));
    const message = structuredClone(writer.write(results));
    return { results, message: JSON.stringify(message), received: reader.read(message) };
  };
  for (const values of ['', 'run: false', 'stop: now', 'a: [', 'replicas: x', undefined, 'replicas: 2']) {
    const { results, received } = send(values);
    expect(received).toEqual(results);
  }
  expect(send('replicas: 2').received).toEqual([]);
  const { message, results, received } = send('replicas: 3');
  expect(received).toEqual(results);
  expect(message).toContain('replicas: 3');
  expect(message).not.toContain('Secret');
});

import { expect, test } from 'vitest';
import { applyCase, comparable, readCases } from './fixtures/cases.ts';
import cases from './fixtures/cases.yaml?raw';
import { kustomize } from './kustomize.ts';

test.each(readCases(cases))('%s', (_, recorded) => {
  const { objects, problems } = applyCase(recorded);
  expect(problems.map(({ rule }) => rule.id)).toEqual(recorded.rules ?? []);
  // Where kustomize fails, the objects stay as they are.
  expect(comparable(objects)).toEqual(
    recorded.want ?? comparable(applyCase({ manifests: recorded.manifests }).objects),
  );
});

const POD = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' }, spec: { containers: [{ name: 'a' }] } };
const HEAD = 'kind: Pod\nmetadata: {name: a}\n';

test.each([
  ['copies that double', '- {op: copy, from: /spec/containers, path: /spec/containers/-}\n'.repeat(60), /limit of/],
  ['a key that is no plain key', '- {op: add, path: /__proto__/polluted, value: 1}', /__proto__/],
  ['a key that only an object inherits', '- {op: remove, path: /constructor}', /does not exist/],
  ['an item without its merge key', `${HEAD}spec: {containers: [{image: b}]}`, /merged by "name"/],
  ['a second list of operations', '[]\n---\n[]', /second document/],
  ['an operation without its dash', 'op: remove\npath: /spec', /starts with "- "/],
])('a patch is refused for %s', (_, text, message) => {
  const { objects, problems } = kustomize([POD], { patches: [{ text, target: { kind: 'Pod' } }] });
  expect(problems).toMatchObject([{ rule: { id: 'patch-failed' }, message: expect.stringMatching(message) }]);
  expect(objects[0]).toBe(POD);
});

test('a slash within a key gets its spelling as the fix', () => {
  const pod = { ...POD, metadata: { name: 'a', labels: {} } };
  const text = '- {op: add, path: /metadata/labels/a.io/b, value: c}';
  expect(kustomize([pod], { patches: [{ text, target: {} }] }).problems[0].fix).toContain('a.io~1b');
});

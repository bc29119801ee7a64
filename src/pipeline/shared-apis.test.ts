import { expect, test } from 'vitest';
import { EMPTY, newEngine, sourceOf, withAddon, withValues } from '../engine/test-support.ts';
import { withSharedCrds } from '../project/edit.ts';
import { resolve } from '../project/resolve.ts';

const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.org}
spec:
  group: example.org
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
    - {name: v0, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
`;
const has = (name) => `(.Capabilities.APIVersions.Has "${name}")`;
const configMap = (value) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: {{ .Release.Name }}}\ndata: {a: "${value}"}\n`;
const PROVIDER = `${configMap('')}{{ if .Values.crds }}\n---\n${CRD}{{ end }}`;

function setUp(templates) {
  const engine = newEngine();
  const project = Object.entries(templates).reduce((all, [name, template]) => {
    const files = { 'Chart.yaml': `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`, 'values.yaml': 'crds: true\n' };
    return withAddon(engine, all, sourceOf(engine, { ...files, 'templates/all.yaml': template }));
  }, EMPTY);
  const texts = (given = project) => engine.evaluate(resolve(given)).map(({ output }) => output?.text);
  return { engine, project, texts };
}

test.each([
  ['a version', has('example.org/v1'), true],
  ['a kind', has('example.org/v1/Gadget'), true],
  ['a version that is not served', has('example.org/v0'), false],
  ['a search of the list', 'has "example.org/v1" .Capabilities.APIVersions', true],
])("a chart finds a later addon's CRD: %s", (_name, question, answer) => {
  const { project, texts } = setUp({ user: configMap(`{{ ${question} }}`), provider: PROVIDER });
  expect(texts()[0]).toContain(`a: "${answer}"`);
  expect(texts(withValues(project, 'crds: false'))[0]).toContain('a: "false"');
  expect(texts()[0]).toContain(`a: "${answer}"`);
  expect(texts(withSharedCrds(project, false))[0]).toContain('a: "false"');
});

test('a chart that fails without the CRD renders beside it, and its command and its bundle say so', () => {
  const user = `{{ if not ${has('example.org/v1')} }}{{ fail "deploy it first" }}{{ end }}${configMap('')}`;
  const { engine, project, texts } = setUp({ user, provider: PROVIDER });
  expect(texts()[0]).toContain('ConfigMap');
  expect(engine.verdictOn(resolve(project), 'user', '1.30').verdict).toBe('accepted');
  const { text, notes } = engine.exportText(resolve(project), { kind: 'command', key: 'user' });
  expect(text).toMatch(/^helm upgrade .* --create-namespace\n# .*helm template .* --api-versions example.org\/v1$/);
  expect(notes).toContain('Install provider first: the chart looks in the cluster for example.org/v1.');
  const all = engine.exportText(resolve(project), { kind: 'manifests' }).text;
  expect(all.indexOf('name: provider')).toBeLessThan(all.indexOf('name: user'));
});

test('of two charts that define a CRD where it is missing, the first does', () => {
  const template = `${configMap('')}{{ if not ${has('example.org/v1')} }}\n---\n${CRD}{{ end }}`;
  const { texts } = setUp({ one: template, two: template });
  for (const _ of [1, 2]) expect(texts().map((text) => text.includes('Gadget'))).toEqual([true, false]);
});

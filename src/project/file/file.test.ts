import { Validator } from '@cfworker/json-schema';
import { describe, expect, test } from 'vitest';
import { formatPlace, type InputError } from '../../data/input-error.ts';
import type { ProjectSpec } from '../project.ts';
import { projectJsonSchema } from './json-schema.ts';
import { namedPaths } from './paths.ts';
import { parseSpec, readProjectData } from './read.ts';
import { writeSpec } from './write.ts';

const TEXT = `# Our clusters
format: 2
kubeVersion: "1.34"
helm: 4                  # 3 if absent
addons:
  web:                   # the key
    source: https://charts.example.com
    chart: web
    version: 41.3.0
    values: [values/web.yaml]
  # Small, and our own.
  tool:
    source: ./charts/tool/
environments:
  staging:
  prod:
    kubeVersion: "1.33"
    addons:
      web: {version: 41.2.0, values: [./prod/web.yaml, {set: [replicas=3]}]}   # after the shared ones
      tool: {enabled: false}
`;
const SCHEMA = new Validator(projectJsonSchema(), '7');
const schemaAccepts = (text: string): boolean => SCHEMA.validate(readProjectData(text)).valid;

function faultOf(text: string): string {
  try {
    return `no fault in ${JSON.stringify(parseSpec(text))}`;
  } catch (error) {
    return `${formatPlace((error as InputError).place)}: ${(error as InputError).message}`;
  }
}

test.each([
  ['as it is', TEXT],
  ['with CRLF', TEXT.replaceAll('\n', '\r\n')],
  ['between document markers', `---\n${TEXT}---\n`],
])('a project file %s is read, and the JSON Schema accepts it', (_name, text) => {
  expect(namedPaths(parseSpec(text))).toEqual({
    files: ['values/web.yaml', 'prod/web.yaml'],
    sources: ['charts/tool'],
  });
  expect(schemaAccepts(text)).toBe(true);
  expect(writeSpec(text, parseSpec(text))).toBe(text);
});

const manyEnvironments = Array.from({ length: 50 }, (_, index) => `  e${index}: {}\n`).join('');

test.each([
  ['values: [values', 'valuez: [values', ':10: unknown key "valuez" in addons.web. Did you mean "values"?'],
  ['environments:', 'enviroments:', ':14: unknown key "enviroments". Did you mean "environments"?'],
  ['source: ./', 'sorce: ./', ':13: unknown key "sorce" in addons.tool. Did you mean "source"?'],
  [
    'chart: web',
    'patches: [{path: a.yaml, target: {knd: Pod}}]',
    ':8: unknown key "knd" in addons.web.patches[0].target. Did you mean "kind"?',
  ],
  ['chart: web', 'patches: [{path: ../a.yaml}]', 'must be a path within the folder'],
  ['{set:', '{sett:', 'Did you mean "set"?'],
  ['{set: [replicas=3]}', '{replicas: 3}', 'or into arguments such as {set: [replicas=…]}'],
  ['  staging:\n', '  staging: {web: {}}\n', ':15: unknown key "web" in environments.staging. Put it under "addons"'],
  ['helm: 4', 'colour: 4', ':4: unknown key "colour". The keys are format, kubeVersion'],
  ['"1.34"', '1.30', ':3: kubeVersion must be text, but YAML reads 1.30 as the number 1.3. Put it in quotes: "1.30"'],
  ['41.3.0', '41.10', ':9: addons.web.version must be text, but YAML reads 41.10 as the number 41.1'],
  ['"1.33"', 'latest', ':17: environments.prod.kubeVersion must be a Kubernetes version'],
  ['helm: 4', 'helm: 5', ':4: helm must be 3 or 4'],
  ['format: 2\n', '', 'format is missing. Add a line such as format: 2'],
  ['format: 2', 'format: 3', 'newer Addonsmith (format 3'],
  ['source: ./charts/tool/', 'namespace: a', ':12: addons.tool.source is missing'],
  ['  tool:\n', '  My_Tool:\n', ':12: addons.My_Tool must be a name of at most 63 lower-case'],
  ['[values/web.yaml]', 'values/web.yaml', ':10: addons.web.values must be a list of files'],
  ['[values/web.yaml]', '{replicas: 2}', ':10: addons.web.values must be a list of files'],
  ['values/web.yaml', '../web.yaml', ':10: addons.web.values[0] must be a path within the folder'],
  ['values/web.yaml', 'a/../../web.yaml', 'must be a path within the folder'],
  ['values/web.yaml', '/etc/web.yaml', 'must be a path within the folder'],
  ['values/web.yaml', 'C:/web.yaml', 'must be a path within the folder'],
  ['values/web.yaml', 'a\\..\\..\\web.yaml', 'must be a path within the folder'],
  ['  tool:\n    source: ./charts/tool/', '  constructor: {source: ../tool}', 'addons.constructor.source must be'],
  ['./charts/tool/', '../tool', ':13: addons.tool.source must be'],
  ['./charts/tool/', 'charts/tool', 'a ./path within the folder'],
  ['enabled: false', 'enabled: "false"', ':20: environments.prod.addons.tool.enabled must be true or false'],
  ['values/web.yaml', Array(51).fill('a.yaml').join(), 'limit of 50'],
  ['  staging:\n', manyEnvironments, ':14: environments must hold no more than the limit of 50'],
  ['  tool:\n    source: ./charts/tool/', '  tool: []', ':12: addons.tool must be a map of keys'],
  [
    '    addons:\n      web: {',
    '    addons: []\n  b:\n    addons:\n      web: {',
    ':18: environments.prod.addons must be a map',
  ],
])('%j written as %j is refused, as by the JSON Schema', (right, wrong, message) => {
  const text = TEXT.replace(right, wrong);
  expect(faultOf(text)).toMatch(/^addonsmith\.yaml/);
  expect(faultOf(text)).toContain(message);
  expect(schemaAccepts(text)).toBe(false);
});

test.each([
  ['tool: {enabled', 'toll: {enabled', ':20: the environment prod names "toll", which is not under'],
  ['  tool:\n', '  web:\n', ':12: the key "web" is written twice'],
  ['environments:', '---\nenvironments:', ':15: a project file is one YAML document'],
  ['chart: web', 'patches: [{target: {}}]', ':8: addons.web.patches[0] must have either'],
  ['    chart', '\tchart', ':8'],
])('%j written as %j is refused', (right, wrong, message) => {
  expect(faultOf(TEXT.replace(right, wrong))).toContain(message);
});

describe('writing the spec back', () => {
  test.each([
    ['version: 41.3.0', 'version: 42.0.0'],
    ['version: 41.2.0', 'version: "41.10"'],
    ['    chart: web\n', ''],
    ['./charts/tool/\n', './charts/tool/\n    namespace: tools\n'],
    ['[values/web.yaml]', '[values/web.yaml, more.yaml]'],
    ['      tool: {enabled: false}\n', ''],
    ['  staging:\n', '  staging:\n    kubeVersion: "1.35"\n'],
    ['  staging:\n', '  test:\n'],
    ['  prod:\n', '  live:\n'],
  ])('turns only %j into %j', (before, after) => {
    const wanted = TEXT.replace(before, after);
    expect(writeSpec(TEXT, parseSpec(wanted))).toBe(wanted);
  });

  test.each([
    ['in brackets', TEXT],
    [
      'in a block',
      TEXT.replace(/ web: \{.*/, ' web:\n        values:\n          # Ours\n          - prod/web.yaml # last'),
    ],
  ])('renames an environment with its files %s, and keeps its comments', (_name, text) => {
    const wanted = text.replaceAll('prod', 'live');
    expect(writeSpec(text, parseSpec(wanted))).toBe(wanted);
  });

  test('keeps the order of the addons', () => {
    const spec = parseSpec(TEXT);
    const text = writeSpec(TEXT, { ...spec, addons: Object.fromEntries(Object.entries(spec.addons).reverse()) });
    expect(Object.keys(parseSpec(text).addons)).toEqual(['tool', 'web']);
    expect(text.split('\n').sort()).toEqual(TEXT.split('\n').sort());
  });

  test('changes one of two addons that share an anchor', () => {
    const text = 'format: 2\nkubeVersion: "1.34"\naddons:\n  a: &a {source: x}\n  b: *a\n';
    const spec: ProjectSpec = { ...parseSpec(text), addons: { a: { source: 'y' }, b: { source: 'x' } } };
    expect(parseSpec(writeSpec(text, spec))).toEqual(spec);
  });
});

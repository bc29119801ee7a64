/** Inputs on both sides of each limit, for the command (`npm run conformance -- limits`) and the app (`e2e/`). */
import {
  aliases,
  chart,
  chartFolder,
  configMap,
  indent,
  lines,
  link,
  longValues,
  MB,
  many,
  nested,
  role,
  tgz,
  type Upload,
  zip,
} from './make.ts';

/** What the refusal says, and the input, which is made only when it is needed. */
type Refused<Input> = Record<string, [refusal: string, make: () => Input]>;

const STEPS = 'limit of 20 million steps';
const VALUES_SIZE = 'limit of 10 MB';
const OUTPUT_SIZE = 'limit of 50 MB';
const UNPACKED_SIZE = 'limit of 100 MB';
const DEPTH = 'limit of 100 levels';
const ITEMS = 'limit of 2 million lines and items';

const OBJECT = configMap('a');
const BOMB = aliases(20);
/** Each of its documents is within the limits. */
const SMALL_BOMBS = `---\n${OBJECT}${aliases(6)}`.repeat(100);
export const CLUSTER = `apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata: {name: a.example.com}
spec:
  kubernetesVersion: 1.31.0
  cloudProvider: aws
`;

const manifests = (content: string): Upload => ({ name: 'big.yaml', content });
const kops = (content: string): Upload => ({ name: 'big.yaml.template', content });
const values = (content: string): Upload => ({ name: 'values.yaml', content });
const withValue = (template: string, a: unknown): Upload => chart(template, { 'values.yaml': JSON.stringify({ a }) });
const numbers = (count: number): number[] => Array.from({ length: count }, (_, at) => at);

function withSchema(schema: object, a: unknown = 'x'): Upload {
  const files = { 'values.yaml': JSON.stringify({ a }), 'values.schema.json': JSON.stringify(schema) };
  return chart(OBJECT, files);
}

/** Definitions that each refer to the next twice. */
function forkingSchema(levels: number): object {
  const level = (at: number): object => ({ allOf: Array(2).fill({ $ref: `#/$defs/${at + 1}` }) });
  return { $ref: '#/$defs/0', $defs: { ...numbers(levels).map(level), [levels]: {} } };
}

function understatedZip(): Upload {
  const { name, content } = zip(chartFolder(OBJECT, { zeros: new Uint8Array(20 * MB) }));
  content.writeUInt32LE(10, content.lastIndexOf('PK\x01\x02') + 24);
  return { name, content };
}

async function withSubcharts(count: number, bytes: number): Promise<Upload> {
  const { content } = await tgz(chartFolder(OBJECT, { zeros: new Uint8Array(bytes) }, 'sub'));
  return chart(
    OBJECT,
    many(count, (at) => ({ [`charts/${at}.tgz`]: content })),
  );
}

async function nestedCharts(levels: number): Promise<Upload> {
  return tgz(chartFolder(OBJECT, levels ? { 'charts/big.tgz': (await nestedCharts(levels - 1)).content } : {}));
}

/** Files that cannot be opened. */
export const UNOPENABLE: Refused<Upload | Promise<Upload>> = {
  'a tgz that inflates': [UNPACKED_SIZE, () => tgz(chartFolder(OBJECT, { zeros: new Uint8Array(101 * MB) }))],
  'a zip that inflates': [UNPACKED_SIZE, () => chart(OBJECT, { zeros: new Uint8Array(101 * MB) })],
  'a zip that understates a size': ['more than the size that it claims', understatedZip],
  'subchart archives that inflate together': [UNPACKED_SIZE, () => withSubcharts(30, 4 * MB)],
  'archives within archives': ['limit of 20 levels', () => nestedCharts(30)],
  'too many files': ['limit of 10,000 files', () => zip(many(10_001, (at) => ({ [at]: '' })))],
  'aliases in a bundle': [UNPACKED_SIZE, () => zip({ 'addonsmith.yaml': `format: 1\n${BOMB}` })],
  "aliases in a chart's defaults": [VALUES_SIZE, () => chart(OBJECT, { 'values.yaml': BOMB })],
  "aliases in a role's defaults": [VALUES_SIZE, () => role(OBJECT, { 'defaults/main.yml': BOMB })],
  'a file that is too large for Helm': ['limit of 5 MiB', () => chart(OBJECT, { zeros: new Uint8Array(5 * MB + 1) })],
  'a schema that is too large': [VALUES_SIZE, () => role(OBJECT, { 'values.schema.json': '{}'.padEnd(11 * MB) })],
  'manifests that are too large': [OUTPUT_SIZE, () => manifests(OBJECT.padEnd(51 * MB, '#'))],
};

/** Addons that open, and then meet a limit. */
export const UNRENDERABLE: Refused<Upload> = {
  'a Go loop': [STEPS, () => chart('{{ range 9000000000000 }}{{ end }}')],
  'an include of itself': ['deeper than the limit', () => chart('{{ include "big/templates/main.yaml" . }}')],
  'a value that runs itself': [
    'deeper than the limit',
    () => withValue('{{ tpl .Values.a . }}', '{{ tpl .Values.a . }}'),
  ],
  'deep Go blocks': ['limit of 300 levels', () => chart('{{ if 1 }}'.repeat(9999) + '{{ end }}'.repeat(9999))],
  'much output from a chart': [OUTPUT_SIZE, () => chart('{{ range 51 }}# {{ repeat 1048576 "x" }}\n{{ end }}')],
  'deep output': [DEPTH, () => chart(OBJECT + nested(9999))],
  "aliases in a chart's output": [OUTPUT_SIZE, () => chart(OBJECT + BOMB)],
  "aliases in each of a chart's objects": [STEPS, () => chart(SMALL_BOMBS)],
  'aliases in fromYaml': [OUTPUT_SIZE, () => withValue('{{ fromYaml .Values.a | len }}', BOMB)],
  'results of fromYaml that pile up': [
    STEPS,
    () => withValue('{{ $l := list }}{{ range 999 }}{{ $l = append $l (fromYaml $.Values.a) }}{{ end }}', aliases(5)),
  ],
  'globals for many subcharts': [
    'limit of 1 million globals',
    () =>
      chart(OBJECT, {
        'values.yaml': `global:\n  a: [${'1,'.repeat(20_000)}]`,
        ...many(900, (at) => ({ [`charts/${at}/Chart.yaml`]: `name: sub${at}\nversion: 1.0.0` })),
      }),
  ],
  'a Jinja loop': [STEPS, () => role('{% for i in range(9999) %}{% for j in range(9999) %}{% endfor %}{% endfor %}')],
  'a macro that calls itself': ['deeper than the limit', () => role('{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}')],
  'a Jinja include of itself': [
    'deeper than the limit',
    () => role('{% include "part.j2" %}', { 'templates/part.j2': '{% include "part.j2" %}' }),
  ],
  'variables that refer to each other': [
    'refers to itself',
    () => role('{{ a }}', { 'defaults/main.yml': 'a: "{{ b }}"\nb: "{{ a }}"' }),
  ],
  'a huge range': ['limit of', () => role('{{ range(10 ** 12) | list }}')],
  'much output from a role': [OUTPUT_SIZE, () => role('{% for i in range(51) %}{{ "#" * 2 ** 20 }}{% endfor %}')],
  'endless blank lines': [ITEMS, () => role(`${OBJECT}{{ "\\n" * 45000000 }}data: {}`)],
  'aliases in manifests': [OUTPUT_SIZE, () => manifests(OBJECT + BOMB)],
  'aliases in each of many manifests': [ITEMS, () => manifests(SMALL_BOMBS)],
  'too many documents': ['limit of 50,000 documents', () => manifests(`${OBJECT}---\n`.repeat(50_002))],
  'a deep schema': [
    'limit of 500 levels',
    () => chart(OBJECT, { 'values.schema.json': `${'{"not":'.repeat(9999)}{}${'}'.repeat(9999)}` }),
  ],
  'a schema that refers to itself': ['refers to itself', () => withSchema({ $ref: '#' })],
  'a schema that forks': ['limit of 1 million steps', () => withSchema(forkingSchema(40))],
};

/** Addons with a check that is left out, in a finding that names the limit. */
export const UNCHECKABLE: Refused<Upload> = {
  'a schema rule with nested loops': [
    'limit of 1 million turns',
    () =>
      withSchema({ 'x-validations': [{ rule: 'self.a.all(x, self.a.all(y, self.a.all(z, true)))' }] }, numbers(999)),
  ],
  'a schema rule that joins long lists in a loop': [
    'limit of 1 million turns',
    () => withSchema({ 'x-validations': [{ rule: 'self.a.map(x, self.a + self.a).size() > 0' }] }, numbers(50_000)),
  ],
  'many findings': ['limit of 1,000', () => manifests(configMap('a') + lines(100_000, (at) => `unknown${at}: null`))],
  'many selectors': [
    'limit of 10 million pairs',
    () => {
      const spec = 'spec: {selector: {a: b}, ports: [{port: 80}]}';
      return manifests(lines(3200, (at) => `---\napiVersion: v1\nkind: Service\nmetadata: {name: a${at}}\n${spec}`));
    },
  ],
};

/** Like `UNRENDERABLE`, with `CLUSTER` as their values. */
export const UNRENDERABLE_KOPS: Refused<Upload> = {
  "aliases in a kOps template's output": [OUTPUT_SIZE, () => kops(OBJECT + BOMB)],
  "aliases in each of a kOps template's objects": [STEPS, () => kops(SMALL_BOMBS)],
};

/** Values files, each with the built-in that it is for. */
export const UNREADABLE_VALUES: Refused<[builtin: string, Upload]> = {
  'aliases in Helm values': [VALUES_SIZE, () => ['cluster-autoscaler', values(BOMB)]],
  'aliases in a cluster': [VALUES_SIZE, () => ['kops-controller', values(CLUSTER + indent(BOMB, 2))]],
  'aliases in each document of a cluster': ['limit of', () => ['kops-controller', values(CLUSTER + SMALL_BOMBS)]],
  'aliases in variables': [VALUES_SIZE, () => ['metrics-server', values(BOMB)]],
  'merge keys in variables': [VALUES_SIZE, () => ['metrics-server', values(aliases(20, (list) => `{<<: ${list}}`))]],
  'aliases in an inventory': [
    VALUES_SIZE,
    () => ['metrics-server', values(`all:\n  hosts: {a: {}}\n  vars:\n${indent(BOMB, 4)}`)],
  ],
  'host ranges': [
    'limit of 10,000 hosts',
    () => ['metrics-server', { name: 'hosts.ini', content: '[all]\na[0:999999]b[0:999999]\n' }],
  ],
  'deep values': [DEPTH, () => ['metrics-server', values(nested(101))]],
  'large values': [VALUES_SIZE, () => ['metrics-server', values(longValues(11 * MB))]],
};

/** A project of one chart, whose last environment has these many layers, each of which sets `a` to its number. */
export function project(environments: number, layers: number): Upload {
  const files = numbers(layers).map((at) => `${at}.yaml`);
  const last = { addons: { big: { values: files } } };
  const spec = {
    format: 2,
    kubeVersion: '1.34',
    addons: { big: { source: './chart' } },
    environments: Object.fromEntries(
      numbers(environments).map((at) => [`e${at}`, at === environments - 1 ? last : {}]),
    ),
  };
  const own = Object.entries(chartFolder(configMap('layer-{{ .Values.a }}'))).map(([path, text]) => [
    `chart/${path}`,
    text,
  ]);
  return zip({
    'addonsmith.yaml': JSON.stringify(spec),
    ...Object.fromEntries(own),
    ...many(layers, (at) => ({ [`${at}.yaml`]: `a: ${at}` })),
  });
}

export const INFLATING_LINK: Refused<string> = {
  'a link that inflates': ['limit of 2 MB', () => link('#'.repeat(50 * MB))],
};

/** Links that open, and whose first addon cannot be rendered. */
export const UNRENDERABLE_LINKS = {
  'aliases in a link': [VALUES_SIZE, () => link(BOMB)],
  'a link to many runaways': [OUTPUT_SIZE, () => link(`metrics_server_replicas: "{{ 'x' * 10 ** 9 }}"`, 20)],
} satisfies Refused<string>;

/** Addons just within a limit. Each prints a ConfigMap named `last`, and has no error. */
export const LARGEST = {
  'an archive of 99 MB': (): Promise<Upload> =>
    tgz(
      chartFolder(
        configMap('last'),
        many(33, (at) => ({ [`files/${at}`]: new Uint8Array(3 * MB) })),
      ),
    ),
  'an archive of 9,980 files': (): Upload =>
    chart(
      configMap('last'),
      many(9977, (at) => ({ [`templates/${at}.yaml`]: '' })),
    ),
  'output of 49 MB': (): Upload =>
    chart(
      `{{ range 51 }}${configMap('a{{ . }}')}data:\n  a: {{ repeat 1000000 "x" }}\n---\n{{ end }}${configMap('last')}`,
    ),
  'patterns that would backtrack, and many unique items': (): Upload => {
    const text = `${'a'.repeat(99)}b`;
    const schema = { properties: { a: { uniqueItems: true, items: { not: { type: 'string', pattern: '^(a+)+$' } } } } };
    return chart(`${configMap('last')}# {{ regexMatch "^(a+)+$" "${text}" }}`, {
      'values.yaml': JSON.stringify({ a: [text, ...numbers(20_000)] }),
      'values.schema.json': JSON.stringify(schema),
    });
  },
  'defaults of 5 MiB on one line': (): Upload => withValue(configMap('last'), 'x'.repeat(5 * MB - 100)),
};

/** Values for metrics-server, and a link to it, just within a limit. Each sets 7 replicas. */
const SEVEN = 'metrics_server_replicas: 7\n';
export const LARGEST_VALUES = (): Upload => values(SEVEN + nested(100) + longValues(9.9 * MB));
export const LARGEST_LINK = (): string => link(SEVEN + lines(1990, () => '#'.repeat(1000)));

import { isLabelKey } from '../../data/names.ts';
import type { Cursor } from '../cursor.ts';
import type { Check, Problems } from './check.ts';
import { exactlyOne, oneOf, optional, problem, quantityOf, required } from './expect.ts';
import { asPrefix, DATA_KEY, DNS_NAME, type Format } from './formats.ts';

const STRICT_NAME: Format = {
  noun: 'letters, digits, "_", "-" and ".", not starting with a digit',
  test: (text) => /^[-._A-Za-z][-.\w]*$/.test(text) && !/^\.$|^\.\./.test(text),
};
const RELAXED_NAME: Format = { noun: 'printable ASCII without "="', test: (text) => /^[ -<>-~]+$/.test(text) };

const NAME_FIELDS = ['metadata.name', 'metadata.namespace', 'metadata.uid'];
const VOLUME_FIELDS = [...NAME_FIELDS, 'metadata.labels', 'metadata.annotations'];
const ENV_FIELDS = [
  ...NAME_FIELDS,
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.hostIP',
  'status.podIP',
  'status.podIPs',
];

const CPU_DIVISORS = [0.001, 1];
const BYTE_DIVISORS = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1000 ** power, 1024 ** power]);

function checkFieldPath(path: Cursor, minor: number): Problems {
  const [, map, key = ''] = /^metadata\.(labels|annotations)\['(.*)'\]$/.exec(path.text) ?? [];
  if (map) return !isLabelKey(map === 'labels' ? key : key.toLowerCase()) && problem(path, 'names an invalid key');
  if (path.parent.parent.name !== 'valueFrom') return oneOf(path, VOLUME_FIELDS);
  // An old name of spec.nodeName.
  if (path.text === 'spec.host') return false;
  return oneOf(path, minor < 29 ? ENV_FIELDS : [...ENV_FIELDS, 'status.hostIPs']);
}

function checkResourceField(selector: Cursor, minor: number): Problems {
  const [resource, divisor] = [selector.at('resource'), selector.at('divisor')];
  const names = ['limits', 'requests'].flatMap((side) =>
    ['cpu', 'memory', 'ephemeral-storage'].map((r) => `${side}.${r}`),
  );
  const isCpu = resource.text.endsWith('.cpu');
  return [
    !(minor >= 22 && /^(limits|requests)\.hugepages-/.test(resource.text)) && oneOf(resource, names),
    selector.parent.name !== 'valueFrom' && required(selector.at('containerName')),
    ![0, ...(isCpu ? CPU_DIVISORS : BYTE_DIVISORS)].includes(quantityOf(divisor)) &&
      problem(divisor, isCpu ? 'must be 1m or 1' : 'must be one whole unit, such as 1, 1k or 1Mi'),
  ];
}

export const ENV_CHECKS: Check[] = [
  {
    id: 'env-name',
    severity: 'error',
    summary: 'A variable has a name without `=`. Before 1.32 it has only letters, digits, `_`, `-` and `.`.',
    fix: 'Rename the variable.',
    run: ({ all, minor }) => {
      const format = minor < 32 ? STRICT_NAME : RELAXED_NAME;
      return [
        all('EnvVar').map((variable) => required(variable.at('name'), format)),
        all('EnvFromSource').map((source) => optional(source.at('prefix'), format)),
      ];
    },
  },
  {
    id: 'env-source',
    severity: 'error',
    summary: 'A variable has one source, and a reference to a ConfigMap or Secret has a valid name and key.',
    fix: 'Keep one source and complete it.',
    run: ({ all }) => [
      all('EnvVarSource').map((source) => [
        exactlyOne(source, 'fieldRef|resourceFieldRef|configMapKeyRef|secretKeyRef|fileKeyRef'),
        source.parent.at('value').filled && problem(source, 'cannot be combined with a value'),
      ]),
      all('ConfigMapKeySelector', 'SecretKeySelector').map((selector) => [
        required(selector.at('name'), DNS_NAME),
        required(selector.at('key'), DATA_KEY),
      ]),
      all('EnvFromSource').map((source) => [
        exactlyOne(source, 'configMapRef|secretRef'),
        source.all('configMapRef|secretRef').map((reference) => required(reference.at('name'), asPrefix(DNS_NAME))),
      ]),
    ],
  },
  {
    id: 'downward-api',
    severity: 'error',
    summary: 'A `fieldRef` or `resourceFieldRef` names something that the kubelet can hand to a container.',
    fix: 'Use one of the listed values. Case matters.',
    run: ({ all, minor }) => [
      all('ObjectFieldSelector').map((selector) => [
        selector.at('apiVersion').filled && oneOf(selector.at('apiVersion'), ['v1']),
        checkFieldPath(selector.at('fieldPath'), minor),
      ]),
      all('ResourceFieldSelector').map((selector) => checkResourceField(selector, minor)),
      all('DownwardAPIVolumeFile').map((file) => exactlyOne(file, 'fieldRef|resourceFieldRef')),
    ],
  },
];

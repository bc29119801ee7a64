import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readFiles } from '../../cli/read-files.ts';
import { getKey, isObject, type Json, type JsonObject } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { withValue } from '../../data/update.ts';
import { readValues } from '../../data/yaml/values.ts';
import { OverridesSource } from '../../fields/check/source.ts';
import { describeFields } from '../../fields/describe.ts';
import { findCredentials } from '../../fields/secrets/paths.ts';
import { checkManifest } from '../../kube/check.ts';
import { readManifests } from '../../kube/manifest.ts';
import { TemplateError } from '../../template/errors.ts';
import { findEntries, loadAddon } from '../index.ts';
import { mergeValues } from '../traits.ts';
import { inputOf, MANIFEST, objectsOf, textOf } from './testing.ts';
import { KOPS_TRAITS } from './values.ts';

const merge = (base: JsonObject, over: JsonObject): JsonObject => mergeValues(base, over, KOPS_TRAITS);

const POD = ['spec', 'template', 'spec'];
const CONTAINER = [...POD, 'containers', 0];
const HOSTILE = 'a"b\': #c\n- d: [\u0085\u2028\\ }';

function open(id: string) {
  const files = readFiles(join(import.meta.dirname, '../../addons', id));
  const addon = loadAddon(files, findEntries(files)[0]?.path ?? '', id);
  const { form, check } = describeFields(addon);
  const preset = (name: string): JsonObject => form.presets.find((each) => each.id === name)?.values ?? {};
  const render = (values: JsonObject, minor = 34) => addon.render(inputOf([values], [], `1.${minor}.0`));

  /** The rules of all findings, whether or not the render succeeds. */
  function rules(overrides: JsonObject, minor = 34): string[] {
    const checked = (values: JsonObject, reads?: readonly Path[]) =>
      check({
        source: new OverridesSource([{ name: 'values', overrides }], 'go'),
        overrides,
        values,
        kubeMinor: minor,
        reads,
      }).findings;
    try {
      const rendering = render(overrides, minor);
      const { manifests, findings } = readManifests(textOf(rendering));
      const ofObjects = manifests.flatMap((each) => checkManifest(each, { minor, crds: [] }));
      return [...checked(rendering.values, rendering.reads()), ...rendering.notes, ...findings, ...ofObjects].map(
        ({ rule }) => rule,
      );
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      return [...checked(merge(addon.defaults, overrides)).map(({ rule }) => rule), 'render'];
    }
  }

  const find = (values: JsonObject, kind: string, path: Path, minor?: number): Json | undefined =>
    getAt(
      objectsOf(render(values, minor)).find((object) => getKey(object, 'kind') === kind),
      path,
    );
  return { addon, form, preset, render, rules, find };
}

function schemasIn(schema: Json | undefined, path: Path = []): [Path, JsonObject][] {
  const properties = getKey(schema, 'properties') ?? getAt(schema, ['items', 'properties']);
  return Object.entries(isObject(properties) ? properties : {}).flatMap(([key, child]) => [
    [[...path, ...(getKey(schema, 'items') ? [0] : []), key], child] as [Path, JsonObject],
    ...schemasIn(child, [...path, ...(getKey(schema, 'items') ? [0] : []), key]),
  ]);
}

function ruleIds(schema: Json | undefined): string[] {
  const members = Array.isArray(schema) ? schema : isObject(schema) ? Object.values(schema) : [];
  return [...(getKey(schema, 'rule') ? [String(getKey(schema, 'id'))] : []), ...members.flatMap(ruleIds)];
}

/** The keys and lengths of a value, without its texts. */
function shapeOf(value: Json): Json {
  if (Array.isArray(value)) return value.map(shapeOf);
  return isObject(value) ? Object.entries(value).map(([key, member]) => [key, shapeOf(member)]) : typeof value;
}

const autoscaler = open('cluster-autoscaler');
const controller = open('kops-controller');

type Violation = [rule: string, preset: string, change: JsonObject, minor?: number];
const group = (more: JsonObject): JsonObject => ({
  autoscalingGroups: [{ name: 'a', minSize: 1, maxSize: 2, ...more }],
});
const NO_IDENTITY = { azureUseManagedIdentityExtension: false };

const AUTOSCALER_VIOLATIONS: Violation[] = [
  ['zone-for-region', 'aws', { awsRegion: 'eu-west-1a' }],
  ['nothing-to-scale', 'eks', { autoDiscovery: { clusterName: '' } }],
  ['no-group-prefix', 'gce', { autoscalingGroupsnamePrefix: [] }],
  ['no-node-group', 'oci', { autoscalingGroups: [] }],
  ['group-size-range', 'aws-groups', group({ minSize: 3 })],
  ['hetzner-group-type', 'hetzner', group({ region: 'fsn1' })],
  ['hetzner-group-region', 'hetzner', group({ instanceType: 'cx23' })],
  ['hetzner-token', 'hetzner', { envFromSecret: '' }],
  ['provider-too-new', 'kwok', {}, 28],
  ['image-version-skew', 'eks', { image: { tag: 'v1.31.0' } }],
  ['version-override-skew', 'eks', { kubeTargetVersionOverride: '1.30.0' }],
  ['magnum-cloud-config', 'magnum', { cloudConfigPath: '' }],
  ['magnum-cluster-name', 'magnum', { autoDiscovery: { clusterName: '' }, ...group({}) }],
  ['rancher-cloud-config', 'rancher', { cloudConfigPath: '' }],
  ['aws-key-id', 'eks', { awsSecretAccessKey: 'x' }],
  ['aws-secret-key', 'eks', { awsAccessKeyID: 'x' }],
  ['aws-keys-need-region', 'eks', { awsAccessKeyID: 'x', awsSecretAccessKey: 'x', awsRegion: '' }],
  ['iam-role-arn', 'eks', { rbac: { serviceAccount: { annotations: { 'eks.amazonaws.com/role-arn': 'scaler' } } } }],
  ['azure-one-identity', 'azure-workload-identity', { azureUseManagedIdentityExtension: true }],
  ['azure-workload-label', 'azure-managed-identity', { ...NO_IDENTITY, azureUseWorkloadIdentityExtension: true }],
  ['azure-subscription', 'azure-managed-identity', { azureSubscriptionID: '' }],
  ['azure-resource-group', 'azure-managed-identity', { azureResourceGroup: '' }],
  ['azure-tenant', 'azure-managed-identity', NO_IDENTITY],
  ['azure-client', 'azure-managed-identity', NO_IDENTITY],
  ['azure-client-secret', 'azure-managed-identity', NO_IDENTITY],
  ['clusterapi-kubeconfig', 'clusterapi', { clusterAPIMode: 'single-kubeconfig' }],
  ['unknown-expander', 'eks', { extraArgs: { expander: 'priority, random' } }],
  ['expander-chain-too-new', 'eks', { extraArgs: { expander: 'most-pods,random' } }, 22],
  ['expander-order', 'eks', { extraArgs: { expander: 'random,most-pods' } }],
  ['flag-range', 'eks', { extraArgs: { 'cores-total': '10:2' } }],
  ['flag-nodes', 'eks', { extraArgs: { nodes_1: 'workers' } }],
  ['unknown-flag', 'eks', { extraArgs: { 'scale-down-enable': false } }],
  ['group-name', 'aws-groups', group({ name: 'a ' })],
  ['azure-id', 'azure-managed-identity', { azureSubscriptionID: 'production' }],
  ['azure-vm-type', 'azure-managed-identity', { azureVMType: 'scale set' }],
  ['pod-count', 'eks', { podDisruptionBudget: { maxUnavailable: 'half' } }],
  ['prometheus-duration', 'eks', { serviceMonitor: { enabled: true, interval: '1.5m' } }],
  ['priorities-missing', 'eks', { extraArgs: { expander: 'priority' } }],
  ['priorities-unused', 'eks', { expanderPriorities: { 1: ['a'] } }],
  ['priority-not-a-number', 'eks-priorities', { expanderPriorities: { high: ['a'] } }],
  ['priority-pattern', 'eks-priorities', { expanderPriorities: { 50: ['*spot*'] } }],
  ['monitor-needs-service', 'eks', { serviceMonitor: { enabled: true }, service: { create: false } }],
  ['pod-security-policy-removed', 'eks', { rbac: { pspEnabled: true } }],
];

const CONTROLLER_VIOLATIONS: Violation[] = [
  ['kops-nearest-line', 'aws', { kopsVersion: '1.33.1' }],
  ['kops-master-label', 'aws', { kopsVersion: '1.24.5' }],
  ['kops-major', 'aws', { kopsVersion: '2.36.0' }],
  ['zone-for-region', 'aws', { region: 'eu-west-1a' }],
  ['state-store-address', 'aws', { spec: { configBase: 'my-bucket' } }],
  ['registry-slash', 'aws', { spec: { assets: { containerRegistry: 'registry.example.com/' } } }],
  ['iam-role-name', 'aws', { nodeRoles: ['arn:aws:iam::123456789012:role/nodes'] }],
  ['instance-profile-arn', 'aws', { instanceGroups: [{ name: 'a', role: 'Node', iam: { profile: 'nodes' } }] }],
  ['proxy-host', 'aws-proxy', { spec: { egressProxy: { httpProxy: { host: 'proxy:3128' } } } }],
  ['proxy-excludes', 'aws-proxy', { spec: { egressProxy: { excludes: 'a b' } } }],
  ['s3-endpoint', 'aws', { env: { S3_ENDPOINT: 'my store' } }],
  ['proxy-host-scheme', 'aws-proxy', { spec: { egressProxy: { httpProxy: { host: 'http://proxy' } } } }],
  ['proxy-without-host', 'aws', { spec: { egressProxy: { excludes: 'a' } } }],
  ['s3-credentials', 'aws', { env: { S3_ENDPOINT: 'https://minio.example' } }],
];

describe.each([
  ['cluster-autoscaler', autoscaler, AUTOSCALER_VIOLATIONS],
  ['kops-controller', controller, CONTROLLER_VIOLATIONS],
])('%s', (_id, { addon, form, preset, render, rules }, violations) => {
  test.each(form.presets)(
    'the preset $id has no finding but its samples on any version that has its provider',
    ({ values }) => {
      const found = [17, 20, 21, 25, 32, 36].flatMap((minor) => rules(values, minor));
      expect(found.filter((rule) => rule !== 'provider-too-new' && rule !== 'sample-value')).toEqual([]);
    },
  );

  test.each(violations)('%s', (rule, name, change, minor) => {
    expect(rules(merge(preset(name), change), minor)).toContain(rule);
  });

  test('every rule has a row above', () => {
    expect(new Set(ruleIds(addon.schema))).toEqual(new Set(violations.map(([rule]) => rule)));
  });

  test('every value has help', () => {
    expect(schemasIn(addon.schema).filter(([, { description }]) => !description)).toEqual([]);
  });

  test.each(form.presets)('no text changes the structure of the preset $id', ({ values }) => {
    const texts = schemasIn(addon.schema).filter(
      ([path, schema]) =>
        [schema.type].flat()[0] === 'string' &&
        !schema.enum &&
        !schema.oneOf &&
        schema['x-format'] !== 'version' &&
        !path.includes(0),
    );
    const shapeWith = (text: string): Json => {
      const changed = texts.reduce<Json>((all, [path]) => withValue(all, path, text), values) as JsonObject;
      return shapeOf(objectsOf(render(changed)));
    };
    expect(shapeWith(HOSTILE)).toEqual(shapeWith('plain'));
  });
});

describe('cluster-autoscaler', () => {
  const { preset, find, render } = autoscaler;
  const eks = (change: JsonObject): JsonObject => merge(preset('eks'), change);

  test.each([
    [17, 'v1.17.4', 'policy/v1beta1'],
    [21, 'v1.21.3', 'policy/v1'],
    [36, 'v1.36.1', 'policy/v1'],
    [37, 'v1.37.0', 'policy/v1'],
  ])('on 1.%i it uses %s and %s', (minor, tag, budgetApi) => {
    expect(find(eks({}), 'Deployment', [...CONTAINER, 'image'], minor)).toMatch(new RegExp(`:${tag}$`));
    expect(find(eks({}), 'PodDisruptionBudget', ['apiVersion'], minor)).toBe(budgetApi);
  });

  test.each<[string, JsonObject, string, Path, Json]>([
    ['a million stays whole', { extraEnv: { N: 1e6 } }, 'Deployment', [...CONTAINER, 'env', 3, 'value'], '1000000'],
    [
      'a variable keeps any text',
      { extraEnv: { [HOSTILE]: HOSTILE } },
      'Deployment',
      [...CONTAINER, 'env', 3],
      { name: HOSTILE, value: HOSTILE },
    ],
    [
      'an annotation keeps any key',
      { podAnnotations: { [HOSTILE]: 1, no: true } },
      'Deployment',
      ['spec', 'template', 'metadata', 'annotations'],
      { [HOSTILE]: '1', no: 'true' },
    ],
    [
      'a minimum replaces the default maximum',
      { podDisruptionBudget: { minAvailable: '50%' } },
      'PodDisruptionBudget',
      ['spec'],
      { minAvailable: '50%', selector: expect.anything() },
    ],
    [
      'priorities have numbers as keys',
      preset('eks-priorities'),
      'ConfigMap',
      ['data', 'priorities'],
      '10:\n  - ".*"\n50:\n  - ".*spot.*"',
    ],
    [
      'priorities may be text',
      { extraArgs: { expander: 'priority' }, expanderPriorities: '1:\n- a\n' },
      'ConfigMap',
      ['data', 'priorities'],
      '1:\n- a\n',
    ],
    [
      'access keys go into a Secret',
      { awsAccessKeyID: 'a', awsSecretAccessKey: 'b' },
      'Secret',
      ['data'],
      { AwsAccessKeyId: 'YQ==', AwsSecretAccessKey: 'Yg==' },
    ],
  ])('%s', (_name, change, kind, path, want) => expect(find(eks(change), kind, path)).toEqual(want));

  test.each([
    ['eks', {}, 'ClusterRole', 'delete', false],
    ['kwok', {}, 'ClusterRole', 'delete', true],
    ['clusterapi', {}, 'ClusterRole', 'machinedeployments/scale', true],
    ['clusterapi', { clusterAPIMode: 'incluster-kubeconfig' }, 'ClusterRole', 'machinedeployments/scale', false],
    ['clusterapi', { rbac: { clusterScoped: false } }, 'Role', 'machinedeployments/scale', true],
    ['eks', { extraArgs: { 'status-config-map-name': 'mine' } }, 'Role', 'mine', true],
  ])('with %s and %j, the %s names %s: %s', (name, change, kind, word, want) => {
    expect(JSON.stringify(find(merge(preset(name), change), kind, ['rules'])).includes(`"${word}"`)).toBe(want);
  });

  test.each(Object.keys(autoscaler.addon.defaults).filter((key) => !['cloudProvider', 'image'].includes(key)))(
    '%s may be null',
    (key) => {
      const values = { ...preset('aws-groups'), autoDiscovery: { clusterName: 'a' }, [key]: null };
      expect(textOf(render(values))).not.toMatch(/<nil>|<no value>|%!|: null$/m);
    },
  );
});

describe('kops-controller', () => {
  const { addon, preset, find, rules } = controller;
  const aws = (change: JsonObject): JsonObject => merge(preset('aws'), change);

  test("a gossip cluster's manifest fills the form over a preset, and leaves no finding", () => {
    const values = readValues(addon.combineValues(inputOf([preset('aws-proxy'), MANIFEST]).layers), 'go');
    expect(rules(values)).toEqual([]);
    expect(textOf(controller.render(values))).not.toMatch(/example|us-east/);
    expect(find(values, 'Service', ['metadata', 'name'])).toBe('api-internal');
  });

  test.each([
    ['1.24.5', { 'kops.k8s.io/kops-controller-pki': '', 'node-role.kubernetes.io/master': '' }],
    ['1.29.2', { 'kops.k8s.io/kops-controller-pki': '', 'node-role.kubernetes.io/master': '' }],
    ['v1.30.0-beta.1', undefined],
  ])('kOps %s gets the nearest line', (kopsVersion, selector) => {
    expect(find(aws({ kopsVersion }), 'DaemonSet', [...POD, 'nodeSelector'])).toEqual(selector);
  });

  test('the credentials for the proxy and the store are secrets', () => {
    const env = { S3_ENDPOINT: 'https://minio.example', S3_ACCESS_KEY_ID: 'a', S3_SECRET_ACCESS_KEY: 'b' };
    const values = aws({ env, spec: { egressProxy: { httpProxy: { host: 'bob:pw@proxy', port: 1 } } } });
    expect(findCredentials(controller.form, values).map(({ path }) => path.at(-1))).toEqual([
      'host',
      'S3_ACCESS_KEY_ID',
      'S3_SECRET_ACCESS_KEY',
    ]);
  });

  test('a proxy without credentials is shared', () => {
    expect(findCredentials(controller.form, aws({ spec: { egressProxy: { httpProxy: { host: 'proxy' } } } }))).toEqual(
      [],
    );
  });

  test('a variable that reads as a number stays text', () => {
    const values = aws({ kopsVersion: '1.24.5', env: { S3_REGION: '3128' } });
    expect(find(values, 'DaemonSet', [...CONTAINER, 'env', 1])).toEqual({ name: 'S3_REGION', value: '3128' });
  });

  test.each([
    [true, 3],
    [false, 2],
  ])('with useHostCertificates %s it has %i volumes', (useHostCertificates, count) => {
    expect(find(aws({ spec: { useHostCertificates } }), 'DaemonSet', [...POD, 'volumes'])).toHaveLength(count);
  });
});

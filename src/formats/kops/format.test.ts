import { describe, expect, test } from 'vitest';
import type { Json, JsonObject } from '../../data/json.ts';
import { formatPath, getAt } from '../../data/path.ts';
import { readValues } from '../../data/yaml/values.ts';
import { pathsOf, traceLines } from '../../template/trace.ts';
import { kopsFormat } from './format.ts';
import { regionOf } from './manifest.ts';
import { inputOf, MANIFEST, objectsOf, openTemplate, textOf } from './testing.ts';

const TEMPLATE = `# A comment
kind: Deployment
apiVersion: apps/v1
metadata: {name: demo, namespace: kube-system}
spec:
  template:
    metadata:
      annotations: {port: 53}
    spec:
      serviceAccountName: external-dns
      containers:
      - name: demo
        image: registry.k8s.io/dns/demo:1
        args:
        - --cluster={{ ClusterName }}
        - --region={{ Region }}
        - --dns={{ KubeDNS.ServerIP }}
        - --replicas={{ ControlPlaneControllerReplicas true }}
`;
const POD = [0, 'spec', 'template', 'spec'];
const addon = openTemplate(TEMPLATE);
const combined = (values: (string | JsonObject)[], set: string[] = []): JsonObject =>
  readValues(addon.combineValues(inputOf(values, set).layers), 'go');

describe('entries', () => {
  test.each([
    ['one template', ['x.template'], ['x.template']],
    [
      'a checkout',
      ['hack/a.yaml.template', 'models/addons/networking.flannel/k8s.yaml.template'],
      ['models/addons/networking.flannel/k8s.yaml.template'],
    ],
    ['no template', ['a.yaml'], []],
  ])('%s', (_name, paths, want) => {
    const files = new Map(paths.map((path) => [path, new Uint8Array()]));
    expect(kopsFormat.entries(files).map(({ path }) => path)).toEqual(want);
  });
});

describe('what kOps does afterwards', () => {
  test.each([
    [
      'demo.addons.k8s.io/t.template',
      '',
      { 'addon.kops.k8s.io/name': 'demo.addons.k8s.io', 'k8s-addon': 'demo.addons.k8s.io' },
    ],
    [
      'networking.flannel/t.template',
      '',
      { 'addon.kops.k8s.io/name': 'networking.flannel', 'role.kubernetes.io/networking': '1' },
    ],
    [
      'tmp.x1/t.template',
      '\n  labels:\n    k8s-addon: a.io',
      { 'addon.kops.k8s.io/name': 'a.io', 'k8s-addon': 'a.io' },
    ],
    ['t.template', '', {}],
  ])('labels the objects of %s', (path, metadata, labels) => {
    const rendering = openTemplate(`kind: A\nmetadata:${metadata}\n`, path).render(inputOf([MANIFEST]));
    expect(getAt(objectsOf(rendering), [0, 'metadata', 'labels'])).toEqual({
      'app.kubernetes.io/managed-by': 'kops',
      ...labels,
    });
    expect(rendering.notes.map(({ rule }) => rule)).toEqual(
      'addon.kops.k8s.io/name' in labels ? [] : ['kops-addon-name'],
    );
  });

  test('sorts keys, drops comments and makes annotations text', () => {
    expect(textOf(addon.render(inputOf([MANIFEST])))).toMatch(/^apiVersion: apps\/v1\nkind: Deployment\n.*port: "53"/s);
  });

  test('a block before a separator loses its last line end', () => {
    const objects = objectsOf(openTemplate('kind: A\ntext: |\n  a\n---\nkind: B\n').render(inputOf([])));
    expect(getAt(objects, [0, 'text'])).toBe('a');
  });

  test.each([
    [{ containerProxy: 'proxy.example/' }, 'proxy.example/dns/demo:1'],
    [{ containerRegistry: 'mirror.example' }, 'mirror.example/dns-demo:1'],
  ])('moves images to %j', (assets, want) => {
    expect(
      getAt(objectsOf(addon.render(inputOf([MANIFEST, { spec: { assets } }]))), [...POD, 'containers', 0, 'image']),
    ).toBe(want);
  });

  test('gives a pod the IAM role of its service account', () => {
    const values = {
      awsAccountID: '000011112222',
      region: 'cn-north-1',
      spec: { iam: { useServiceAccountExternalPermissions: true } },
    };
    expect(
      getAt(objectsOf(addon.render(inputOf([MANIFEST, values]))), [...POD, 'containers', 0, 'env', 0, 'value']),
    ).toBe('arn:aws-cn:iam::000011112222:role/external-dns.kube-system.sa.shop.k8s.local');
  });

  test('empties the DNS controller of a cluster without DNS', () => {
    const controller = openTemplate(TEMPLATE, 'dns-controller.addons.k8s.io/t.template');
    const rendering = controller.render(inputOf([MANIFEST, { spec: { topology: { dns: { type: 'None' } } } }]));
    expect([textOf(rendering), rendering.notes[0]?.rule]).toEqual(['', 'kops-addon-off']);
  });

  test.each([
    [
      'broken YAML',
      'kind: A\n---\nkind: B\nname: {{ ClusterName }}: x\n',
      { span: { line: 4 }, field: ['metadata', 'name'] },
    ],
    ['a selector label of another value', 'metadata:\n  labels:\n    k8s-addon: x\n', { span: { line: 3 } }],
    ['a syntax error', 'a: b\n{{ if }}', { kind: 'syntax', span: { line: 2 } }],
  ])('refuses %s at its place', async (_name, template, error) => {
    const opened = openTemplate(template);
    await expect(async () => opened.render(inputOf([MANIFEST]))).rejects.toMatchObject(error);
  });
});

test.each([
  ['--cluster=', 15, ['metadata.name']],
  ['--region=', 16, ['region']],
  ['--dns=', 17, ['spec.kubeDNS.serverIP', 'spec.serviceClusterIPRange', 'spec.nonMasqueradeCIDR']],
  ['--replicas=', 18, ['instanceGroups']],
  ['kind:', 2, []],
])('the line with %s is traced to its template line and its values', (piece, line, paths) => {
  const [part] = addon.render(inputOf([MANIFEST])).parts;
  const origin = part && traceLines(part)[part.text.split('\n').findIndex((text) => text.includes(piece))];
  expect([origin?.line, [origin?.data, origin?.control].flatMap(pathsOf).map(formatPath)]).toEqual([line, paths]);
});

describe('values', () => {
  const FILLED = {
    metadata: { name: 'shop.k8s.local' },
    region: 'eu-west-1',
    awsAccountID: '',
    spec: { cloudProvider: 'aws', kubernetesVersion: '1.33.2' },
    instanceGroups: [
      { name: 'control', role: 'Master' },
      { name: 'workers', role: 'Node' },
    ],
  };
  const [cluster = '', ...groups] = MANIFEST.split('---\n');

  test.each<[string, (string | JsonObject)[]]>([
    ['gives what the template reaches, and nothing else', [MANIFEST]],
    [
      'replaces the cluster before it',
      [{ region: 'x', spec: { kubeDNS: { serverIP: 'x' } }, instanceGroups: [{}] }, MANIFEST],
    ],
    ['may come in several files, in any order', [groups[0] ?? '', cluster, groups[1] ?? '']],
    ['may hold other kinds', [`${MANIFEST}---\nkind: SSHCredential\nspec: {publicKey: x}\n`]],
    ['may have Windows line ends', [MANIFEST.replaceAll('\n', '\r\n')]],
  ])('a manifest %s', (_name, files) => expect(combined(files)).toEqual(FILLED));

  test('a version without its quotes stays as it is written', () => {
    const { layers } = inputOf(['kind: Cluster\nspec: {kubernetesVersion: 1.30}\n']);
    expect(addon.combineValues(layers)).toContain('kubernetesVersion: 1.30\n');
  });

  test('no example leaks into a real cluster', () => {
    const bare = 'kind: Cluster\nmetadata: {name: a.org}\nspec: {cloudProvider: aws}\n';
    expect(() => addon.render(inputOf([combined([bare])]))).toThrow(expect.objectContaining({ field: ['region'] }));
    expect(addon.render(inputOf([cluster])).notes.map(({ rule }) => rule)).toEqual(['kops-no-instance-groups']);
  });

  test('examples are named until they are replaced', () => {
    expect(addon.render(inputOf([{ metadata: { name: 'a.org' } }])).notes).toMatchObject([
      { rule: 'kops-example-cluster', field: ['region'] },
    ]);
  });

  test('a plain file comes back as it is', () => {
    expect(addon.combineValues(inputOf(['# mine\nregion:   x\n']).layers)).toBe('# mine\nregion:   x\n');
  });

  test('--set wins, and kubernetesVersion is short for the key in the spec', () => {
    expect(addon.kubeVersionOf(inputOf([MANIFEST], ['kubernetesVersion=1.30.1']).layers)).toBe('1.30.1');
  });

  test('the export is a spec fragment that gives the same manifests', () => {
    const input = inputOf([MANIFEST], ['spec.kubeDNS.serverIP=10.0.0.2']);
    const { text } = addon.exportValues(input);
    expect(text).toMatch(/^#.*\nspec:\n {2}cloudProvider: aws\n {2}kubeDNS:\n {4}serverIP: 10.0.0.2\n/);
    expect(textOf(addon.render(inputOf([text])))).toBe(textOf(addon.render(input)));
  });

  test.each([
    ['another API version', 'apiVersion: kops/v1alpha1\nkind: Cluster', /only kops.k8s.io\/v1alpha2/],
    ['two clusters', `${MANIFEST}---\nkind: Cluster\nmetadata: {name: b}`, /several clusters \(shop.k8s.local, b\)/],
    ['a kind in small letters', 'kind: cluster', /write Cluster/],
    ['a list', '- a', /cluster manifest or a map/],
  ])('%s is refused with the file', (_name, text, message) => {
    const error = {
      message: expect.stringMatching(message),
      place: expect.objectContaining({ file: 'values-0.yaml' }),
    };
    expect(() => combined([text])).toThrow(expect.objectContaining(error));
  });

  test.each([
    [{ zone: 'us-gov-west-1a' }, 'us-gov-west-1'],
    [{ zone: 'us-west-2-lax-1a' }, 'us-west-2'],
    [{ zone: 'europe-west4-b' }, 'europe-west4'],
    [{ zone: 'fr-par-1' }, 'fr-par'],
    [{ region: 'eastus', zone: 'x' }, 'eastus'],
    [{ zone: 'nova' }, undefined],
  ])('the subnet %j lies in %s', (subnet, region) => expect(regionOf({ subnets: [subnet] })).toBe(region));
});

test.each([
  [
    'through with and a variable',
    '{{ with .KubeDNS }}{{ $n := .NodeLocalDNS }}{{ $n.Image }}{{ end }}',
    'kubeDNS.nodeLocalDNS.image',
  ],
  [
    'through a definition',
    '{{ define "a" }}{{ .Image }}{{ end }}{{ template "a" .MetricsServer }}',
    'metricsServer.image',
  ],
  ['in a struct that is printed whole', '{{ ToYAML .MetricsServer }}', 'metricsServer.insecure'],
  ['by a function', '{{ if false }}{{ HasSnapshotController }}{{ end }}', 'snapshotController.enabled'],
])('the form has a field for a value that is reached %s', (_name, template, key) => {
  const path = ['spec', ...key.split('.')].flatMap((step) => ['properties', step]);
  expect(getAt(openTemplate(template).schema, path)).toHaveProperty('type');
});

test("a template of an older release tells its version, and a default image of today's gets a warning", () => {
  const addon = openTemplate(
    'kind: Probe\nown: registry.k8s.io/kops/dns-controller:1.32.4\nimage: {{ .ClusterAutoscaler.Image }}',
  );
  const fields = (spec: Json): unknown[] =>
    addon.render(inputOf([MANIFEST, { spec: { clusterAutoscaler: spec } }])).notes.map(({ field }) => field);
  expect(addon.defaults.kopsVersion).toBe('1.32.4');
  expect(fields({ enabled: true })).toEqual([['spec', 'clusterAutoscaler', 'image']]);
  expect(fields({ image: 'own' })).toEqual([]);
});

test('aliases that swell over many documents end at a limit, in the output and in the values', () => {
  const swelling = ['a: &a [1, 1, 1, 1, 1, 1, 1, 1]', 'b: &b [A]', 'c: &c [B]', 'd: &d [C]', 'e: &e [D]', 'f: [E]']
    .map((line) => line.replace(/[A-E]/, (name) => Array(8).fill(`*${name.toLowerCase()}`).join(', ')))
    .join('\n');
  const documents = `${swelling}\n---\n`.repeat(200);
  expect(() => openTemplate(documents).render(inputOf([]))).toThrow('limit of');
  expect(() => openTemplate('').render(inputOf([documents]))).toThrow('limit of');
});

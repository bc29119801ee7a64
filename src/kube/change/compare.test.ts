import { dump } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { changed, toManifest } from '../fixtures/samples.ts';
import { compareManifests, verdictOn } from './fixtures/compare.ts';
import { UPDATE_CRDS, UPDATE_SAMPLES, UPDATES } from './fixtures/updates.ts';
import { textDiff } from './text-diff.ts';

const sample = (name) => UPDATE_SAMPLES.find((manifest) => manifest.name === name).object;
const edit = (object, path, value) =>
  changed(
    object,
    path.split(' ').map((step) => (/^\d+$/.test(step) ? Number(step) : step)),
    value,
  );
const annotated = (object, key, value) => changed(object, ['metadata', 'annotations', key], value);
const live = (object) => edit(object, 'metadata uid', '1');
const run = (before, after, minor) =>
  compareManifests([before].flat().map(toManifest), [after].flat().map(toManifest), minor);
const actions = (...sides) => run(...sides).pairs.map(({ change }) => change.action);
const paths = (...sides) => run(...sides).pairs.flatMap(({ change }) => change.differences.map(({ path }) => path));
const rules = (...sides) => run(...sides).findings.map(({ rule }) => rule);

const web = sample('web');
const POD = 'spec template spec';

test.each(UPDATES)('$name gives $verdict', ({ before, after, verdict }) => {
  expect(verdictOn(toManifest(before), toManifest(after), 34, UPDATE_CRDS)).toBe(verdict);
});

test.each([
  ['store', 'spec revisionHistoryLimit', 2, 30],
  ['driver', 'spec fsGroupPolicy', 'None', 25],
])('%s: %s is refused by an older server', (name, path, value, minor) => {
  expect(actions(sample(name), edit(sample(name), path, value), minor)).toEqual(['refused']);
});

test('paths name items by their merge key, and a new argument does not shift the others', () => {
  const after = edit(
    edit(web, `${POD} containers 0 args`, ['-v', '--port=8080']),
    `${POD} containers 0 ports 1 hostPort`,
    54,
  );
  expect(paths(web, after)).toEqual([
    'spec.template.spec.containers[app].args[0]',
    'spec.template.spec.containers[app].ports[5353].hostPort',
  ]);
});

test('a flag is compared with the flag of its name, and an image comes before a checksum', () => {
  const withArgs = (args) => edit(web, `${POD} containers 0 args`, args);
  const after = edit(
    edit(withArgs(['--Port=2', '--new']), `${POD} containers 0 image`, 'web:9'),
    'spec template metadata annotations',
    { checksum: 'a' },
  );
  const [{ change }] = run(withArgs(['--old', '--port=1']), after).pairs;
  expect(change.differences.slice(0, 5).map(({ before, after }) => [before, after])).toEqual([
    [expect.any(String), 'web:9'],
    ['--port=1', '--Port=2'],
    [undefined, '--new'],
    ['--old', undefined],
    [undefined, 'a'],
  ]);
});

test('a refusal names the field, the line, the way through and its cost', () => {
  const [finding] = run(sample('store'), edit(sample('store'), 'spec serviceName', 'other')).findings;
  expect(finding).toMatchObject({ severity: 'error', values: { before: 'store', after: 'other' }, line: 8 });
  expect(finding.message).toContain('spec.serviceName cannot be changed');
  expect(finding.fix).toContain('kubectl delete statefulset store -n default --cascade=orphan');
});

test('a kind under another API version is the same object', () => {
  const backend = { service: { name: 'web', port: { number: 80 } } };
  const spec = {
    rules: [{ host: 'app.example.com', http: { paths: [{ path: '/', pathType: 'ImplementationSpecific', backend }] } }],
  };
  const ingress = { ...sample('beta-ingress'), apiVersion: 'networking.k8s.io/v1', spec };
  expect(actions(sample('beta-ingress'), ingress, 21)).toEqual(['unchanged']);
  expect(rules(sample('beta-ingress'), ingress, 21)).toEqual([]);
  expect(rules(sample('beta-ingress'), ingress, 22)).toEqual(['release-api-removed']);
});

test('a key without a value is the empty text that the server stored for it', () => {
  const secret = (token) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, data: { token, b: 'YQ==' } });
  expect(paths(live(secret('')), secret(null))).toEqual([]);
  expect(paths(live(secret('YQ==')), secret(null))).toEqual(['data.token']);
});

test.each([
  ['events.k8s.io/v1', 'refused'],
  ['v1', 'update'],
])('a new reason in an Event of %s gives %s', (apiVersion, action) => {
  const event = { apiVersion, kind: 'Event', metadata: { name: 'started' }, reason: 'Started' };
  expect(actions(event, { ...event, reason: 'Stopped' })).toEqual([action]);
});

test('a second protocol on a port is a warning, and another port is none', () => {
  const withPort = (port) => edit(sample('inner'), 'spec ports 2', { name: 'quic', protocol: 'UDP', port });
  expect(rules(sample('inner'), withPort(443))).toEqual(['update-uncertain']);
  expect(rules(withPort(443), sample('inner'))).toEqual(['update-uncertain']);
  expect(rules(sample('inner'), withPort(444))).toEqual([]);
});

test('a key that leaves stringData stays, although the dump has no record of the last apply', () => {
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'token' } };
  const stored = live({ ...secret, data: { a: btoa('one'), b: btoa('two') } });
  expect(paths(stored, { ...secret, stringData: { a: 'one' } })).toEqual([]);
  expect(paths(stored, { ...secret, data: { a: btoa('one') } })).toEqual(['data.b']);
});

describe('what others wrote', () => {
  const scaled = live(edit(web, 'spec replicas', 7));

  test('is left alone where the last apply did not write it', () => {
    const recorded = annotated(live(web), 'kubectl.kubernetes.io/last-applied-configuration', JSON.stringify(web));
    const injected = edit(recorded, `${POD} containers 1`, { name: 'proxy', image: 'proxy:1' });
    expect(paths(injected, web)).toEqual([]);
    expect(paths(injected, edit(web, 'spec minReadySeconds', undefined))).toEqual(['spec.minReadySeconds']);
  });

  test('is told from what Helm wrote by managed fields', () => {
    const fields = (key) => ({ 'f:data': { '.': {}, [`f:${key}`]: {} } });
    const managedFields = [
      { manager: 'helm', fieldsV1: fields('a') },
      { manager: 'operator', fieldsV1: fields('b') },
    ];
    const config = (data) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'c' }, data });
    expect(
      paths(edit(live(config({ a: '1', b: '2' })), 'metadata managedFields', managedFields), config({ c: '3' })),
    ).toEqual(['data.c', 'data.a']);
  });

  test('is known by its name in a dump that records no apply', () => {
    const dumped = changed(
      annotated(live(web), 'deployment.kubernetes.io/revision', '4'),
      ['spec', 'template', 'metadata', 'annotations', 'kubectl.kubernetes.io/restartedAt'],
      'now',
    );
    expect(paths(dumped, web)).toEqual([]);
    expect(paths(dumped, edit(web, `${POD} imagePullSecrets`, undefined))).toEqual([
      'spec.template.spec.imagePullSecrets[registry]',
    ]);
  });

  test('includes the replicas of an autoscaler', () => {
    expect(paths(scaled, web)).toEqual(['spec.replicas']);
    expect(paths([scaled, sample('scaler')], [web, sample('scaler')])).toEqual([]);
  });
});

test('a hook is never refused, and never deleted', () => {
  const hook = annotated(sample('migrate'), 'helm.sh/hook', 'pre-upgrade');
  expect(actions(hook, edit(hook, `${POD} containers 0 image`, 'other'))).toEqual(['update']);
  expect(actions(hook, [])).toEqual(['unchanged']);
});

describe('warnings', () => {
  const renamed = (name) => edit(sample(name), 'metadata name', 'other');
  const settings = edit(sample('settings'), 'data', { 'log.level': 'debug' });
  const reader = (reads) =>
    edit(web, `${POD} containers 0 env`, [
      { name: 'A', valueFrom: { configMapKeyRef: { name: 'settings', key: reads } } },
    ]);
  const role = sample('role');

  test.each([
    ['a deleted claim', sample('claim'), [], ['data-deleted']],
    ['a deleted CRD', sample('gadgets.example.com'), [], ['data-deleted']],
    ['a deleted namespace', sample('namespace'), [], ['data-deleted']],
    ['a claim that is kept', annotated(sample('claim'), 'helm.sh/resource-policy', 'keep'), [], ['left-behind']],
    [
      'many that are kept',
      ['a', 'b', 'c'].map((name) => annotated(edit(web, 'metadata name', name), 'helm.sh/resource-policy', 'keep')),
      [],
      ['left-behind'],
    ],
    ...[
      ['a paused Deployment', edit(web, 'spec paused', true)],
      ['the strategy OnDelete', edit(sample('store'), 'spec updateStrategy', { type: 'OnDelete' })],
      ['a partition', edit(sample('store'), 'spec updateStrategy', { rollingUpdate: { partition: 2 } })],
    ].map(([name, object]) => [name, object, edit(object, `${POD} containers 0 image`, 'new'), ['restart-deferred']]),
    [
      'an account of the same name elsewhere',
      ...['a', 'b'].map((namespace) =>
        edit(sample('binding'), 'subjects', [{ kind: 'ServiceAccount', name: 'web', namespace }]),
      ),
      ['wider-permissions'],
    ],
    ['a deleted Deployment', web, [], []],
    ['a renamed StatefulSet', sample('db'), renamed('db'), ['statefulset-renamed']],
    ['a renamed load balancer', sample('balancer'), renamed('balancer'), ['address-changes']],
    [
      'another address',
      sample('balancer'),
      edit(sample('balancer'), 'spec loadBalancerIP', '192.0.2.9'),
      ['address-changes'],
    ],
    ['a renamed inner Service', sample('inner'), renamed('inner'), []],
    [
      'a larger claim',
      sample('claim'),
      edit(sample('claim'), 'spec resources requests storage', '9Gi'),
      ['update-uncertain'],
    ],
    ['a dropped account', web, edit(web, `${POD} serviceAccountName`, undefined), ['removal-ignored']],
    [
      'a variable that changes',
      [sample('settings'), reader('log.level')],
      [settings, reader('log.level')],
      ['config-not-picked-up'],
    ],
    ['a key that no pod reads', [sample('settings'), reader('other')], [settings, reader('other')], []],
    ['a variable with a restart', [sample('settings'), web], [settings, reader('log.level')], []],
    ['a new verb', role, edit(role, 'rules 0 verbs', ['update', 'delete']), ['wider-permissions']],
    ['a rule for every name', role, edit(role, 'rules 0 resourceNames', undefined), ['wider-permissions']],
    ['a wildcard made narrower', edit(role, 'rules 0 verbs', ['*']), role, []],
    ['a renamed role', role, renamed('role'), []],
    ['a new subject', sample('binding'), edit(sample('binding'), 'subjects 1 name', 'john'), ['wider-permissions']],
  ])('%s', (_name, before, after, expected) => {
    expect(rules(before, after)).toEqual(expected);
  });

  test('a changed file of crds/', () => {
    const file = (object) => `# Source: chart/crds/a.yaml\n${dump(object)}`;
    const crd = sample('gadgets.example.com');
    const { findings } = compareManifests(file(crd), file(edit(crd, 'spec names shortNames', ['g'])));
    expect(findings.map(({ rule }) => rule)).toEqual(['crd-not-upgraded']);
  });
});

test("no form of the result holds a Secret's content", () => {
  const secret = (password) =>
    annotated(
      edit(sample('sealed'), 'stringData', { a: password }),
      'example.com/original',
      JSON.stringify({ password }),
    );
  for (const sides of [
    [secret('hunter-old'), secret('hunter-new')],
    [[], secret('hunter-new')],
    [secret('hunter-old'), []],
  ]) {
    const { pairs, findings } = run(...sides);
    const result = JSON.stringify([
      pairs.map(({ change }) => change),
      findings,
      pairs.map((pair) => textDiff(pair, (value) => value)),
    ]);
    expect(result).toContain('(hidden');
    expect(result).not.toMatch(/hunter|aHVudGVy/);
  }
});

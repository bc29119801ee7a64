import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readFiles } from '../../cli/read-files.ts';
import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { OverridesSource } from '../../fields/check/source.ts';
import { describeFields } from '../../fields/describe.ts';
import { checkManifest } from '../../kube/check.ts';
import { type Manifest, readManifests } from '../../kube/manifest.ts';
import type { Addon } from '../addon.ts';
import { ansibleFormat } from './format.ts';
import { inputOf } from './testing.ts';

const IDS = ['metrics-server', 'dnsmasq-autoscaler', 'netchecker'] as const;
const [METRICS, DNS, NETCHECKER] = IDS;
const MINORS = Array.from({ length: 20 }, (_, index) => 17 + index);
const LOADED = new Map(
  IDS.map((id) => {
    const addon = ansibleFormat.load(readFiles(join(import.meta.dirname, '../../addons', id)), '', id);
    return [id as string, { addon, fields: describeFields(addon) }];
  }),
);

function loaded(id: string): { addon: Addon; fields: ReturnType<typeof describeFields> } {
  const found = LOADED.get(id);
  if (!found) throw new Error(`no built-in ${id}`);
  return found;
}

function run(id: string, overrides: JsonObject, minor = 34): { text: string; manifests: Manifest[]; rules: string[] } {
  const { addon, fields } = loaded(id);
  const input = inputOf(JSON.stringify(overrides), { kubeVersion: `1.${minor}.0` });
  const { parts, values, reads, notes } = addon.render(input);
  const text = parts.map((part) => part.text).join('');
  const { manifests, findings } = readManifests(text);
  const all = [
    ...fields.check({
      source: new OverridesSource([{ name: 'values', overrides }], 'python'),
      overrides,
      values,
      kubeMinor: minor,
      reads: reads(),
    }).findings,
    ...notes,
    ...findings,
    ...manifests.flatMap((manifest) => checkManifest(manifest, { minor, crds: [] })),
  ];
  return { text, manifests, rules: all.map(({ rule }) => rule) };
}

/** A value's keys and nesting, without its scalars. */
function shapeOf(value: Json): Json {
  if (Array.isArray(value)) return value.map(shapeOf);
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, shapeOf(item)])) : null;
}

describe.each(IDS)('%s', (id) => {
  const { addon, fields } = loaded(id);
  const { presets, groups } = fields.form;

  test.each(MINORS)('the first preset has no finding on 1.%i', (minor) => {
    expect(run(id, presets[0]?.values ?? {}, minor).rules).toEqual([]);
  });

  test.each(presets.map(({ id: name, values }) => [name, values] as const))(
    'the preset %s is clean',
    (_name, values) => {
      for (const minor of [17, 25, 36]) {
        expect(run(id, values, minor).rules.filter((rule) => rule !== 'kubelet-insecure-tls')).toEqual([]);
      }
    },
  );

  test('the schema describes exactly the variables that the templates reach', () => {
    expect(Object.keys(addon.schema?.properties ?? {}).sort()).toEqual(Object.keys(addon.defaults).sort());
    expect(addon.undeclared).toEqual([]);
    expect(groups.flatMap((group) => group.fields).filter(({ help }) => !help)).toEqual([]);
  });

  test('kube_version may have its v', () => {
    expect(run(id, { kube_version: 'v1.18.0' }).text).toBe(run(id, {}, 18).text);
  });

  const texts = Object.keys(addon.defaults).filter(
    (name) => typeof addon.defaults[name] === 'string' && !name.endsWith('_version'),
  );
  test.each(texts)('no text in %s changes the structure', (name) => {
    const shapes = (value: string): Json[] =>
      run(id, { metrics_server_resizer: !/server_(requests|limits)/.test(name), [name]: value }).manifests.map(
        ({ object }) => shapeOf(object),
      );
    expect(shapes('a: "b\' #c\n---\n- {d}\\')).toEqual(shapes('a'));
  });
});

test.each([
  [METRICS, {}, 24, 'metrics-server:v0.5.2"'],
  [METRICS, {}, 24, 'nodes/stats'],
  [METRICS, {}, 24, 'key: node-role.kubernetes.io/master'],
  [METRICS, {}, 25, 'metrics-server:v0.6.4"'],
  [METRICS, {}, 27, 'metrics-server:v0.7.2"'],
  [METRICS, {}, 33, 'metrics-server:v0.8.1"'],
  [METRICS, {}, 34, 'metrics-server:v0.9.0"'],
  [METRICS, { metrics_server_version: '0.7.1' }, 34, 'metrics-server:v0.7.1"'],
  [METRICS, { metrics_server_version: 'v0.3.1' }, 17, 'path: /healthz'],
  [METRICS, { metrics_server_replicas: 2 }, 20, 'apiVersion: policy/v1beta1\n'],
  [METRICS, { metrics_server_replicas: 2 }, 21, 'apiVersion: policy/v1\n'],
  [METRICS, { metrics_server_resizer: false, metrics_server_limits_cpu: 0.25 }, 34, 'cpu: "0.25"'],
  [
    METRICS,
    { metrics_server_kubelet_preferred_address_types: ['InternalIP', 'Hostname'] },
    34,
    'types=InternalIP,Hostname"',
  ],
  [METRICS, { metrics_server_nodeselector: { gpu: 'y', 'a: b': '1e3' } }, 34, 'gpu: "y"\n        "a: b": "1e3"\n'],
  [
    METRICS,
    { masters_are_not_tainted: true, metrics_server_extra_tolerations: [{ key: 'a', tolerationSeconds: 5 }] },
    34,
    'tolerations:\n        - key: a\n          tolerationSeconds: 5\n      affinity',
  ],
  [METRICS, { metrics_server_labels: { team: 1 } }, 34, 'name: metrics-server\n    team: "1"\nrules:'],
  [METRICS, { metrics_server_pod_labels: { a: 'b' } }, 34, '        a: b\n        version: "v0.9.0"'],
  [METRICS, { metrics_server_pod_annotations: { 'a.io/b': true } }, 18, 'runtime/default\n        a.io/b: "true"\n'],
  [METRICS, { metrics_server_service_annotations: { a: 'b' } }, 34, '  annotations:\n    a: b\nspec:\n  selector'],
  [METRICS, { metrics_server_service_monitor: true }, 34, 'kind: ServiceMonitor'],
  [METRICS, { metrics_server_service_monitor: true }, 34, '/livez,/metrics"'],
  [METRICS, { kube_version: 'v1.11.1' }, 34, 'priorityClassName: system-cluster-critical'],
  [DNS, { dnsmasq_nodes_per_replica: 2.5 }, 34, '"nodesPerReplica": 2.5,'],
  [DNS, { dnsmasq_autoscaler_mode: 'ladder' }, 34, '"nodesToReplicas": [[1, 1], [2, 2]],'],
  [
    DNS,
    { dnsmasq_autoscaler_target: 'Deployment/a, ReplicationController/b' },
    34,
    '[""]\n    resources: ["replicationcontrollers/scale"]\n    resourceNames: ["b"]',
  ],
  [NETCHECKER, {}, 34, 'kind: PriorityClass'],
  [NETCHECKER, { netcheck_namespace: 'kube-system' }, 34, 'priorityClassName: system-node-critical'],
  [NETCHECKER, { netchecker_service_type: 'NodePort' }, 34, 'nodePort: 31081'],
  [NETCHECKER, { kube_version: 'v1.6.0' }, 34, 'dnsPolicy: ClusterFirstWithHostNet'],
])('%s with %j on 1.%i prints %j', (id, values, minor, text) => {
  expect(run(id, values, minor).text).toContain(text);
});

test.each([
  [METRICS, {}, 'PodDisruptionBudget'],
  [METRICS, {}, 'node-role.kubernetes.io/master'],
  [METRICS, { metrics_server_resizer: false }, 'nanny'],
  [METRICS, { masters_are_not_tainted: true }, 'tolerations'],
  [METRICS, { metrics_server_kubelet_preferred_address_types: '' }, 'address-types'],
  [METRICS, { kube_version: 'v1.11.0' }, 'priorityClassName'],
  [NETCHECKER, { netcheck_namespace: 'kube-system' }, 'k8s-cluster-critical'],
  [NETCHECKER, { kube_version: 'v1.10.4' }, 'k8s-cluster-critical'],
  [NETCHECKER, { kube_version: 'v1.5.8' }, 'dnsPolicy'],
  [NETCHECKER, { netchecker_agent_user: null }, 'runAsUser: 0'],
])('%s with %j does not print %s', (id, values, text) => {
  expect(run(id, values).text).not.toContain(text);
});

test("an upgrade of metrics-server keeps the Deployment's selector", () => {
  const selector = (version: string): unknown =>
    run(METRICS, { metrics_server_version: version })
      .manifests.filter(({ kind }) => kind === 'Deployment')
      .map(({ object }) => (object.spec as JsonObject).selector);
  expect(selector('0.8.1')).toEqual(selector('0.9.0'));
});

test.each([
  [METRICS, { metrics_server_metric_resolution: '9s' }, 34, ['resolution-too-short']],
  [METRICS, { metrics_server_metric_resolution: '11s' }, 34, ['resolution-below-kubelet-timeout']],
  [METRICS, { metrics_server_metric_resolution: '12s' }, 34, []],
  [METRICS, { metrics_server_metric_resolution: '10s' }, 26, []],
  [METRICS, { metrics_server_host_network: true }, 34, ['kubelet-port-collision']],
  [METRICS, { metrics_server_container_port: 443 }, 34, ['privileged-port']],
  [METRICS, { metrics_server_kubelet_insecure_tls: true }, 34, ['kubelet-insecure-tls']],
  [METRICS, { metrics_server_kubelet_preferred_address_types: 'InternalIp' }, 34, ['kubelet-address-type']],
  [METRICS, { metrics_server_kubelet_preferred_address_types: ['InternalIP', 'Hostname'] }, 34, []],
  [METRICS, { metrics_server_kubelet_preferred_address_types: ['InternalIp'] }, 34, ['kubelet-address-type']],
  [METRICS, { metrics_server_kubelet_preferred_address_types: null, metrics_server_nodeselector: null }, 34, []],
  [METRICS, { metrics_server_extra_tolerations: null, metrics_server_extra_affinity: null }, 34, []],
  [METRICS, { metrics_server_labels: { 'app.kubernetes.io/name': 'a' } }, 34, ['reserved-label']],
  [METRICS, { addon_resizer_version: '2.3' }, 34, ['resizer-line']],
  [METRICS, { metrics_server_version: 'v0.4.5' }, 34, ['version-outdated']],
  [METRICS, { metrics_server_version: '0.9.0' }, 33, ['version-needs-newer-kubernetes']],
  [METRICS, { metrics_server_version: '0.6.0' }, 24, ['version-needs-newer-kubernetes']],
  [DNS, { dnsmasq_autoscaler_target: 'StatefulSet/a' }, 34, ['scale-target']],
  [DNS, { dnsmasq_min_replicas: 3, dnsmasq_max_replicas: 2 }, 34, ['replica-range']],
  [DNS, { dnsmasq_min_replicas: 3, dnsmasq_max_replicas: 0 }, 34, []],
  [DNS, { dnsmasq_nodes_per_replica: 0 }, 34, ['no-ratio']],
  [DNS, { dnsmasq_nodes_per_replica: 0, dnsmasq_cores_per_replica: 0.5 }, 34, []],
  [DNS, { dnsmasq_autoscaler_mode: 'ladder', dnsmasq_nodes_to_replicas: [] }, 34, ['no-ladder-step']],
  [
    DNS,
    { dnsmasq_autoscaler_target: 'Deployment/a,Deployment/b', dnsmasqautoscaler_version: '1.9.0' },
    34,
    ['several-targets-need-newer-version'],
  ],
  [DNS, { dnsmasq_autoscaler_target: 'Deployment/a,Deployment/b', dnsmasqautoscaler_version: '1.9.1' }, 34, []],
  [NETCHECKER, { netcheck_etcd_image_tag: '3.6.0-0' }, 34, ['etcd-without-v2-api']],
  [NETCHECKER, { netchecker_agent_user: 0 }, 34, ['agent-runs-as-root']],
  [NETCHECKER, { netchecker_server_user: 0 }, 34, ['server-runs-as-root']],
])('%s with %j on 1.%i finds %j', (id, values, minor, rules) => {
  expect(run(id, values, minor).rules).toEqual(rules);
});

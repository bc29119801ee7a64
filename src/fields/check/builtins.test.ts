import { expect, test } from 'vitest';
import type { Finding } from '../../data/finding.ts';
import type { JsonObject } from '../../data/json.ts';
import { formatPath } from '../../data/path.ts';
import { withValue } from '../../data/update.ts';
import { findEntries, loadAddon } from '../../formats/index.ts';
import { mergeValues } from '../../formats/traits.ts';
import { BUILTINS } from '../../sources/builtins.ts';
import { describeFields, type FieldReport } from '../describe.ts';
import { OverridesSource } from './source.ts';

function open(id: string) {
  const files = BUILTINS.get(id) ?? new Map();
  const addon = loadAddon(files, findEntries(files)[0]?.path ?? '', id);
  const { form, check } = describeFields(addon);
  const report = (overrides: JsonObject): FieldReport => {
    const source = new OverridesSource([{ name: 'values.yaml', text: JSON.stringify(overrides) }], addon.dialect);
    const values = mergeValues(addon.defaults, overrides, addon.traits);
    return check({ source, overrides, values, kubeMinor: 34, reads: [] });
  };
  const at = (key: string, value): Finding[] => {
    const path = key.split('.').map((step) => (step === '0' ? 0 : step));
    const { findings } = report(withValue(form.presets[0]?.values, path, value) as JsonObject);
    return findings.filter(({ field = [] }) => formatPath(field) === formatPath(path));
  };
  return { presets: form.presets, report, at };
}

const ADDONS = Object.fromEntries([...BUILTINS.keys()].map((id) => [id, open(id)]));
const [METRICS, SCALER, KOPS] = ['metrics-server', 'cluster-autoscaler', 'kops-controller'];

test.each([
  [METRICS, 'metrics_server_cpu', 0.5, '-100m', undefined],
  [METRICS, 'metrics_server_cpu', '100m', '100Mi', '100m'],
  [METRICS, 'metrics_server_cpu', 1, 0, undefined],
  [METRICS, 'metrics_server_memory', '1G', '-1Gi', undefined],
  [METRICS, 'metrics_server_memory', 150000000, '150m', '150Mi'],
  [METRICS, 'metrics_server_memory_per_node', 0, 4, '4Mi'],
  [METRICS, 'addon_resizer_limits_cpu', '5m', '4m', undefined],
  [SCALER, 'awsRegion', 'us-gov-west-1', 'us-east-1a', 'us-east-1'],
  [KOPS, 'region', 'eu-west-1', 'eu-west-1b', 'eu-west-1'],
  [KOPS, 'region', 'us-central1', 'us-central1-a', 'us-central1'],
  [KOPS, 'kopsVersion', '1.36.2', '2.36.2', undefined],
  ['netchecker', 'netchecker_etcd_memory_limit', '1Gi', '64M', undefined],
  ['netchecker', 'netchecker_agent_log_level', 0, 2 ** 31, undefined],
  ['dnsmasq-autoscaler', 'dnsmasq_autoscaler_memory_requests', '10Mi', '10m', '10Mi'],
  [SCALER, 'extraArgs.scale-down-utilization-threshold', '0.5', '50%', 0.5],
  [SCALER, 'extraArgs.scale-down-utilization-threshold', 1, '0,5', 0.5],
  [SCALER, 'extraArgs.scale-down-utilization-threshold', 0, '50', undefined],
  [SCALER, 'extraArgs.max-nodes-total', '10', 'ten', undefined],
  [SCALER, 'extraArgs.max-nodes-total', 10, 2.5, undefined],
  [SCALER, 'extraArgs.max-nodes-total', 0, '2.5', undefined],
  [SCALER, 'extraArgs.max-nodes-total', 1e6, '1,000', 1000],
  [SCALER, 'extraArgs.max-nodes-total', 1, null, undefined],
  [SCALER, 'extraArgs.v', '2', 'debug', undefined],
  [SCALER, 'extraArgs.expander', 'least-waste', '', undefined],
  [SCALER, 'extraArgs.scale-down-unneeded-time', '0s', '', undefined],
  [SCALER, 'extraArgs.scale-down-unneeded-time', '5m', '-5m', undefined],
  [SCALER, 'extraArgs.scan-interval', '1s', '0s', undefined],
  [SCALER, 'extraArgs.skip-nodes-with-system-pods', 'false', 'no', 'false'],
  [SCALER, 'extraArgs.write-status-configmap', null, 'maybe', undefined],
  [SCALER, 'extraArgs.scale-down-unready-time', '20m', 20, '20s'],
  [SCALER, 'extraArgs.max-graceful-termination-sec', 600, '10m', undefined],
  [SCALER, 'extraArgs.balancing-ignore-label_2', 'a', null, undefined],
  [SCALER, 'autoDiscovery.clusterName', '{{ .Release.Name }}', 'prod eu', 'prod-eu'],
  [SCALER, 'resources.limits.memory', '1Gi', '600m', '600Mi'],
  [SCALER, 'service.externalIPs.0', '192.0.2.1', '192.0.2', undefined],
  [KOPS, 'spec.assets.containerRegistry', 'registry.example.com:5000/a', 'Bad Registry', undefined],
  [KOPS, 'spec.assets.containerRegistry', 'a.io', 'https://a.io/', 'a.io'],
  [KOPS, 'spec.nonMasqueradeCIDR', '::/0', '999.1.1.1/99', undefined],
])('%s: %s takes %j and refuses %j', (id, key, good, bad, suggestion) => {
  expect(ADDONS[id].at(key, good)).toEqual([]);
  expect(ADDONS[id].at(key, bad).map((found) => [found.severity, found.suggestion])).toEqual([['error', suggestion]]);
});

test.each([5, null])('a flag that is typed with its dashes is refused at its key, with the value %j', (value) => {
  expect(ADDONS[SCALER].at('extraArgs.--max-nodes-total', value)).toMatchObject([
    { severity: 'error', inKey: true, fix: 'Write max-nodes-total.' },
  ]);
});

test.each([
  [SCALER, 'autoDiscovery.clusterName', 'my-cluster', 'my-cluster-2'],
  [KOPS, 'spec.configBase', 's3://my-state-store/a.example.org', 's3://state/a.example.org'],
])('%s: %s warns while it is %s', (id, key, sample, own) => {
  expect(ADDONS[id].at(key, sample)).toMatchObject([{ severity: 'warning', rule: 'sample-value' }]);
  expect(ADDONS[id].at(key, own)).toEqual([]);
});

test('the account of the first preset is a sample', () => {
  const { presets, report } = ADDONS[SCALER];
  expect(report(presets[0].values).findings.map(({ message }) => message)).toContainEqual(
    expect.stringContaining('holds the sample 111122223333'),
  );
});

test("a node group has only its provider's columns, and so has the next one", () => {
  const hidden = (cloudProvider: string): string[] =>
    ADDONS[SCALER]
      .report({ cloudProvider, autoscalingGroups: [{ name: 'a', minSize: 1, maxSize: 1 }] })
      .hidden.map(formatPath)
      .filter((key) => key.endsWith('.region'));
  expect(hidden('aws').sort()).toEqual(['autoscalingGroups[0].region', 'autoscalingGroups[1].region']);
  expect(hidden('hetzner')).toEqual([]);
});

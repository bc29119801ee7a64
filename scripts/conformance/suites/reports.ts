import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Reported } from '../../../src/cli/report.ts';
import { runCommand } from '../command.ts';
import { corpusPath, type Report, type Suite, sharedPath } from '../suite.ts';

/** Each pattern must match a finding, written as `SEVERITY RULE FIELD: MESSAGE FIX`. */
const RECORDED: Record<string, RegExp[]> = {
  'capability-gated-object': [
    /^warning missing-api serviceMonitor.enabled: .*--api-versions monitoring.coreos.com\/v1/,
  ],
  'cel-evaluation-error': [/^error custom-resource-rule .*must be a count/],
  'cel-kubernetes-function': [/^error custom-resource-rule .*reserved prefix/],
  'crd-and-resource-in-templates': [/^warning crd-in-same-step .*helm install fails/],
  'dotted-set-prints-go-map': [/^warning printed-collection .*'annotations.example\\.org\/internal=yes'/],
  'duplicate-key-in-values': [/^warning duplicate-value image: .*line 1 is lost/],
  'empty-map-keeps-defaults': [/^warning empty-map podSecurityContext: .*null/],
  'host-network-kubelet-port': [/^warning kubelet-port hostNetwork: /],
  'list-drops-defaults': [/^info replaced-list extraArgs: .*--keep-me/],
  'misplaced-key-silent': [/^warning unknown-value .*Did you mean replica.replicaCount\?/],
  'set-boolean-advice': [/^error wrong-type .*--set-string/],
  'text-looped-as-list': [/^warning text-as-list ranges: /],
  'typo-under-global': [/^warning unknown-value .*Did you mean global.imageRegistry\?/],
  'unquoted-off-in-free-map': [/^warning unquoted-text .*"off"/, /^warning unquoted-text .*"0755"/],
};

const STACK = 'prometheus-community+kube-prometheus-stack';
const NGINX = 'kubernetes+ingress-nginx';
const TRAEFIK = 'traefik+traefik';
const CERTS = 'cert-manager+cert-manager';
const METRICS = 'kubernetes-sigs+metrics-server';
const DNS = 'kubernetes-sigs+external-dns';

/** The same kinds of mistake on public charts: with a values text, or with an argument of `--set`. */
const PUBLIC: [chart: string, values: string, want: RegExp][] = [
  [NGINX, 'controller: {image: {tag: v1.0.0}}', /^warning digest-defeats-tag .*set controller.image.digest to ""/],
  [NGINX, 'controller: {config: {use-gzip: off}}', /^warning unquoted-text controller.config.use-gzip/],
  [NGINX, 'controller: {resources: {}}', /^warning empty-map controller.resources/],
  [NGINX, 'controller: {autoscaling: {maxReplicas: 5}}', /no effect while controller.autoscaling.enabled is false/],
  [NGINX, 'controller: {replicaCount: 3, kind: DaemonSet}', /replicaCount has no effect while controller.kind is/],
  [NGINX, '--set controller.config.a.b=c', /^warning printed-collection .*controller.config.a\\.b=c/],
  [NGINX, '--set controller.podAnnotations.example.org/a=b', /backslash.*podAnnotations.example\\.org\/a=b/],
  [NGINX, 'global: {image: {registy: example.org}}', /Did you mean global.image.registry\?/],
  [NGINX, 'controller: {replicas: 3}', /Did you mean controller.replicaCount\?/],
  [NGINX, 'controller: {minAvailable: 2}', /no effect while controller.replicaCount is 1/],
  [NGINX, 'controller: {service: {internal: {enabled: true}}}', /while controller.service.internal.annotations is not/],
  ['argoproj+argo-cd', 'server: {ingress: {hostname: example.org}}', /while server.ingress.enabled is false/],
  [METRICS, 'defaultArgs: [--v=2]', /^info replaced-list defaultArgs: .*--cert-dir/],
  [METRICS, 'hostNetwork: {enabled: true}', /^warning kubelet-port containerPort: /],
  [METRICS, 'serviceMonitor: {enabled: true}', /no effect while metrics.enabled is false/],
  ['argoproj+argo-cd', 'server: {metrics: {enabled: true, serviceMonitor: {enabled: true}}}', /^warning missing-api/],
  [STACK, 'nodeExporter: {hostNetwork: false}', /Did you mean prometheus-node-exporter.hostNetwork\?/],
  [STACK, 'kubeStateMetrics: {resources: {limits: {cpu: 1}}}', /Did you mean kube-state-metrics.resources\?/],
];

/** A project of several charts, with the findings that each addon must get. */
const PROJECT: [key: string, chart: string, values: string, want: RegExp[]][] = [
  [
    'traefik',
    TRAEFIK,
    '{metrics: {prometheus: {serviceMonitor: {enabled: true}}}, ports: {web: {hostPort: 80}}}',
    [/monitor-not-selected metrics.prometheus.serviceMonitor.additionalLabels: .*release: stack/],
  ],
  [
    'nginx',
    NGINX,
    'controller: {hostPort: {enabled: true}, ingressClassResource: {default: true}, metrics: {enabled: true, serviceMonitor: {enabled: true}}}',
    [
      /monitor-not-selected controller.metrics.serviceMonitor.additionalLabels: /,
      /several-default-classes controller.ingressClassResource.default: /,
      /host-port-collision controller.hostPort.ports.http: /,
    ],
  ],
  [
    'certs',
    CERTS,
    'prometheus: {servicemonitor: {enabled: true}}',
    [/monitor-not-selected prometheus.servicemonitor.labels: /],
  ],
  [
    'dns',
    DNS,
    '{policy: sync, serviceMonitor: {enabled: true}}',
    [/monitor-not-selected serviceMonitor.additionalLabels: /],
  ],
  [
    'stack',
    STACK,
    'grafana: {ingress: {enabled: true, ingressClassName: ngnix}}',
    [/missing-ingress-class grafana.ingress.ingressClassName: .*Use nginx/],
  ],
];

export const suite: Suite = {
  name: 'Mistakes from public bug reports get their findings',
  tools: [],
  async run(report) {
    const folder = mkdtempSync(join(tmpdir(), 'addonsmith-reports-'));
    try {
      await checkRecorded(report);
      const charts = corpusPath('charts');
      if (!charts) return report.skip('public charts', 'ADDONSMITH_CORPUS has no charts');
      for (const [chart, values, want] of PUBLIC) {
        writeFileSync(join(folder, 'values.yaml'), values);
        const given = values.startsWith('--set') ? values.split(' ') : ['-f', join(folder, 'values.yaml')];
        await report.check(`${chart} ${values}`, async () =>
          expectAll(await check([join(charts, chart), ...given]), [want]),
        );
      }
      await checkProject(report, charts, folder);
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
};

async function checkRecorded(report: Report): Promise<void> {
  const cases = sharedPath('cases', 'reports');
  if (!cases) return report.skip('the recorded cases', 'the shared folder is not here');
  for (const name of readdirSync(cases)) {
    const files = readdirSync(join(cases, name));
    const words = readFileSync(join(cases, name, 'cmd'), 'utf8')
      .trim()
      .replaceAll("'", '')
      .split(' ')
      .slice(2);
    const args = words.map((word) => (files.includes(word.replace('./', '')) ? join(cases, name, word) : word));
    await report.check(name, async () => {
      const findings = await check(args);
      expectAll(findings, RECORDED[name] ?? assert.fail('the case has no expected findings'));
      assert.equal(findings.length, RECORDED[name]?.length, 'there are further findings');
    });
  }
}

async function checkProject(report: Report, charts: string, folder: string): Promise<void> {
  const addons = PROJECT.map(([key, chart, values]) => {
    cpSync(join(charts, chart), join(folder, key), { recursive: true });
    writeFileSync(join(folder, `${key}.yaml`), values);
    return `  ${key}: {source: ./${key}, values: [${key}.yaml]}\n`;
  });
  writeFileSync(join(folder, 'addonsmith.yaml'), `format: 2\nkubeVersion: "1.34"\naddons:\n${addons.join('')}`);
  const findings = await check([folder]);
  for (const [key, , , want] of PROJECT) {
    const own = findings.filter(({ addon }) => addon === key);
    await report.check(`${key} in a project`, () => expectAll(own, want));
  }
}

async function check(args: string[]): Promise<Reported[]> {
  const { out, err } = await runCommand(['check', ...args, '--json', '--offline']);
  assert(out, err);
  return JSON.parse(out).findings;
}

function expectAll(findings: readonly Reported[], patterns: readonly RegExp[]): void {
  const lines = findings.map(
    ({ severity, rule, field, message, fix }) => `${severity} ${rule} ${field}: ${message} ${fix}`,
  );
  for (const pattern of patterns) {
    assert(
      lines.some((line) => pattern.test(line)),
      `nothing matches ${pattern} among:\n${lines.join('\n')}`,
    );
  }
}

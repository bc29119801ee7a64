import { readFiles } from '../../src/cli/read-files.ts';
import type { Files } from '../../src/data/files.ts';
import { encodeText } from '../../src/data/text.ts';
import { PROJECT_FILE } from '../../src/project/project.ts';
import { corpusPath } from '../conformance/suite.ts';

/** The charts of the measured project, by their folders in the corpus. */
export const PROJECT_CHARTS = [
  'argoproj+argo-cd',
  'argoproj+argo-rollouts',
  'cert-manager+cert-manager',
  'coredns+coredns',
  'grafana-community+grafana',
  'kubernetes+ingress-nginx',
  'kubernetes-sigs+descheduler',
  'kubernetes-sigs+node-feature-discovery',
  'kubernetes-sigs+metrics-server',
  'kyverno+kyverno',
  'prometheus-community+kube-prometheus-stack',
  'traefik+traefik',
];
export const PROJECT_ENVIRONMENTS = ['dev', 'staging', 'prod'];
export const KUBE_VERSION = '1.36';

/** A chart's own name, which is also its key in the project. */
export function chartName(corpusFolder: string): string {
  return corpusFolder.slice(corpusFolder.indexOf('+') + 1);
}

/**
 * A project folder with the charts under `charts/`. Each environment gives each chart another namespace, so that no two
 * renders print the same. Undefined if the corpus lacks a chart.
 */
export function projectFolder(charts: string[], environments: string[]): Files | undefined {
  const folder = new Map<string, Uint8Array>();
  for (const chart of charts) {
    const onDisk = corpusPath('charts', chart);
    if (!onDisk) return undefined;
    for (const [path, bytes] of readFiles(onDisk)) folder.set(`charts/${chartName(chart)}/${path}`, bytes);
  }
  const keys = charts.map(chartName);
  const addons = Object.fromEntries(keys.map((key) => [key, { source: `./charts/${key}`, namespace: key }]));
  const own = environments.map((name) => [
    name,
    { addons: Object.fromEntries(keys.map((key) => [key, { namespace: `${key}-${name}` }])) },
  ]);
  const spec = {
    format: 2,
    kubeVersion: KUBE_VERSION,
    addons,
    ...(own.length && { environments: Object.fromEntries(own) }),
  };
  return folder.set(PROJECT_FILE, encodeText(JSON.stringify(spec)));
}

/** The same releases for helmfile. They are in one file, so that it starts once and runs them all side by side. */
export function helmfileOf(charts: string[], environments: string[]): string {
  const releases = environments.flatMap((environment) =>
    charts.map(chartName).map((name) => ({ name, chart: `./charts/${name}`, namespace: `${name}-${environment}` })),
  );
  return `kubeVersion: ${KUBE_VERSION}.0\nreleases: ${JSON.stringify(releases)}\n`;
}

import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getAt } from '../../../src/data/path.ts';
import { type Manifest, readManifests } from '../../../src/kube/manifest.ts';
import { corpusPath, type Report, sharedPath } from '../suite.ts';
import { SMALL_CHARTS } from './charts.ts';

const CHART_FILE = 'apiVersion: v2\nname: small\nversion: 1.0.0\n';

export interface InstallCase {
  name: string;
  /** Lays the case out in an empty folder. `chart` is for Helm, and `source` for Addonsmith. */
  layOut(folder: string): { chart: string; source: string };
  /** `--set` arguments: for the install, and further ones for the upgrade. */
  set: string[];
  change: string[];
  /** Whether a hook fails, so that the install stops. */
  fails?: boolean | undefined;
}

const PUBLIC_CHARTS = [
  { name: 'argoproj+argo-cd', set: [], change: ['server.replicas=2', 'global.image.tag=v9.9.9'] },
  {
    name: 'prometheus-community+kube-prometheus-stack',
    // The chart would otherwise make up a password, and another one for each tool.
    set: ['grafana.adminPassword=not-a-secret'],
    change: ['prometheus.prometheusSpec.replicas=2', 'prometheusOperator.admissionWebhooks.patch.image.tag=v9.9.9'],
  },
];

export function installCases(report: Report): InstallCase[] {
  const cases = SMALL_CHARTS.map(({ name, documents, fails }): InstallCase => {
    const files = { 'values.yaml': 'tag: "1"\n', 'templates/all.yaml': documents.join('---\n') };
    return { name, fails, set: [], change: ['tag=2'], layOut: (folder) => both(writeChart(folder, files)) };
  });

  const recorded = sharedPath('cases', 'install');
  if (!recorded) report.skip('the recorded cases', 'they are not beside the checkout');
  for (const name of recorded ? readdirSync(recorded) : []) {
    const source = join(recorded ?? '', name);
    if (existsSync(join(source, 'Chart.yaml')))
      cases.push({ name, set: [], change: ['tag=2'], layOut: () => both(source) });
    else
      cases.push({
        name,
        set: [],
        change: [],
        layOut: (folder) => ({ source, chart: chartOfManifests(source, folder) }),
      });
  }

  for (const { name, set, change } of PUBLIC_CHARTS) {
    const chart = corpusPath('charts', name);
    if (chart) cases.push({ name, set, change, layOut: (folder) => both(withoutWebhooks(chart, folder)) });
    else report.skip(name, 'it is not in the corpus');
  }
  return cases;
}

/** The server would dial the address in such an object, so none may be stored. */
export function makesServerDial({ kind, object }: Manifest): boolean {
  return (
    /WebhookConfiguration$|^APIService$/.test(kind) || getAt(object, ['spec', 'conversion', 'strategy']) === 'Webhook'
  );
}

function both(chart: string): { chart: string; source: string } {
  return { chart, source: chart };
}

export function writeChart(folder: string, files: Record<string, string>): string {
  for (const [path, text] of Object.entries({ 'Chart.yaml': CHART_FILE, ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** The chart that makes Helm install a folder of plain manifests. */
function chartOfManifests(source: string, folder: string): string {
  const texts = readdirSync(source).map((file) => readFileSync(join(source, file), 'utf8'));
  const files = readManifests(texts.join('\n---\n')).manifests.map(({ kind, text }, index) => [
    `${kind === 'CustomResourceDefinition' ? 'crds' : 'templates'}/${index}.yaml`,
    text,
  ]);
  return writeChart(folder, Object.fromEntries(files));
}

/** A copy of a chart without the templates of its webhook configurations. The hooks that serve them stay. */
function withoutWebhooks(chart: string, folder: string): string {
  cpSync(chart, folder, { recursive: true, dereference: true });
  const printed = execFileSync('helm', ['template', folder, '--kube-version=1.34.0'], {
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  for (const { text } of readManifests(printed).manifests.filter(makesServerDial)) {
    rmSync(join(folder, /^# Source: [^/]+\/(.*)/.exec(text)?.[1] ?? ''), { force: true });
  }
  return folder;
}

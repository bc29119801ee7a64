/** Projects to export, with their charts published on loopback. */
import { ok } from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import sirv from 'sirv';
import { runCli } from '../../../src/cli/program.ts';
import { readFiles } from '../../../src/cli/read-files.ts';
import { CHARTS } from '../../../src/interop/export/testing.ts';
import { helm, isolatedEnvironment, listen, makeRepository, startRegistry } from '../../charts/publish.ts';
import { corpusPath, type Report } from '../suite.ts';

type Texts = Record<string, string>;

export interface Sample {
  name: string;
  folder: string;
  /** The Kubernetes version of each environment. A project without environments has the empty name. */
  environments: Texts;
}

export interface Workbench {
  root: string;
  env: Texts;
  samples: Sample[];
  /** Runs the command in this process, and gives what it prints. Throws unless it ends with status 0. */
  addonsmith(...args: string[]): Promise<string>;
}

const PUBLIC_CHARTS = ['cert-manager', 'traefik', 'external-dns'];
const BUILTIN = 'metrics-server';

const SHARED_VALUES = `# The web tier.
replicas: 2 # One for each zone.
data:
  preset: null
  enabled: on
  mode: 0644
  day: 2024-01-02
  version: "1.10"
  shell: echo \${HOME} $$ $(pwd)
  template: "{{ .Release.Name }}"
  reference: ref+echo://text
  hosts: &hosts [a, b]
  same: *hosts
  script: |
    set -e
    # still the script
ports:
  - number: 80
`;

function ownSamples(repository: string, registry: string): Record<string, Texts> {
  const from = (chart: string): string => `source: "${repository}", chart: ${chart}, version: 1.0.0`;
  const head = 'format: 2\nkubeVersion: "1.34"\n';
  const local = Object.entries(CHARTS.widgets ?? {}).map(([path, text]) => [`charts/widgets/${path}`, text]);
  return {
    'values in layers': {
      'addonsmith.yaml': `${head}addons:
  widgets: {${from('widgets')}, namespace: apps}
  operator: {source: "${registry}/charts/operator", version: 1.0.0, namespace: operators}
  web: {${from('web')}, namespace: apps, release: shop, values: [web.yaml]}
environments:
  staging:
    addons:
      widgets: {enabled: false}
      web: {values: [{set: [replicas=3]}]}
  prod:
    kubeVersion: "1.33"
    addons:
      web: {namespace: shop, values: [prod.yaml, {set: ["size=3000000,ports[0].number=4000000"]}]}
`,
      'web.yaml': SHARED_VALUES,
      'prod.yaml': 'data:\n  hosts: [c] # Only one.\n  limits: {cpu: null, memory: 1Gi}\n',
    },
    credentials: {
      'addonsmith.yaml': `${head}addons:\n  web: {${from('web')}, namespace: apps, values: [web.yaml]}\n`,
      'web.yaml': `replicas: 2\nauth:\n  password: "s3cr3t,\${X}{{y}}ref+echo://z"\n`,
    },
    patches: {
      'addonsmith.yaml': `${head}addons:
  web:
    {${from('web')}, namespace: apps, images: [{name: nginx, newTag: "1.28"}], patches: [
      {path: label.yaml, target: {kind: Deployment}},
      {path: replicas.yaml},
      {patch: '[{"op": "replace", "path": "/spec/replicas", "value": 7}]', target: {kind: Deployment}},
      {patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: absent}, data: {a: b}}'}]}
  operator: {${from('operator')}}
  widgets: {${from('widgets')}}
environments:
  open: {}
  closed: {imageMirror: mirror.example.com/cache}
`,
      'label.yaml': '# For the cost report.\n- op: add\n  path: /metadata/labels\n  value: {team: shop}\n',
      'replicas.yaml': `apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\n  annotations: {note: "\${A} {{ b }} ref+echo://c"}\nspec:\n  replicas: 5\n`,
    },
    'addons without a published chart': {
      'addonsmith.yaml': `${head}addons:
  widgets: {source: ./charts/widgets, namespace: apps, values: [widgets.yaml]}
  operator: {${from('operator')}}
  web: {source: "${repository}/web-1.0.0.tgz"}
  ${BUILTIN}: {source: ${BUILTIN}}
`,
      'widgets.yaml': `text: "\${A} {{ b }}"\n`,
      ...Object.fromEntries(local),
    },
  };
}

function publicSample(repository: string): Texts {
  const from = (chart: string): string => {
    const metadata = readFileSync(join(corpusPath('catalog', chart) ?? '', 'Chart.yaml'), 'utf8');
    const [, version] = /^version: *(\S+)/m.exec(metadata) ?? [];
    return `${chart}: {source: "${repository}", chart: ${chart}, version: ${version}, namespace: ${chart}, values: [${chart}.yaml]`;
  };
  return {
    'addonsmith.yaml': `format: 2
kubeVersion: "1.34"
addons:
  ${from('traefik')}}
  ${from('cert-manager')}}
  ${from('external-dns')}, images: [{name: registry.k8s.io/external-dns/external-dns, newTag: v0.20.0}]}
`,
    'cert-manager.yaml': 'crds:\n  enabled: true # Helm upgrades them.\n',
    'external-dns.yaml': 'domainFilters: [example.com]\nfqdnTemplate: null\n',
    'traefik.yaml': 'deployment:\n  replicas: 2\nports:\n  metrics: null\nmetrics:\n  prometheus: null\n',
  };
}

function writeTexts(folder: string, texts: Texts): string {
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

function environmentsOf(text: string): Texts {
  const named = [...(text.split('\nenvironments:\n')[1] ?? '').matchAll(/^ {2}(\w+):(?:\n +kubeVersion: "(.*)")?/gm)];
  return named.length ? Object.fromEntries(named.map(([, name, version = '1.34']) => [name, version])) : { '': '1.34' };
}

/** Publishes the charts, writes the projects, and removes it all after `work`. */
export async function withWorkbench(report: Report, work: (bench: Workbench) => Promise<void>): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'addonsmith-export-'));
  const env = isolatedEnvironment(join(root, 'home'));
  const published = join(root, 'repository');
  const publicCharts = PUBLIC_CHARTS.flatMap((chart) => corpusPath('catalog', chart) ?? []);
  if (!publicCharts.length) report.skip('public charts', 'needs catalog in the corpus');
  const ownCharts = Object.entries(CHARTS).map(([name, texts]) => writeTexts(join(root, 'charts', name), texts));
  await makeRepository(published, [...ownCharts, ...publicCharts], env);
  const [repository, registry] = [await listen(sirv(published)), await startRegistry(join(root, 'registry'))];
  try {
    await helm(env, 'push', join(published, 'operator-1.0.0.tgz'), `${registry.url}/charts`, '--plain-http');
    const projects = {
      ...ownSamples(repository.url, registry.url),
      ...(publicCharts.length > 0 && { 'public charts': publicSample(repository.url) }),
    };
    const samples = Object.entries<Texts>(projects).map(([name, texts], index) => ({
      name,
      folder: writeTexts(join(root, `project-${index}`), texts),
      environments: environmentsOf(texts['addonsmith.yaml'] ?? ''),
    }));
    await work({ root, env, samples, addonsmith: (...args) => addonsmith(args, env) });
  } finally {
    repository.close();
    registry.close();
    rmSync(root, { recursive: true });
  }
}

async function addonsmith(args: string[], env: Texts): Promise<string> {
  const printed = { out: '', err: '' };
  const status = await runCli(args, {
    stdin: () => Readable.from([]),
    stdout: (data) => (printed.out += data),
    stderr: (text) => (printed.err += text),
    env,
    builtins: new Map([[BUILTIN, readFiles(join(import.meta.dirname, '../../../src/addons', BUILTIN))]]),
    appFolder: '',
  });
  ok(status === 0, printed.err);
  return printed.out;
}

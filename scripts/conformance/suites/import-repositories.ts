import { deepStrictEqual, ok, strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listProjectFiles } from '../../../src/cli/project-folder.ts';
import { readFiles, readListed } from '../../../src/cli/read-files.ts';
import type { Json } from '../../../src/data/json.ts';
import { helmFormat } from '../../../src/formats/helm/format.ts';
import { type Installation, resolve } from '../../../src/project/resolve.ts';
import { readFolder } from '../../../src/project/saved/read-folder.ts';
import { runCommand } from '../command.ts';
import { argoReleases, type Expected, fluxReleases, Scratch, valuesIn } from '../import/judges.ts';
import { corpusPath, type Report, type Suite } from '../suite.ts';

const EXAMPLE = { apps: 'apps', infrastructure: 'infrastructure' };

/** For Flux, where each environment starts. */
const REPOSITORIES: { name: string; clusters?: [string | undefined, string][]; artifacts?: Record<string, string> }[] =
  [
    {
      name: 'flux2-kustomize-helm-example',
      clusters: ['production', 'staging'].map((name) => [name, `clusters/${name}`]),
      artifacts: EXAMPLE,
    },
    { name: 'home-ops', clusters: [[undefined, 'kubernetes/flux/cluster']] },
    { name: 'k8s-gitops', clusters: [[undefined, 'setup/flux/cluster']] },
    { name: 'homelab-k8s' },
    { name: 'homelab-infra' },
  ];

const HELMFILE = `environments:
  default: {values: [{size: 2}]}
---
releases:
  - name: web
    chart: ../echo
    valuesTemplate: [{a: template, size: "{{ .Values.size }}", kept: 1}]
    values: [web.yaml, {b: inline, c: inline}]
    set: [{name: c, value: "x,y"}, {name: d, values: [1, two]}, {name: e, file: web.yaml}, {name: f, value: 1.10}, {name: g, value: ""}]
    setString: [{name: h, value: 3}]
`;

/** Helm drops a null at the top, and keeps one further down. */
function withoutNulls(values: Json): Json {
  return JSON.parse(JSON.stringify(values, (_key, value) => value ?? undefined));
}

async function imported(path: string, output: string, input = ''): Promise<ReturnType<typeof readFolder>['project']> {
  const { status, err } = await runCommand(['import', path, '-o', output], input);
  strictEqual(status, 0, err);
  return readFolder(readListed(listProjectFiles(output))).project;
}

function overridesOf({ layers }: Installation, scratch: Scratch): Json {
  return withoutNulls(helmFormat.load(readFiles(scratch.chart), '', 'echo').readOverrides(layers));
}

async function compare(
  report: Report,
  name: string,
  expected: Expected[],
  installations: readonly Installation[],
  scratch: Scratch,
): Promise<void> {
  let right = 0;
  for (const { flags, ...want } of expected) {
    await report.check(`${name}: ${want.release}`, () => {
      const named = installations.map((installation) => {
        const { source, settings, version } = installation;
        const address = source.kind === 'remote' ? [source.address.replace(/\/$/, ''), source.chart] : [];
        const chart = address.filter(Boolean).join('/');
        return { installation, release: settings.release, namespace: settings.namespace ?? '', chart, version };
      });
      const namesakes = named.filter(
        ({ release, namespace }) => release === want.release && namespace === want.namespace,
      );
      const found =
        namesakes.find(({ chart }) => chart === want.chart) ?? namesakes.find(({ chart }) => !chart) ?? namesakes[0];
      ok(found, 'it was not imported');
      const { installation, ...got } = found;
      const { source } = installation;
      const isOwnChart = source.kind === 'files' && want.chart.endsWith(`/${source.name}`);
      deepStrictEqual({ ...got, ...(isOwnChart && { chart: want.chart }) }, want);
      deepStrictEqual(overridesOf(installation, scratch), withoutNulls(scratch.helmValues(flags)));
      right++;
    });
  }
  await report.check(`${name}: nothing else is imported`, () => strictEqual(installations.length, expected.length));
  report.figure(`${name}: ${right} of ${expected.length} releases have the right name, chart, version and values`);
}

async function compareHelmfile(report: Report, scratch: Scratch): Promise<void> {
  const folder = join(scratch.folder, 'helmfile');
  mkdirSync(folder);
  writeFileSync(join(folder, 'helmfile.yaml'), HELMFILE);
  writeFileSync(join(folder, 'web.yaml'), 'a: file\nb: file\n');
  const helmfile = (...args: string[]): string =>
    execFileSync('helmfile', args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  const want = valuesIn(helmfile('template', '--skip-deps'));
  writeFileSync(join(folder, 'built.yaml'), helmfile('build', '--embed-values'));
  mkdirSync(join(scratch.folder, '.git'));
  for (const file of ['helmfile.yaml', 'built.yaml']) {
    await report.check(`${file} gives the values that helmfile gives`, async () => {
      const [installation] = resolve(
        await imported(join(folder, file), join(scratch.folder, `of-${file}`)),
      ).installations;
      ok(installation);
      deepStrictEqual(overridesOf(installation, scratch), want);
    });
  }
}

export const suite: Suite = {
  name: 'Import: public GitOps repositories, in place, against kustomize, Helm and helmfile',
  tools: ['helm', 'kustomize', 'helmfile'],
  async run(report) {
    const scratch = new Scratch(mkdtempSync(join(tmpdir(), 'addonsmith-import-')));
    try {
      for (const { name, clusters, artifacts = {} } of REPOSITORIES) {
        const original = corpusPath('gitops', name);
        if (!original) {
          report.skip(name, `needs gitops/${name} in the corpus`);
          continue;
        }
        const root = join(scratch.folder, name);
        cpSync(original, root, { recursive: true, verbatimSymlinks: true });
        const project = await imported(root, root);
        for (const [environment, start] of clusters ?? [[undefined, undefined]]) {
          const expected = start ? fluxReleases(root, start, scratch, artifacts) : argoReleases(root, scratch);
          const title = environment ? `${name} in ${environment}` : name;
          await compare(report, title, expected, resolve(project, environment).installations, scratch);
        }
      }
      await compareHelmfile(report, scratch);
    } finally {
      rmSync(scratch.folder, { recursive: true, force: true });
    }
  },
};

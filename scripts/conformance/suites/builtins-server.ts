import { deepEqual } from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { unpackArchive } from '../../../src/data/archive.ts';
import type { JsonObject } from '../../../src/data/json.ts';
import { readManifests } from '../../../src/kube/manifest.ts';
import { addAddon, type NewAddon } from '../../../src/project/add-addon.ts';
import { newProject, type Project } from '../../../src/project/project.ts';
import { resolve } from '../../../src/project/resolve.ts';
import { kubectl, prepareCluster, serverVersion } from '../builtins/cluster.ts';
import { engine, presetAddons } from '../builtins/presets.ts';
import type { Report, Suite } from '../suite.ts';

const DRY_RUN = ['apply', '--dry-run=server', '--validate=true'];

export const suite: Suite = {
  name: 'kube-apiserver: every preset of every built-in, and the bundle of them all',
  tools: [],
  needsServer: true,
  async run(report) {
    const kubeVersion = serverVersion();
    const builtins = presetAddons();
    for (const { title, addon } of builtins.flat()) {
      await report.check(title, () => checkPreset(projectOf([addon], kubeVersion)));
    }
    report.figure(`${builtins.flat().length} presets on Kubernetes ${kubeVersion}`);
    for (const [which, index] of [
      ['first', 0],
      ['last', -1],
    ] as const) {
      const addons = builtins.flatMap((presets) => presets.at(index)?.addon ?? []);
      await checkBundle(`the bundle of the ${which} presets`, projectOf(addons, kubeVersion), report);
    }
  },
};

function projectOf(addons: readonly NewAddon[], kubeVersion: string): Project {
  return addons.reduce((project, addon) => addAddon(project, addon).project, newProject(kubeVersion));
}

function checkPreset(project: Project): void {
  const text = engine.exportText(resolve(project), { kind: 'manifests' }).text;
  prepareCluster(readManifests(text).manifests);
  kubectl([...DRY_RUN, '-f', '-'], text);
  // An error on a value can be right although the server accepts the objects, as when this version's image lacks a
  // provider.
  const findings = engine.evaluate(resolve(project)).flatMap((result) => result.findings);
  deepEqual(
    findings.filter(({ severity, template }) => severity === 'error' && template),
    [],
  );
}

async function checkBundle(name: string, project: Project, report: Report): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'addonsmith-'));
  try {
    for (const [path, bytes] of unpackArchive(engine.bundle(project).bytes)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
    await report.check(`${name} is accepted`, () => void kubectl([...DRY_RUN, '-k', folder]));
    await report.check(`${name} holds the previewed objects`, () => {
      const previews = engine.evaluate(resolve(project)).map(({ output }) => output?.text);
      deepEqual(objectsByName(kubectl(['kustomize', folder])), objectsByName(previews.join('---\n')));
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function objectsByName(text: string): Record<string, JsonObject> {
  const { manifests } = readManifests(text);
  return Object.fromEntries(
    manifests.map(({ kind, namespace, name, object }) => [`${kind}/${namespace}/${name}`, object]),
  );
}

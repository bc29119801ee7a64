import { deepEqual, notEqual } from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { JsonObject } from '../../../src/data/json.ts';
import { formatValues } from '../../../src/data/yaml/edit.ts';
import { type Manifest, readManifests } from '../../../src/kube/manifest.ts';
import { resolve } from '../../../src/project/resolve.ts';
import { type CatalogEntry, STARTER_SETS, starterValues } from '../../../src/sources/catalog.ts';
import { serverVersion } from '../builtins/cluster.ts';
import { type CatalogChart, chosenEntries, engine, findingsOf, openChart, projectOf } from '../catalog/charts.ts';
import { dryRun, prepareServer } from '../catalog/server.ts';
import { compareLive } from '../helm/compare.ts';
import type { Suite } from '../suite.ts';

/** A preset of one chart, or a starter set. */
interface Start {
  name: string;
  charts: [CatalogChart, JsonObject][];
}

export const suite: Suite = {
  name: 'Catalogue: every preset and starter set renders as in Helm, and kube-apiserver accepts it',
  tools: ['helm'],
  needsServer: true,
  async run(report) {
    const entries = chosenEntries(report);
    if (!entries.length) return;
    const kubeVersion = serverVersion();
    const [presets, sets] = [presetsOf(entries), starterSetsOf(entries)];
    const rendered = new Map<string, readonly Manifest[]>();
    for (const { name, charts } of [...presets, ...sets]) {
      await report.check(`${name} renders as in Helm`, async () => {
        for (const [chart, values] of charts) await compareWithHelm(chart, values, kubeVersion);
      });
      await report.check(`${name} has no error and no unknown value`, () => {
        const project = projectOf(charts, kubeVersion);
        rendered.set(name, readManifests(engine.exportText(resolve(project), { kind: 'manifests' }).text).manifests);
        const faults = findingsOf(project).filter(
          ({ severity, rule }) => severity === 'error' || rule === 'unknown-value',
        );
        deepEqual(
          faults.map(({ message }) => message),
          [],
        );
      });
      await report.check(`${name} sets nothing in vain`, () => {
        const findings = engine.review(resolve(projectOf(charts, kubeVersion))).flat();
        deepEqual(
          findings.filter(({ severity }) => severity !== 'info').map(({ message }) => message),
          [],
        );
      });
    }
    const cleanUp = prepareServer([...rendered.values()].flat());
    for (const [name, manifests] of rendered) await report.check(`${name} passes a dry run`, () => dryRun(manifests));
    cleanUp();
    report.figure(`${presets.length} presets and ${sets.length} starter sets on Kubernetes ${kubeVersion}`);
  },
};

function presetsOf(entries: CatalogEntry[]): Start[] {
  return entries
    .map(openChart)
    .flatMap((chart) =>
      chart.guide.presets.map(
        ({ id, values }): Start => ({ name: `${chart.entry.id}, ${id}`, charts: [[chart, values]] }),
      ),
    );
}

/** The sets whose members are all among the entries. */
function starterSetsOf(entries: CatalogEntry[]): Start[] {
  return STARTER_SETS.flatMap((set) => {
    const charts = [...starterValues(set, {})].flatMap(([id, values]): Start['charts'] => {
      const entry = entries.find((candidate) => candidate.id === id);
      return entry ? [[openChart(entry), values]] : [];
    });
    return charts.length === set.members.length ? [{ name: `the ${set.id} set`, charts }] : [];
  });
}

async function compareWithHelm({ folder }: CatalogChart, values: JsonObject, kubeVersion: string): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'addonsmith-'));
  try {
    const file = join(scratch, 'values.yaml');
    writeFileSync(file, formatValues(values, 'go'));
    const outcome = await compareLive({ chart: folder, valuesFiles: [file], kubeVersion: `${kubeVersion}.0` });
    notEqual(outcome, 'refuses', 'Helm refuses it, and so do we');
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

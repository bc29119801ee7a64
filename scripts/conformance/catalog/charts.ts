import { readFiles } from '../../../src/cli/read-files.ts';
import type { Finding } from '../../../src/data/finding.ts';
import type { JsonObject } from '../../../src/data/json.ts';
import { formatValues } from '../../../src/data/yaml/edit.ts';
import { createEngineOn } from '../../../src/engine/engine.ts';
import type { Guide } from '../../../src/fields/guide/guide.ts';
import { Evaluators } from '../../../src/pipeline/evaluators.ts';
import { addAddon } from '../../../src/project/add-addon.ts';
import { newProject, type Project } from '../../../src/project/project.ts';
import { resolve } from '../../../src/project/resolve.ts';
import { CATALOG, type CatalogEntry } from '../../../src/sources/catalog.ts';
import { findGuide } from '../../../src/sources/guide.ts';
import { Library } from '../../../src/sources/library.ts';
import type { Source } from '../../../src/sources/source.ts';
import { readGuideTexts } from '../../catalog/files.ts';
import { corpusPath, type Report } from '../suite.ts';

/** Fixed, so that two renders differ only by their values. */
const SEED = '01'.repeat(32);

const guides = readGuideTexts();
export const library = new Library(new Map(), guides);
export const engine = createEngineOn(new Evaluators(library));

/** A catalogue chart as the corpus has it, opened as a user's folder would be. */
export interface CatalogChart {
  entry: CatalogEntry;
  folder: string;
  source: Source;
  /** The guide as written, before anything that does not fit the chart is dropped. */
  guide: Guide;
}

export function openChart(entry: CatalogEntry): CatalogChart {
  const folder = corpusPath('catalog', entry.id);
  if (!folder) throw new Error(`the corpus has no catalog/${entry.id}`);
  const source: Source = { kind: 'files', name: entry.id, entry: '', digest: entry.id };
  if (!library.has(source)) library.provide({ source, files: readFiles(folder) });
  const guide = findGuide(library.load(source).addon, guides);
  if (!guide) throw new Error(`${entry.id} is not recognised by its Chart.yaml`);
  return { entry, folder, source, guide };
}

/** The entries to test: all, or those that `ADDONSMITH_CATALOG` lists with commas. Without the corpus it reports a skip. */
export function chosenEntries(report: Report): CatalogEntry[] {
  if (!corpusPath('catalog')) {
    report.skip('the suite', 'needs catalog in the corpus');
    return [];
  }
  const only = process.env.ADDONSMITH_CATALOG?.split(',');
  return CATALOG.filter(({ id }) => !only || only.includes(id));
}

/** A project that has each chart under its id, in its usual namespace. */
export function projectOf(charts: [CatalogChart, JsonObject][], kubeVersion: string): Project {
  return charts.reduce(
    (before, [{ entry, source }, values]) => {
      const addon = { source, name: entry.id, version: entry.version, values: formatValues(values, 'go') };
      const { project, key } = addAddon(before, addon);
      const added = { ...project.spec.addons[key], namespace: entry.namespace };
      return { ...project, spec: { ...project.spec, addons: { ...project.spec.addons, [key]: added } } } as Project;
    },
    { ...newProject(kubeVersion), seed: SEED },
  );
}

export function findingsOf(project: Project): Finding[] {
  return engine.evaluate(resolve(project)).flatMap(({ findings }) => findings);
}

import { InputError } from '../../../data/input-error.ts';
import { formatMegabytes, LIMITS } from '../../../data/limits.ts';
import type { Path } from '../../../data/path.ts';
import { TemplateError } from '../../../template/errors.ts';
import { satisfiesConstraint } from '../../../template/go/index.ts';
import type { Profile } from '../profile.ts';
import { coalesce, fillTable } from '../values/coalesce.ts';
import { copyTable, countSettings, isTable, settingAt, type Table } from '../values/table.ts';
import { type Chart, MAX_DEFAULTS } from './load.ts';
import type { Dependency } from './metadata.ts';

/** Aliases multiply a subchart at every level. */
const MAX_CHARTS = 1000;

/** A chart in its place in the tree. */
export interface PlacedChart {
  chart: Chart;
  /** Where its values are in the top chart's. */
  prefix: string[];
  /** What its files' names begin with, such as `app/charts/redis`. */
  folder: string;
  /** The values that switch it, or a chart above it, on and off. */
  switches: Path[];
}

/** The chart and all below it, parents first. */
export function placeCharts(root: Chart): PlacedChart[] {
  const placed: PlacedChart[] = [];
  function place(parent: PlacedChart): void {
    placed.push(parent);
    for (const chart of parent.chart.subcharts) {
      const { name } = chart.metadata;
      const dependency = parent.chart.metadata.dependencies.find((candidate) => candidate.name === name);
      const own = dependency ? [...conditionPaths(dependency, parent.prefix), ...tagPaths(dependency)] : [];
      const switches = [...parent.switches, ...own];
      place({ chart, prefix: [...parent.prefix, name], folder: `${parent.folder}/charts/${name}`, switches });
    }
  }
  place({ chart: root, prefix: [], folder: root.metadata.name, switches: [] });
  return placed;
}

/** The tree as if every condition held. Throws an `InputError` when it is too large. */
export function withAllSubcharts(root: Chart): Chart {
  let count = 0;
  let defaults = 0;
  let characters = 0;
  function expand(chart: Chart): Chart {
    if (++count > MAX_CHARTS) throw new InputError(`the chart has more than the limit of ${MAX_CHARTS} subcharts`);
    defaults += countSettings(chart.values);
    for (const text of chart.templates.values()) characters += text.length;
    if (defaults > MAX_DEFAULTS || characters > LIMITS.unpackedBytes) {
      const limit = `${MAX_DEFAULTS / 1e6} million defaults or ${formatMegabytes(LIMITS.unpackedBytes)} of templates`;
      throw new InputError(`the chart and its subcharts have more than the limit of ${limit}`);
    }
    const aliased = applyAliases(chart);
    return { ...aliased, subcharts: aliased.subcharts.map(expand) };
  }
  return expand(root);
}

/** The tree without the subcharts that tags and conditions switch off. */
export function withEnabledSubcharts(root: Chart, overrides: Table, profile: Profile): Chart {
  return enable(root, overrides, [], profile, new Set());
}

/** `rewritten` has the lists of dependencies in which Helm has by now replaced each name with its alias. */
function enable(
  chart: Chart,
  overrides: Table,
  prefix: string[],
  profile: Profile,
  rewritten: Set<Dependency[]>,
): Chart {
  const declared = chart.metadata.dependencies;
  if (!declared.length) return chart;
  const seen = rewritten.has(declared) ? declared.map(underAlias) : declared;
  if (profile.sharesDependencies) rewritten.add(declared);
  const aliased = applyAliases({ ...chart, metadata: { ...chart.metadata, dependencies: seen } });
  // At every level Helm fills the top chart's values with this chart's defaults, and not this chart's part of them.
  const values = coalesce(aliased, overrides, 'delete', profile);
  const dependencies = aliased.metadata.dependencies.filter((dependency) => isEnabled(dependency, values, prefix));
  const isOff = (name: string): boolean =>
    aliased.metadata.dependencies.some((dependency) => dependency.name === name && !dependencies.includes(dependency));
  const subcharts = aliased.subcharts
    .filter(({ metadata }) => !isOff(metadata.name))
    .map((subchart) => enable(subchart, values, [...prefix, subchart.metadata.name], profile, rewritten));
  return { ...aliased, metadata: { ...aliased.metadata, dependencies }, subcharts };
}

/** The tree with `import-values` applied to the defaults. The parent's own win, and the user's values play no part. */
export function withImportedValues(
  original: Chart,
  profile?: Profile,
  used = new Set<Dependency['importValues']>(),
): Chart {
  const subcharts = original.subcharts.map((subchart) => withImportedValues(subchart, profile, used));
  const chart = { ...original, subcharts };
  if (!chart.metadata.dependencies.length) return chart;
  const defaults = coalesce(chart, new Map(), 'keep');
  const imported: Table = new Map();
  for (const { name, importValues } of chart.metadata.dependencies) {
    if (used.has(importValues)) continue;
    if (profile?.sharesDependencies) used.add(importValues);
    for (const { child, parent } of importValues) {
      const table = settingAt(defaults, `${name}.${child}`.split('.'));
      if (!isTable(table)) continue;
      const keys = parent === '.' ? [] : parent.split('.');
      fillTable(
        imported,
        keys.reduceRight((inner: Table, key) => new Map([[key, inner]]), table),
        'keep',
      );
    }
  }
  const values = copyTable(defaults);
  fillTable(values, imported, 'keep');
  return { ...chart, values };
}

/** A version or a range that cannot be read is no match. */
export function isInRange(range: string, version: string): boolean {
  try {
    return satisfiesConstraint(range, version);
  } catch (error) {
    if (error instanceof TemplateError) return false;
    throw error;
  }
}

/** One subchart for each dependency, under its alias. A subchart that no dependency matches stays as it is. */
function applyAliases(chart: Chart): Chart {
  const { dependencies } = chart.metadata;
  const matches = ({ metadata }: Chart, { name, version }: Dependency): boolean =>
    metadata.name === name && isInRange(version, metadata.version);
  const subcharts = chart.subcharts.filter((subchart) => !dependencies.some((wanted) => matches(subchart, wanted)));
  for (const dependency of dependencies) {
    const found = chart.subcharts.find((subchart) => matches(subchart, dependency));
    if (found) subcharts.push({ ...found, metadata: { ...found.metadata, name: dependency.alias || dependency.name } });
  }
  return { ...chart, metadata: { ...chart.metadata, dependencies: dependencies.map(underAlias) }, subcharts };
}

function underAlias(dependency: Dependency): Dependency {
  return { ...dependency, name: dependency.alias || dependency.name };
}

/** The first condition that is a boolean decides. Without one, any true tag does, and then any false tag. */
function isEnabled(dependency: Dependency, values: Table, prefix: string[]): boolean {
  const booleansAt = (paths: string[][]): boolean[] =>
    paths.map((path) => settingAt(values, path)).filter((value) => typeof value === 'boolean');
  const tags = booleansAt(tagPaths(dependency));
  return booleansAt(conditionPaths(dependency, prefix))[0] ?? (tags.includes(true) || !tags.length);
}

function conditionPaths({ condition }: Dependency, prefix: string[]): string[][] {
  return condition
    .trim()
    .split(',')
    .filter(Boolean)
    .map((path) => [...prefix, ...path.split('.')]);
}

function tagPaths({ tags }: Dependency): string[][] {
  return tags.map((tag) => ['tags', tag]);
}

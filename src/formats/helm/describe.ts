import { isObject, type JsonObject } from '../../data/json.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { TemplateError } from '../../template/errors.ts';
import type { TemplateSet } from '../../template/go/index.ts';
import type { UndeclaredValue } from '../addon.ts';
import { type PlacedChart, withImportedValues } from './chart/dependencies.ts';
import type { Chart } from './chart/load.ts';
import { templateFiles } from './render/program.ts';
import { coalesce } from './values/coalesce.ts';
import { copyTable, isTable, type Table, toObject } from './values/table.ts';

const VALUES_METHODS = ['AsMap', 'PathValue', 'Table', 'YAML'];

/**
 * The defaults of a chart with its subcharts' under their keys. A global shows once, in the highest chart that has it,
 * since a value that is set below that has no effect.
 */
export function formDefaults(whole: Chart): JsonObject {
  function dropInherited(chart: Chart, values: Table): void {
    for (const subchart of chart.subcharts) {
      const own = values.get(subchart.metadata.name) as Table;
      dropInherited(subchart, own);
      subtract(own, values, 'global');
      if (!own.size) values.delete(subchart.metadata.name);
    }
  }
  try {
    const values = copyTable(coalesce(withImportedValues(whole), new Map(), 'keep'));
    dropInherited(whole, values);
    return toObject(values);
  } catch (error) {
    // The render reports defaults that do not fit a subchart.
    if (error instanceof TemplateError) return toObject(whole.values);
    throw error;
  }
}

function subtract(own: Table, inherited: Table, key: string): void {
  const [value, above = new Map()] = [own.get(key), inherited.get(key)];
  if (isTable(value) && isTable(above)) {
    for (const inner of above.keys()) subtract(value, above, inner);
    if (!value.size) own.delete(key);
  } else if (inherited.has(key)) {
    own.delete(key);
  }
}

/** The `.Values.a.b` chains that a chart's templates spell out. A file that cannot be parsed has none. */
export function valuePathsOf(placed: PlacedChart, templates: TemplateSet): string[][] {
  for (const { name, text } of templateFiles(placed)) {
    try {
      templates.parse(name, text);
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
    }
  }
  return templates.valuePaths(['Values']).filter(([first]) => first !== undefined && !VALUES_METHODS.includes(first));
}

/** The values that templates name and the defaults lack. A library's helpers read their caller's values, so they do not count. */
export function findUndeclared(
  charts: readonly PlacedChart[],
  defaults: JsonObject,
  parses: TemplateSet,
): UndeclaredValue[] {
  const missing = new Map<string, Path>();
  for (const placed of charts.filter(({ chart }) => chart.metadata.type !== 'library')) {
    for (const chain of valuePathsOf(placed, parses.emptyCopy())) {
      const own = [...placed.prefix, ...chain];
      const path = chain[0] === 'global' ? chain : own;
      if (isMissing(defaults, own) && isMissing(defaults, path)) missing.set(formatPath(path), path);
    }
  }
  const holders = new Set(
    [...missing.values()].flatMap((path) => path.map((_, end) => formatPath(path.slice(0, end)))),
  );
  return [...missing].filter(([key]) => !holders.has(key)).map(([, path]) => ({ path, required: false }));
}

/** A key below a text or a list is the template's mistake, and no value that the user could set. */
function isMissing(defaults: JsonObject, path: Path): boolean {
  const nearest = path.map((_, end) => getAt(defaults, path.slice(0, end))).findLast((value) => value !== undefined);
  return getAt(defaults, path) === undefined && (nearest === null || isObject(nearest));
}

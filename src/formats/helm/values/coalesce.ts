import { TemplateError } from '../../../template/errors.ts';
import type { Chart } from '../chart/load.ts';
import { copyTable, countSettings, isTable, type Table } from './table.ts';

/** Every subchart gets a copy of them. */
const MAX_GLOBALS = 1_000_000;

/** What a null does to the default beneath it. It is kept while it may still have a subchart's default to delete. */
type Nulls = 'delete' | 'keep';

/** The values with the defaults of a chart and its subcharts beneath them, and globals handed down. */
export function coalesce(chart: Chart, overrides: Table, nulls: Nulls): Table {
  const values = copyTable(overrides);
  fillChart(chart, values, nulls, [], { globals: 0 });
  return values;
}

/** Adds to `values` what only `defaults` has, at every depth. The two share maps afterwards. */
export function fillTable(values: Table, defaults: Table, nulls: Nulls): void {
  for (const [key, fallback] of defaults) {
    const value = values.get(key);
    if (value === undefined) values.set(key, fallback);
    else if (value === null && nulls === 'delete') values.delete(key);
    else if (isTable(value) && isTable(fallback)) fillTable(value, fallback, nulls);
  }
}

function fillChart(chart: Chart, values: Table, nulls: Nulls, prefix: string[], copied: { globals: number }): void {
  const defaults = copyTable(chart.values);
  for (const { metadata } of chart.subcharts) {
    const value = values.get(metadata.name);
    const fallback = defaults.get(metadata.name);
    if (!isTable(value) || !isTable(fallback)) continue;
    fillTable(value, fallback, 'keep');
    defaults.delete(metadata.name);
  }
  fillTable(values, defaults, nulls);

  for (const subchart of chart.subcharts) {
    const { name } = subchart.metadata;
    if (!values.has(name)) values.set(name, new Map());
    const own = values.get(name);
    if (!isTable(own)) {
      const error = new TemplateError('failed', `type mismatch on ${name}: a subchart's values must be a map`);
      error.field = [...prefix, name];
      throw error;
    }
    copied.globals += countSettings(values.get('global') ?? null);
    if (copied.globals > MAX_GLOBALS) {
      throw new TemplateError(
        'limit',
        `the subcharts together get more than the limit of ${MAX_GLOBALS / 1e6} million globals`,
      );
    }
    handDownGlobals(values, own);
    fillChart(subchart, own, nulls, [...prefix, name], copied);
  }
}

/** The parent's globals win, unless only one side is a map. */
function handDownGlobals(parent: Table, child: Table): void {
  const [inherited, own] = [parent, child].map((table) => (table.has('global') ? table.get('global') : new Map()));
  if (!isTable(inherited) || !isTable(own)) return;
  for (const [key, value] of inherited) {
    const present = own.get(key);
    if (present !== undefined && isTable(present) !== isTable(value)) continue;
    // Helm copies one level only, so a subchart's deeper globals show in its parent and its siblings too.
    const copy = isTable(value) ? new Map(value) : value;
    if (isTable(copy) && isTable(present)) fillTable(copy, present, 'keep');
    own.set(key, copy);
  }
  child.set('global', own);
}

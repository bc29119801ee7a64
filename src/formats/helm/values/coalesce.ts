import { TemplateError } from '../../../template/errors.ts';
import type { Chart } from '../chart/load.ts';
import type { Profile } from '../profile.ts';
import { copyTable, countSettings, isTable, type Table } from './table.ts';

/** Every subchart gets a copy of them. */
const MAX_GLOBALS = 1_000_000;

/** What a null does to the default beneath it. It is kept while it may still have a subchart's default to delete. */
type Nulls = 'delete' | 'keep';

interface Filling {
  nulls: Nulls;
  dropsNulls: boolean;
  /** How many have been copied so far. */
  globals: number;
}

/**
 * The values with the defaults of a chart and its subcharts beneath them, and globals handed down. The versions of Helm
 * differ only where nulls delete.
 */
export function coalesce(chart: Chart, overrides: Table, nulls: Nulls, profile?: Profile): Table {
  const values = copyTable(overrides);
  const dropsNulls = nulls === 'delete' && profile?.dropsDefaultNulls === true;
  fillChart(chart, values, [], { nulls, dropsNulls, globals: 0 });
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

function fillChart(chart: Chart, values: Table, prefix: string[], filling: Filling): void {
  const defaults = copyTable(chart.values);
  for (const { metadata } of chart.subcharts) {
    const value = values.get(metadata.name);
    const fallback = defaults.get(metadata.name);
    if (!isTable(value) || !isTable(fallback)) continue;
    fillTable(value, fallback, 'keep');
    defaults.delete(metadata.name);
  }
  if (filling.dropsNulls) {
    // At the top level, and only there, the user's null goes along with a null default.
    for (const [key, fallback] of defaults) if (fallback === null && values.get(key) === null) values.delete(key);
    dropNulls(defaults);
  }
  fillTable(values, defaults, filling.nulls);

  for (const subchart of chart.subcharts) {
    const { name } = subchart.metadata;
    if (!values.has(name)) values.set(name, new Map());
    const own = values.get(name);
    if (!isTable(own)) {
      const error = new TemplateError('failed', `type mismatch on ${name}: a subchart's values must be a map`);
      error.field = [...prefix, name];
      throw error;
    }
    filling.globals += countSettings(values.get('global') ?? null);
    if (filling.globals > MAX_GLOBALS) {
      throw new TemplateError(
        'limit',
        `the subcharts together get more than the limit of ${MAX_GLOBALS / 1e6} million globals`,
      );
    }
    handDownGlobals(values, own);
    fillChart(subchart, own, [...prefix, name], filling);
  }
}

function dropNulls(table: Table): void {
  for (const [key, value] of table) {
    if (value === null) table.delete(key);
    else if (isTable(value)) dropNulls(value);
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

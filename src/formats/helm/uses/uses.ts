import type { JsonObject } from '../../../data/json.ts';
import { getAt, type Path } from '../../../data/path.ts';
import { Budget } from '../../../template/budget.ts';
import { TemplateError } from '../../../template/errors.ts';
import { execSymbolically, type TemplateSet } from '../../../template/go/index.ts';
import { choice, dict, equals, FALSE, type Term, TRUE, UNKNOWN } from '../../../template/term.ts';
import type { Guard, Use } from '../../../template/use.ts';
import type { PlacedChart } from '../chart/dependencies.ts';
import { isHelper, templateFiles } from '../render/program.ts';
import { Printer } from './printer.ts';
import { LineReader } from './yaml-lines.ts';

/** A file that takes more is followed that far. Past the limit for the chart, the remaining files are left out. */
const STEPS_PER_FILE = 1_000_000;
const STEPS_PER_CHART = 8_000_000;

/** Everything that the templates of a chart and its subcharts may do with their values. `templates` is empty. */
export function findUses(charts: readonly PlacedChart[], defaults: JsonObject, templates: TemplateSet): Use[] {
  // Of two definitions the later wins, and a parent's replaces a subchart's.
  for (const { name, text } of charts.toReversed().flatMap(templateFiles))
    unlessFaulty(() => templates.parse(name, text));
  const trees = templates.trees();
  const uses: Use[] = [];
  const found = (use: Use): void => {
    if (use.path.length) uses.push(use.path.includes('global') ? asGlobal(use, charts, defaults) : use);
  };
  const reader = new LineReader(found, (path) => getAt(defaults, path));
  let spent = 0;
  for (const placed of charts) {
    const guard = guardOf(placed, charts);
    for (const { name } of templateFiles(placed)) {
      if (isHelper(name) || name.endsWith('NOTES.txt') || spent > STEPS_PER_CHART) continue;
      const budget = new Budget(STEPS_PER_FILE);
      unlessFaulty(() => {
        const output = execSymbolically(trees, name, scopeOf(placed, charts), budget);
        new Printer(reader, found, budget).printFile(output, guard);
      });
      spent += budget.spent;
    }
  }
  return uses;
}

/** The render reports a template that does not parse or does not end. */
function unlessFaulty(run: () => void): void {
  try {
    run();
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
  }
}

function subchartsOf(parent: PlacedChart, charts: readonly PlacedChart[]): PlacedChart[] {
  return charts.filter(({ chart }) => parent.chart.subcharts.includes(chart));
}

function scopeOf(placed: PlacedChart, charts: readonly PlacedChart[]): Term {
  const subcharts = subchartsOf(placed, charts).map((sub): [string, Term] => [
    sub.chart.metadata.name,
    scopeOf(sub, charts),
  ]);
  const others = ['Capabilities', 'Chart', 'Files', 'Release', 'Template'].map((key): [string, Term] => [key, UNKNOWN]);
  return dict([['Values', { kind: 'value', path: placed.prefix }], ['Subcharts', dict(subcharts)], ...others]);
}

/** A subchart's global is set in the top chart, unless only the subchart has a default for it. */
function asGlobal(use: Use, charts: readonly PlacedChart[], defaults: JsonObject): Use {
  const at = use.path.indexOf('global');
  const isOfChart = charts.some(({ prefix }) => prefix.length === at && prefix.every((key, i) => key === use.path[i]));
  return isOfChart && getAt(defaults, use.path) === undefined ? { ...use, path: use.path.slice(at) } : use;
}

/** The conditions and tags that switch on a chart and those above it. Of a chart's, the first boolean decides. */
function guardOf(placed: PlacedChart, charts: readonly PlacedChart[]): Guard | undefined {
  const parent = charts.find(({ chart }) => chart.subcharts.includes(placed.chart));
  if (!parent) return undefined;
  const decide = (rest: Term, path: Path): Term => {
    const value: Term = { kind: 'value', path };
    return choice(equals(value, TRUE), TRUE, choice(equals(value, FALSE), FALSE, rest));
  };
  const condition = placed.switches.slice(parent.switches.length).reduceRight(decide, TRUE);
  return { condition, holds: true, outer: guardOf(parent, charts) };
}

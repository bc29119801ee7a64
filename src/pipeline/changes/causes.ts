/** Finds the value behind a changed line: one that the line depends on, and that differs between the two sides. */
import { isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { type Deps, joinDeps, pathsOf } from '../../template/trace.ts';
import { namesValue, traceAt } from '../origins.ts';
import type { RenderedRun } from '../run.ts';
import type { Section } from '../sections.ts';

/** Enough for a configuration file inside a ConfigMap. */
const MAX_BLOCK_LINES = 1000;

/** A line of a section's text. */
export interface Spot {
  section: Section;
  line: number;
  /** Whether the lines that are indented below it count too. */
  withBlock: boolean;
}

/** The values of the old side, and what its user had set among them. */
export interface OldValues {
  values: JsonObject;
  overrides?: JsonObject;
}

const LINES = new WeakMap<Section['parsed'], string[]>();

function lastLineOf({ section: { parsed }, line, withBlock }: Spot): number {
  const lines = LINES.get(parsed) ?? parsed.text.split('\n');
  LINES.set(parsed, lines);
  const depthAt = (at: number): number => lines[at - 1]?.search(/[^ -]/) ?? 0;
  // A multi-line text is located by its first line, so lines of the same depth belong to it.
  const isText = /[|>][-+\d]*\s*$/.test(lines[line - 2] ?? '');
  const isInside = (at: number): boolean => depthAt(at) < 0 || depthAt(at) >= depthAt(line) + (isText ? 0 : 1);
  let last = line;
  while (withBlock && last < Math.min(lines.length, line + MAX_BLOCK_LINES) && isInside(last + 1)) last++;
  return last;
}

/** The values that are printed there, and those that decide whether it is printed, the innermost condition first. */
function dependenciesOf(spots: readonly Spot[]): [printed: Path[], deciding: Path[]] {
  let [printed, deciding]: Deps[] = [];
  for (const spot of spots) {
    for (let line = spot.line, last = lastLineOf(spot); line <= last; line++) {
      const trace = traceAt(spot.section, line);
      printed = joinDeps(printed, trace?.data);
      deciding = joinDeps(deciding, trace?.control);
    }
  }
  return [pathsOf(printed).filter(namesValue), pathsOf(deciding).reverse().filter(namesValue)];
}

/** The first place within two unequal values at which they differ. A list is one value. */
function firstDifference(path: Path, old: Json | undefined, now: Json | undefined): Path {
  if (!isObject(old) || !isObject(now)) return path;
  const key = Object.keys({ ...now, ...old }).find((name) => !jsonEqual(getAt(old, [name]), getAt(now, [name])));
  return key === undefined ? path : firstDifference([...path, key], getAt(old, [key]), getAt(now, [key]));
}

/**
 * Undefined where the templates made the change by themselves. Where the old values are not known, an override that
 * the lines depend on is taken for the cause.
 */
export function findCause(spots: readonly Spot[], run: RenderedRun, old: OldValues | undefined): Path | undefined {
  const isOverridden = (path: Path): boolean =>
    (getAt(run.overrides, path) ?? getAt(old?.overrides, path)) !== undefined;
  const [printed = [], deciding = []] = dependenciesOf(spots).map((paths) =>
    paths.filter((path) => run.loaded.fields.pathSet.overlaps(path)),
  );
  if (!old) {
    const overridden = [...printed, ...deciding].filter(isOverridden);
    return overridden.find((path) => !isObject(getAt(run.values, path))) ?? overridden[0];
  }
  const differing = (paths: Path[]): Path[] =>
    paths
      .filter((path) => !jsonEqual(getAt(old.values, path), getAt(run.values, path)))
      .map((path) => firstDifference(path, getAt(old.values, path), getAt(run.values, path)));
  const [shown, all] = [differing(printed), differing([...printed, ...deciding])];
  // A default that only one version of the addon has explains a line only by being printed on it.
  const isInBoth = (path: Path): boolean =>
    [old.values, run.values].every((values) => getAt(values, path) !== undefined);
  return all.find(isOverridden) ?? all.find(isInBoth) ?? shown.find((path) => getAt(run.values, path));
}

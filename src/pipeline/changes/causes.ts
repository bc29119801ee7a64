/** Finds the value behind a changed line: one that the line depends on, and that differs between the two sides. */
import { isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt, type Path, startsWith } from '../../data/path.ts';
import { leavesOf } from '../../data/path-set.ts';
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

/** The fields that are printed there, and those that decide whether it is printed, the innermost condition first. */
export function dependenciesOf(spots: readonly Spot[], run: RenderedRun): [printed: Path[], deciding: Path[]] {
  let [printed, deciding]: Deps[] = [];
  for (const spot of spots) {
    for (let line = spot.line, last = lastLineOf(spot); line <= last; line++) {
      const trace = traceAt(spot.section, line);
      printed = joinDeps(printed, trace?.data);
      deciding = joinDeps(deciding, trace?.control);
    }
  }
  const isField = (path: Path): boolean => namesValue(path) && run.loaded.fields.pathSet.overlaps(path);
  return [pathsOf(printed).filter(isField), pathsOf(deciding).reverse().filter(isField)];
}

/** The places within two values at which they differ. A list is one value. */
function differingWithin(path: Path, old: Json | undefined, now: Json | undefined): Path[] {
  if (jsonEqual(old, now)) return [];
  if (!isObject(old) || !isObject(now)) return [path];
  return Object.keys({ ...now, ...old }).flatMap((key) =>
    differingWithin([...path, key], getAt(old, [key]), getAt(now, [key])),
  );
}

/** What a place of an object holds on each side. Both are absent for an object that comes or goes. */
export interface Effect {
  before?: Json;
  after?: Json;
}

/**
 * Whether a value's change visibly explains an effect: the output gains a text of the new value, loses a text of the
 * old one, or appears or disappears as the value is switched on or off.
 */
function explains(old: Json | undefined, now: Json | undefined, { before, after }: Effect): boolean {
  const [from = '', to = ''] = [before, after].map((side) => JSON.stringify(side));
  const isOnlyIn = (value: Json | undefined, text: string, other: string): boolean =>
    leavesOf([value ?? null], 'list-items')
      .map((leaf) => (typeof leaf.value === 'object' ? '' : JSON.stringify(String(leaf.value)).slice(1, -1)))
      .some((leaf) => leaf && text.includes(leaf) && !other.includes(leaf));
  const isOn = (value: Json): boolean =>
    Boolean(value && typeof value === 'object' ? Object.keys(value).length : value);
  const isSwitched = old !== undefined && now !== undefined && isOn(old) !== isOn(now);
  return isOnlyIn(now, to, from) || isOnlyIn(old, from, to) || (isSwitched && !(from && to));
}

/**
 * The value that causes a change at these lines. Undefined if only the templates changed. Without `old`, an override
 * that the lines depend on is taken for the cause. `around` is the `kind` line of an object that two versions of an
 * addon both print: the conditions around the whole object are then ruled out, since they affect every line alike.
 */
export function findCause(
  spots: readonly Spot[],
  run: RenderedRun,
  old: OldValues | undefined,
  effect: Effect,
  around?: Spot,
): Path | undefined {
  const isOverridden = (path: Path): boolean =>
    (getAt(run.overrides, path) ?? getAt(old?.overrides, path)) !== undefined;
  const [printed, deciding] = dependenciesOf(spots, run);
  const outer = around ? dependenciesOf([around], run)[1] : [];
  const paths = [...printed, ...deciding.filter((path) => !outer.some((other) => startsWith(other, path)))];
  if (!old) {
    const overridden = paths.filter(isOverridden);
    return overridden.find((path) => !isObject(getAt(run.values, path))) ?? overridden[0];
  }
  const sides = (path: Path): [Json | undefined, Json | undefined] => [
    getAt(old.values, path),
    getAt(run.values, path),
  ];
  const differing = paths.flatMap((path) => differingWithin(path, ...sides(path)));
  const evident = differing.filter((path) => explains(...sides(path), effect));
  // Between two versions the templates differ too, so a default that differs is a cause only where it shows.
  return evident.find(isOverridden) ?? differing.find(isOverridden) ?? evident[0];
}

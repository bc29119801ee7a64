import { diffArrays } from 'diff';
import { getKey, isObject, type Json, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { asList } from './defaults.ts';
import { byMergeKey } from './merge.ts';
import { itemShape, type Shape, shapeAt } from './shape.ts';

/** The key of a map, or the item of a list with its merge key where it has one. */
export type Step = string | { index: number; key?: [name: string, value: Json] };

/** One place at which two stored objects differ. */
export interface Edit {
  steps: Step[];
  before: Json | undefined;
  after: Json | undefined;
}

/** Lists that differ in more items than this are compared position by position. */
const MAX_EDIT_LENGTH = 200;

/** A struct that comes or goes is one edit, unless `toLeaves` asks for one for each of its values. */
export function findEdits(before: Json, after: Json, root: Shape, toLeaves = false): Edit[] {
  const edits: Edit[] = [];

  function visit(steps: Step[], a: Json | undefined, b: Json | undefined, shape: Shape): void {
    if (jsonEqual(a, b)) return;
    const [left, right] = [a ?? emptyLike(b), b ?? emptyLike(a)];
    if (isObject(left) && isObject(right)) {
      const keys = [...new Set([...Object.keys(right), ...Object.keys(left)])];
      const isOpened =
        (a && b) || toLeaves || keys.length === 1 || shape.type.startsWith('{}') || steps.at(-1) === 'metadata';
      if (keys.length && isOpened) {
        for (const key of keys) visit([...steps, key], getKey(a, key), getKey(b, key), shapeAt(shape, key));
        return;
      }
    } else if (Array.isArray(left) && Array.isArray(right) && left.length + right.length > 0) {
      const key = shape.rule?.key;
      if (key) visitKeyed(steps, left, right, key, itemShape(shape));
      else visitList(steps, left, right, itemShape(shape));
      return;
    }
    edits.push({ steps, before: a, after: b });
  }

  function visitItem(steps: Step[], a: Json | undefined, b: Json | undefined, shape: Shape): void {
    if (a === undefined || b === undefined) edits.push({ steps, before: a, after: b });
    else visit(steps, a, b, shape);
  }

  function visitKeyed(steps: Step[], a: Json[], b: Json[], key: string, shape: Shape): void {
    const [old, now] = [byMergeKey(a, key), byMergeKey(b, key)];
    const step = (item: Json, index: number): Step[] => [...steps, { index, key: [key, getKey(item, key) ?? null] }];
    for (const [index, [name, item]] of [...now].entries()) visitItem(step(item, index), old.get(name), item, shape);
    for (const [index, [name, item]] of [...old].entries()) {
      if (!now.has(name)) visitItem(step(item, index), item, undefined, shape);
    }
    const order = (items: Map<string, Json>, others: Map<string, Json>): Json[] =>
      [...items].filter(([name]) => others.has(name)).map(([, item]) => getKey(item, key) ?? null);
    const [was, is] = [order(old, now), order(now, old)];
    if (!jsonEqual(was, is)) edits.push({ steps, before: was, after: is });
  }

  function visitList(steps: Step[], a: Json[], b: Json[], shape: Shape): void {
    const runs = diffArrays(a, b, { comparator: jsonEqual, maxEditLength: MAX_EDIT_LENGTH });
    let [removed, added, index]: [Json[], Json[], number] = runs ? [[], [], 0] : [a, b, 0];
    // Items that take the place of others count as changes to those.
    const flush = (): void => {
      for (const [at, old, now] of pairItems(removed, added))
        visitItem([...steps, { index: index + at }], old, now, shape);
      index += added.length;
      [removed, added] = [[], []];
    };
    for (const run of runs ?? []) {
      if (run.removed) removed = run.value;
      else if (run.added) added = run.value;
      else {
        flush();
        index += run.count;
      }
    }
    flush();
  }

  visit([], before, after, root);
  return edits;
}

/** The name of a command-line flag such as `--port=80`, whatever its case. */
function flagOf(item: Json): string | undefined {
  return typeof item === 'string' ? /^--?[^=\s]+/.exec(item)?.[0].toLowerCase() : undefined;
}

/** Each item that goes with the one that takes its place, and its index: by position, or by name among several flags. */
function pairItems(removed: Json[], added: Json[]): [at: number, old: Json | undefined, now: Json | undefined][] {
  const length = Math.max(removed.length, added.length);
  if (length < 2 || length > MAX_EDIT_LENGTH || ![...removed, ...added].every(flagOf)) {
    return Array.from({ length }, (_, at) => [at, removed[at], added[at]]);
  }
  const left = new Map(removed.entries());
  const pairs = added.map((now, at): [number, Json | undefined, Json] => {
    const [from = -1, old] = [...left].find(([, item]) => item !== now && flagOf(item) === flagOf(now)) ?? [];
    left.delete(from);
    return [at, old, now];
  });
  return [...pairs, ...[...left].map(([at, old]): [number, Json, undefined] => [at, old, undefined])];
}

function emptyLike(value: Json | undefined): Json | undefined {
  return Array.isArray(value) ? [] : isObject(value) ? {} : undefined;
}

/** As the server names a field in its messages, with the merge key in place of an index. */
export function formatSteps(steps: readonly Step[]): string {
  const format = (step: Step): string => {
    if (typeof step !== 'string') return `[${step.key?.[1] ?? step.index}]`;
    return /^[-$\w]+$/.test(step) ? `.${step}` : `[${step}]`;
  };
  return steps.map(format).join('').replace(/^\./, '');
}

/** The steps as a pattern matches them: `spec.containers.*.image`. */
export function patternOf(steps: readonly Step[]): string {
  return steps.map((step) => (typeof step === 'string' ? step : '*')).join('.');
}

/** The same place in a manifest, whose lists may lack items that the stored object has. */
export function pathIn(object: Json, steps: readonly Step[]): Path {
  const path: (string | number)[] = [];
  for (const step of steps) {
    if (typeof step === 'string') path.push(step);
    else if (!step.key) path.push(step.index);
    else {
      const [name, value] = step.key;
      const index = asList(getAt(object, path)).findIndex((item) => getKey(item, name) === value);
      if (index < 0) break;
      path.push(index);
    }
  }
  return path;
}

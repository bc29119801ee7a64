import { unlessBadInput } from '../../data/input-error.ts';
import { isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { formatValues, setValue } from '../../data/yaml/edit.ts';
import { lineEnd, slotsOf } from '../../data/yaml/text/layout.ts';
import { membersAlong } from '../../data/yaml/text/members.ts';
import { splice } from '../../data/yaml/text/splice.ts';
import { writeInline } from '../../data/yaml/text/write.ts';
import { readValues, toJson, valuesRoot } from '../../data/yaml/values.ts';
import type { ProjectSpec } from '../project.ts';
import { parseSpec } from './read.ts';

const HEADING = '# An Addonsmith project. Open this folder in Addonsmith, or run "addonsmith check ." in it.\n';

/** The text of `addonsmith.yaml` for a spec. Of an existing text that is valid, only what changed is touched. */
export function writeSpec(existing: string | undefined, spec: ProjectSpec): string {
  const wanted = toData(spec);
  const old = existing === undefined ? undefined : unlessBadInput(() => toData(parseSpec(existing)));
  if (existing === undefined || !old) return HEADING + formatValues(wanted, 'go');
  let text = existing;
  // Changing an anchored value also changes its aliases. The second pass restores those that were to stay.
  for (let pass = 0; pass < 2; pass++) text = change(text, [], pass ? readValues(text, 'go') : old, wanted);
  for (const key of ['addons', 'environments']) text = reorder(text, key, Object.keys(wanted[key] ?? {}));
  return text;
}

/** The spec as JSON data, without the keys that are undefined. */
function toData(spec: ProjectSpec): JsonObject {
  return JSON.parse(JSON.stringify(spec));
}

function change(text: string, path: Path, old: Json | undefined, wanted: Json): string {
  // An environment may be written as a bare name.
  if (jsonEqual(old, wanted) || (old === null && jsonEqual({}, wanted))) return text;
  if (!isObject(old) || !isObject(wanted)) return setValue(text, path, wanted, 'go');
  const [from, ...moreGone] = Object.keys(old).filter((key) => !Object.hasOwn(wanted, key));
  const [to, ...moreAdded] = Object.keys(wanted).filter((key) => !Object.hasOwn(old, key));
  // An addon or an environment that was renamed keeps its place and its comments.
  if (
    path.length === 1 &&
    from &&
    to &&
    !moreGone.length &&
    !moreAdded.length &&
    isSameButForPaths(old[from], wanted[to])
  ) {
    const root = valuesRoot(text);
    const key = root && membersAlong(root, [...path, from], 'go')[1]?.key;
    const { [from]: value = null, ...rest } = old;
    if (key) return change(splice(text, key.start, key.end, writeInline(to)), path, { ...rest, [to]: value }, wanted);
  }
  let changed = text;
  for (const [key, value] of Object.entries(wanted)) {
    changed = change(changed, [...path, key], getAt(old, [key]), value);
  }
  for (const gone of Object.keys(old).filter((key) => !Object.hasOwn(wanted, key))) {
    const { [gone]: _, ...rest } = getAt(readValues(changed, 'go'), path) as JsonObject;
    changed = setValue(changed, path, rest, 'go');
  }
  return changed;
}

/** Renaming an environment also renames the values files and patches that bear its name. */
function isSameButForPaths(a: Json | undefined, b: Json | undefined): boolean {
  const withoutPaths = (entry: Json | undefined): Json =>
    JSON.parse(JSON.stringify(entry ?? null), (key, value: Json) => {
      if (key === 'values' && Array.isArray(value)) return value.map((layer) => (isObject(layer) ? layer : ''));
      return key === 'path' ? '' : value;
    });
  return jsonEqual(withoutPaths(a), withoutPaths(b));
}

/** Puts the entries of a top-level map into an order. What stands between them stays where it is. */
function reorder(text: string, key: string, order: string[]): string {
  const root = valuesRoot(text);
  const map = root && membersAlong(root, [key], 'go')[0]?.value;
  if (map?.kind !== 'map' || jsonEqual(Object.keys(toJson(map, 'go') as JsonObject), order)) return text;
  const entries = slotsOf(text, map).map(({ start, end }, index) => ({
    start,
    end: map.flow ? end : lineEnd(text, end),
    rank: order.indexOf(String(toJson(map.entries[index]?.key ?? map, 'go'))),
  }));
  const sorted = entries.toSorted((a, b) => a.rank - b.rank).map(({ start, end }) => text.slice(start, end));
  const moved = entries.reduceRight(
    (rest, { start, end }, index) => splice(rest, start, end, sorted[index] ?? ''),
    text,
  );
  // An alias cannot move before its anchor.
  const values = readValues(text, 'go');
  if (
    jsonEqual(
      unlessBadInput(() => readValues(moved, 'go')),
      values,
    )
  )
    return moved;
  const ordered = Object.fromEntries(order.map((name) => [name, getAt(values, [key, name]) ?? null]));
  return formatValues({ ...values, [key]: ordered }, 'go');
}

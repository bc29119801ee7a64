import { getKey, isObject, type Json, type JsonObject, jsonEqual, setKey } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { withValue } from '../../data/update.ts';
import { setValue, unsetValue } from '../../data/yaml/edit.ts';
import { readValues } from '../../data/yaml/values.ts';
import { mergeValues } from '../../formats/traits.ts';
import type { AddonDescription } from '../../sources/describe.ts';

/** How an addon's tool combines overrides with defaults. A control shows and edits the combined value. */
export type Combining = Pick<AddonDescription, 'defaults' | 'dialect'> & Pick<AddonDescription['traits'], 'merge'>;

export function combinedValue({ defaults, merge }: Combining, overrides: JsonObject, path: Path): Json | undefined {
  const override = getAt(overrides, path);
  if (merge === 'top-level') return getAt(overrides, path.slice(0, 1)) === undefined ? getAt(defaults, path) : override;
  if (replacedParent(overrides, path)) return undefined;
  return override === undefined ? getAt(defaults, path) : mergeDeep(getAt(defaults, path), override);
}

/** The parent, if there is one, whose default map an override of another form has replaced. */
function replacedParent(overrides: JsonObject, path: Path): Path | undefined {
  const depth = path.findIndex((step, index) => {
    const parent = getAt(overrides, path.slice(0, index));
    return parent !== undefined && !(typeof step === 'number' ? Array.isArray(parent) : isObject(parent));
  });
  return depth === -1 ? undefined : path.slice(0, depth);
}

/** The parent, if there is one, whose default a `null` has deleted whole. */
function nulledParent(overrides: JsonObject, path: Path): Path | undefined {
  const parent = replacedParent(overrides, path);
  return parent && getAt(overrides, parent) === null ? parent : undefined;
}

/** A map without some of its keys. Anything else stays as it is. */
export function withoutKeys(value: Json | undefined, keys: string[]): Json | undefined {
  return keys.length && isObject(value)
    ? Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key)))
    : value;
}

/** `claimed` are keys of the map at `path` that belong to other fields. */
export function isChanged(combining: Combining, overrides: JsonObject, path: Path, claimed: string[] = []): boolean {
  if (getKey(overrides, String(path[0])) === undefined) return false;
  const value = withoutKeys(combinedValue(combining, overrides, path), claimed);
  const initial = withoutKeys(getAt(combining.defaults, path), claimed);
  return !jsonEqual(value, initial) && !(claimed.length && initial === undefined && jsonEqual(value, {}));
}

/** Completes a map's rows with the present values of its `claimed` keys. Undefined `rows` stand for the defaults. */
export function withClaimedKeys(
  combining: Combining,
  text: string,
  path: Path,
  rows: Json | undefined,
  claimed: string[],
): Json | undefined {
  const present = claimed.length ? combinedValue(combining, readValues(text, combining.dialect), path) : undefined;
  if (!isObject(present)) return rows;
  const own = rows === undefined ? withoutKeys(getAt(combining.defaults, path) ?? {}, claimed) : rows;
  const kept = Object.entries(present).filter(([key]) => claimed.includes(key));
  return isObject(own) ? { ...Object.fromEntries(kept), ...own } : own;
}

/** Edits the overrides text so that the path gets this value, changing as little as possible. */
export function writeValue(combining: Combining, text: string, path: Path, value: Json): string {
  const { defaults, merge, dialect } = combining;
  const overrides = readValues(text, dialect);
  if (merge === 'deep') {
    // Below a deleted parent, the other defaults must stay deleted.
    const place = nulledParent(overrides, path) ?? path;
    const wanted = withValue(undefined, path.slice(place.length), value);
    return setValue(text, place, difference(getAt(defaults, place), wanted, getAt(overrides, place)), dialect);
  }
  // The tool replaces whole variables, so a change inside one must bring the rest of it along.
  const variable = path.slice(0, 1);
  const rest = path.length > 1 && getAt(overrides, variable) === undefined ? getAt(defaults, variable) : undefined;
  return setValue(isObject(rest) ? setValue(text, variable, rest, dialect) : text, path, value, dialect);
}

/** The overrides text under which the path has its default again. */
export function resetValue(combining: Combining, text: string, path: Path): string {
  const { defaults, merge, dialect } = combining;
  const variable = path.slice(0, 1);
  const overrides = readValues(text, dialect);
  const initial = getAt(defaults, path);
  if (getAt(overrides, variable) === undefined) return text;
  if (merge === 'deep' && initial !== undefined && nulledParent(overrides, path))
    return writeValue(combining, text, path, initial);
  const replaced = replacedParent(overrides, path);
  if (replaced && getAt(overrides, replaced) !== null) return resetValue(combining, text, replaced);
  if (merge === 'deep' || path.length === 1) return unsetValue(text, path, dialect);
  const reset = initial === undefined ? unsetValue(text, path, dialect) : setValue(text, path, initial, dialect);
  const asDefault = jsonEqual(getAt(readValues(reset, dialect), variable), getAt(defaults, variable));
  return asDefault ? unsetValue(reset, variable, dialect) : reset;
}

function mergeDeep(initial: Json | undefined, override: Json): Json {
  return isObject(initial) && isObject(override)
    ? mergeValues(initial, override, { merge: 'deep', nullDeletes: true })
    : override;
}

/** The override that `mergeDeep` turns into `value`. Keys that are already written stay, even if they equal the default. */
function difference(initial: Json | undefined, value: Json, written: Json | undefined): Json {
  if (!isObject(initial) || !isObject(value)) return value;
  const override: JsonObject = {};
  for (const key of Object.keys(initial)) if (!Object.hasOwn(value, key)) setKey(override, key, null);
  for (const [key, item] of Object.entries(value)) {
    if (getKey(written, key) === undefined && jsonEqual(item, getKey(initial, key))) continue;
    setKey(override, key, difference(getKey(initial, key), item, getKey(written, key)));
  }
  return override;
}

import { isObject, type Json, type JsonObject, setKey } from './json.ts';
import { getAt, type Path } from './path.ts';

/**
 * A copy with one value set. Parents that are missing or of the wrong type are created, and gaps in a list become null.
 */
export function withValue(root: Json | undefined, path: Path, value: Json): Json {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  const child = withValue(getAt(root, [step]), rest, value);
  if (typeof step === 'number') {
    const items = Array.isArray(root) ? root : [];
    return Array.from({ length: Math.max(items.length, step + 1) }, (_, at) =>
      at === step ? child : (items[at] ?? null),
    );
  }
  const object: JsonObject = isObject(root) ? { ...root } : {};
  setKey(object, step, child);
  return object;
}

/** A copy without one value, which must be there. Later items of a list move up. */
export function withoutValue(root: Json, path: Path): Json {
  const parent = getAt(root, path.slice(0, -1));
  const step = path.at(-1);
  const rest = Array.isArray(parent)
    ? parent.filter((_, index) => index !== step)
    : Object.fromEntries(Object.entries(parent as JsonObject).filter(([key]) => key !== step));
  return withValue(root, path.slice(0, -1), rest);
}

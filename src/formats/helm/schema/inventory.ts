import { isObject, type Json } from '../../../data/json.ts';
import { once } from '../once.ts';

/** What a validator needs to know of the values as a whole. Each part is worked out when first asked for. */
export interface Inventory {
  /** Every key, at any depth. */
  keys(): readonly string[];
  /** Every list that holds an item twice. */
  listsWithRepeats(): Json[];
}

export function inventoryOf(values: Json): Inventory {
  const keys = once(() => [...new Set(descendants(values).filter(isObject).flatMap(Object.keys))]);
  const listsWithRepeats = once(() => {
    const lists = descendants(values).filter((value) => Array.isArray(value) && hasRepeats(value));
    return [...new Map(lists.map((list) => [canonical(list), list])).values()];
  });
  return { keys, listsWithRepeats };
}

function descendants(value: Json, found: Json[] = []): Json[] {
  if (typeof value !== 'object' || value === null) return found;
  found.push(value);
  for (const member of Object.values(value)) descendants(member, found);
  return found;
}

function hasRepeats(list: Json[]): boolean {
  return list.length > 1 && new Set(list.map(canonical)).size < list.length;
}

/** A text that is the same for equal values, whatever the order of their keys. */
function canonical(value: Json): string {
  return JSON.stringify(value, (_key, member: Json) =>
    isObject(member) ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1))) : member,
  );
}

import { getKey, isObject, type Json } from '../../data/json.ts';
import { judgeRules } from '../api/cel/rules.ts';
import { childSchema } from '../api/custom-resource.ts';
import { asList } from './defaults.ts';
import type { Step } from './edits.ts';
import type { Refusal } from './refusals.ts';

/**
 * The rules of a CRD that compare a value with `oldSelf`, and are not known to hold. The server runs them wherever it can tell
 * which old value a new one replaces: under a key, and in a list with `x-kubernetes-list-map-keys`.
 */
export function brokenTransitions(
  old: Json | undefined,
  next: Json,
  schema: Json | undefined,
  steps: Step[] = [],
): (Refusal & { isUnchecked: boolean })[] {
  if (!isObject(schema) || next === null) return [];
  const edit = { steps, before: old, after: next };
  const own = judgeRules(next, schema, { old }).map(({ message, isUnchecked }) => ({
    edit,
    reason: message,
    isUnchecked,
  }));
  if (isObject(next)) {
    const inner = Object.entries(next).flatMap(([key, item]) =>
      brokenTransitions(getKey(old, key), item, childSchema(schema, key), [...steps, key]),
    );
    return [...own, ...inner];
  }
  if (schema['x-kubernetes-list-type'] !== 'map') return own;
  const keys = asList(schema['x-kubernetes-list-map-keys']).map(String);
  const identify = (item: Json): string => JSON.stringify(keys.map((key) => getKey(item, key)));
  const oldItems = new Map(asList(old).map((item) => [identify(item), item]));
  const inner = asList(next).flatMap((item, index) =>
    brokenTransitions(oldItems.get(identify(item)), item, schema.items, [...steps, { index }]),
  );
  return [...own, ...inner];
}

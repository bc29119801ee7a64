import generated from './merge-keys.generated.json';

/** How a strategic merge patch treats a field. Without a rule, maps are merged and lists are replaced. */
export interface MergeRule {
  /** The items of this list are merged, by `key` or, where there is none, as a set of single values. */
  merges: boolean;
  key: string | undefined;
  /** This map, or each item of this list, holds alternatives: an apply drops the keys that it does not name. */
  retainsKeys: boolean;
  /** This map is replaced whole. */
  replaces: boolean;
}

/** ObjectMeta is declared outside kubernetes/api, which the generated file is made from. */
const TAGS: Record<string, { strategy: string; key?: string }> = {
  ...generated,
  'ObjectMeta.finalizers': { strategy: 'merge' },
  'ObjectMeta.ownerReferences': { strategy: 'merge', key: 'uid' },
};

const RULES = new Map(
  Object.entries(TAGS).map(([field, { strategy, key }]): [string, MergeRule] => [
    field,
    {
      merges: strategy.includes('merge'),
      key,
      retainsKeys: strategy.includes('retainKeys'),
      replaces: strategy === 'replace',
    },
  ]),
);

/** `field` is the `id` of a field of the API table, such as `PodSpec.containers`. */
export function mergeRuleOf(field: string): MergeRule | undefined {
  return RULES.get(field);
}

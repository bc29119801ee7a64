import { getKey, isObject, type JsonObject, setKey } from '../data/json.ts';

/** How a format behaves, as plain data. Code outside `formats` asks for a trait, and never for the format's id. */
export interface Traits {
  /** How a later layer combines with an earlier one: map by map, or by replacing whole variables. */
  readonly merge: 'deep' | 'top-level';
  /** Whether a null deletes the default beneath it. Otherwise it is a value like any other. */
  readonly nullDeletes: boolean;
  /** False for plain manifests, whose files are their output. */
  readonly takesValues: boolean;
  /** Whether values are variables, which may hold expressions that refer to each other. */
  readonly hasVariables: boolean;
  /** Whether a file that is no manifest counts as a result. A chart's notes do not. */
  readonly printsText: boolean;
  /** Whether templates see the cluster's API versions, so that `AddonSettings.apiVersions` applies. */
  readonly takesApiVersions: boolean;
  /** Whether `AddonSettings.helm` applies. */
  readonly takesHelmVersion?: boolean;
  /** Whether the tool decides the namespace of each object, whatever the user asks for. */
  readonly fixesNamespaces: boolean;
  /** What the tool reads values from, besides values files. */
  readonly imports?: 'inventory' | 'cluster-manifest';
  /** The source of a regular expression whose first group is the dotted path of a value in a template's action. */
  readonly valueReference?: string;
}

export type MergeTraits = Pick<Traits, 'merge' | 'nullDeletes'>;

/** `over` on top of `base`, as a format with these traits combines them. Neither is changed. */
export function mergeValues(base: JsonObject, over: JsonObject, traits: MergeTraits): JsonObject {
  const merged = { ...base };
  for (const [key, value] of Object.entries(over)) {
    const below = getKey(base, key);
    const goesDeeper = traits.merge === 'deep' && isObject(below) && isObject(value);
    if (value === null && below !== undefined && traits.nullDeletes) delete merged[key];
    else setKey(merged, key, goesDeeper ? mergeValues(below, value, traits) : value);
  }
  return merged;
}

import type { Json, JsonObject } from '../../../data/json.ts';
import { getAt } from '../../../data/path.ts';
import { importValue, type Run, type Value } from '../../../template/go/index.ts';
import type { Release } from './scopes.ts';

/** The arguments of `lookup`. An empty namespace stands for all, and an empty name asks for a list. */
export interface Query {
  apiVersion: string;
  kind: string;
  namespace: string;
  name: string;
}

/** What `lookup` finds in the release's cluster: an object, a list of them, or an empty map. */
export function lookUp(run: Run, { apiVersion, kind, namespace, name }: Query, release: Release): Value {
  const all = release.cluster?.list(apiVersion, kind, release) ?? [];
  run.budget.spend(all.length);
  const field = (object: JsonObject, key: string): Json | undefined => getAt(object, ['metadata', key]);
  // An object of the whole cluster is found whatever namespace is asked for.
  const isIn = (object: JsonObject): boolean => (field(object, 'namespace') ?? namespace) === namespace;
  const found = name
    ? (all.find((object) => isIn(object) && field(object, 'name') === name) ?? {})
    : { apiVersion, kind: `${kind}List`, metadata: {}, items: all.filter((object) => !namespace || isIn(object)) };
  const text = JSON.stringify(found);
  run.budget.spend(text.length);
  // Helm's client decodes whole numbers as integers.
  return importValue(JSON.parse(text, (_key, value) => (Number.isInteger(value) ? BigInt(value) : value))).value;
}

import { getKey, type Json } from '../../data/json.ts';
import { findKind, inSpan } from '../api/table.ts';
import { type Shape, shapeAt } from '../change/shape.ts';

/**
 * kustomize carries the API of this minor version. It merges no list of a later kind or field, nor of a custom resource:
 * a patch replaces those whole.
 */
const KUSTOMIZE_MINOR = 21;

/** Where the API names a second key for the items of a list, kustomize uses both. */
const SECOND_KEYS = new Map([
  ['Container.ports', 'protocol'],
  ['ServiceSpec.ports', 'protocol'],
  ['PodSpec.topologySpreadConstraints', 'whenUnsatisfiable'],
]);

/** What kustomize knows of an object, which may be one within another. */
export function knownShape(object: Json | undefined): Shape | undefined {
  const entry = findKind(String(getKey(object, 'apiVersion')), String(getKey(object, 'kind')));
  return entry?.type && inSpan(entry, KUSTOMIZE_MINOR) ? { type: entry.type } : undefined;
}

export function knownField(shape: Shape | undefined, key: string): Shape | undefined {
  const inner = shape && shapeAt(shape, key);
  return inner && inner.type !== 'any' && (inner.field?.since ?? 0) <= KUSTOMIZE_MINOR ? inner : undefined;
}

/** The keys that tell the items of a list apart. None for a set of single values; undefined for a list that is replaced. */
export function mergeKeysOf(shape: Shape | undefined): string[] | undefined {
  if (!shape?.rule?.merges) return undefined;
  return [shape.rule.key, SECOND_KEYS.get(shape.field?.id ?? '')].filter((key) => key !== undefined);
}

/** An object of any kind that kustomize does not know counts as namespaced. */
export function isKnownClusterScoped(apiVersion: string, kind: string): boolean {
  const entry = findKind(apiVersion, kind);
  return entry !== undefined && !entry.namespaced && inSpan(entry, KUSTOMIZE_MINOR);
}

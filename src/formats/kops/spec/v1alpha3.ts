/** A v1alpha3 manifest is laid out like kOps's Go types, so the type table tells where v1alpha2 has each value. */
import { isObject, type Json, type JsonObject } from '../../../data/json.ts';
import { getAt } from '../../../data/path.ts';
import { withValue } from '../../../data/update.ts';
import { pathOf } from '../cluster.ts';
import { CLUSTER_SPEC, fieldsOf, type Key, type Slot, structName } from './layout.ts';

export function toV1alpha2(manifest: JsonObject): JsonObject {
  const { kind, spec } = manifest;
  if (!isObject(spec)) return manifest;
  if (kind === 'Cluster') return { ...manifest, ...assemble(relocate(spec, CLUSTER_SPEC)) };
  const volume = Object.entries(isObject(spec.rootVolume) ? spec.rootVolume : {});
  const flat = { ...spec, ...Object.fromEntries(volume.map(([name, value]) => [`rootVolume${name}`, value])) };
  return { ...manifest, spec: convert(flat, 'InstanceGroupSpec') };
}

/**
 * Lists a section's values under their v1alpha2 keys, each section before its content. A written key is matched,
 * ignoring case, to a field's Go name or to its v1alpha2 key.
 */
function relocate(section: JsonObject, holder: Slot): [Key, Json][] {
  const written = new Map(Object.entries(section).map(([name, value]) => [name.toLowerCase(), value]));
  return [...fieldsOf(holder)].flatMap(([name, slot]): [Key, Json][] => {
    const byName = written.get(name.toLowerCase());
    const value = byName ?? written.get(pathOf(slot.key).at(-1)?.toLowerCase() ?? '');
    if (value === undefined || value === null) return [];
    if (!structName(slot.type) || !isObject(value)) {
      return [[slot.key, slot.negated && typeof byName === 'boolean' ? !byName : convert(value, slot.type)]];
    }
    return [slot.cloud ? ['spec.cloudProvider', slot.cloud] : [slot.key, {}], ...relocate(value, slot)];
  });
}

function convert(value: Json, type: string): Json {
  if (Array.isArray(value)) return value.map((item) => convert(item, type.replace(/^\[\]/, '')));
  return isObject(value) && structName(type) ? assemble(relocate(value, { key: '', type })) : value;
}

/**
 * Builds the object from the last entry to the first, so that an empty section is written only if none of its content
 * has created it already.
 */
function assemble(entries: [Key, Json][]): JsonObject {
  let result: JsonObject = {};
  for (const [key, value] of entries.reverse()) {
    if (getAt(result, pathOf(key)) === undefined) result = withValue(result, pathOf(key), value) as JsonObject;
  }
  return result;
}

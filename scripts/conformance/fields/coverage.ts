import { isObject, type Json, type JsonObject } from '../../../src/data/json.ts';
import { formatPath } from '../../../src/data/path.ts';
import type { Field } from '../../../src/fields/field.ts';
import type { Rendering } from '../../../src/formats/addon.ts';
import type { Prober, Setting } from './prober.ts';
import type { Schemas } from './schemas.ts';

const PROBE = 'probe';
const PROBE_MAP = { name: PROBE, host: PROBE };

/** The fields whose value lands in an enum, and the YAML boxes whose value lands in a known type. */
export interface Landed {
  enums: Set<Field>;
  boxes: Set<Field>;
}

/** Renders with each base, and again with a probe in every field that is empty. */
export function findLanded(prober: Prober, bases: JsonObject[], fields: Field[], schemas: Schemas): Landed {
  const byKey = new Map(fields.map((field) => [formatPath(field.path), field]));
  const landed: Landed = { enums: new Set(), boxes: new Set() };
  const visit = (rendering: Rendering): void => {
    for (const { value, manifest, place } of prober.sightings(rendering)) {
      const field = value.map((_, end) => byKey.get(formatPath(value.slice(0, end + 1)))).findLast(Boolean);
      if (!field) continue;
      const schema = schemas.at(manifest.apiVersion, manifest.kind, place);
      const holder = schemas.at(manifest.apiVersion, manifest.kind, place.slice(0, -1));
      if (schema?.enum && value.length === field.path.length) landed.enums.add(field);
      // A probe's key need not be one of the type's.
      const isKnown = schema?.type !== undefined || (place.length > 2 && holder?.properties !== undefined);
      if (isKnown && field.control.kind === 'yaml') landed.boxes.add(field);
    }
  };
  const probes = fields.flatMap(probeOf);
  for (const base of bases) {
    const rendering = prober.render(base);
    if (rendering) visit(rendering);
  }
  const base = bases.at(-1) ?? {};
  const refused = prober.tryAll(base, probes, visit).filter(({ value }) => Array.isArray(value));
  prober.tryAll(
    base,
    refused.map(({ path }) => ({ path, value: [PROBE] })),
    visit,
  );
  return landed;
}

function probeOf({ path, control, default: given = null }: Field): Setting[] {
  const isEmpty = given === null || given === '' || (typeof given === 'object' && !Object.keys(given).length);
  if (!isEmpty) return [];
  const collection: Json = isObject(given) ? PROBE_MAP : [PROBE_MAP];
  if (control.kind === 'yaml') return [{ path, value: collection }];
  return /^(text|scalar|select)$/.test(control.kind) ? [{ path, value: PROBE }] : [];
}

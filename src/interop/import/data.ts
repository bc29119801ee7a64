/** Reads fields of manifests that nothing has validated. A field of the wrong type counts as absent. */
import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import type { ImageSpec } from '../../kube/edit/kustomization.ts';

export function textAt(data: Json | undefined, ...path: Path): string {
  const value = getAt(data, path);
  return value === undefined || typeof value === 'object' ? '' : String(value);
}

export function mapAt(data: Json | undefined, ...path: Path): JsonObject {
  const value = getAt(data, path);
  return isObject(value) ? value : {};
}

export function listAt(data: Json | undefined, ...path: Path): Json[] {
  const value = getAt(data, path);
  return Array.isArray(value) ? value : [];
}

export function textsAt(data: Json | undefined, ...path: Path): string[] {
  return listAt(data, ...path).flatMap((item) => textAt(item) || []);
}

/** Those of the keys that a map has, as texts. */
export function pickTexts<Key extends string>(data: Json | undefined, keys: readonly Key[]): { [key in Key]?: string } {
  const entries = keys.flatMap((key) => (textAt(data, key) ? [[key, textAt(data, key)]] : []));
  return Object.fromEntries(entries);
}

/** A copy with each text changed, keys included. */
export function mapTexts(data: Json, change: (text: string) => Json): Json {
  if (typeof data === 'string') return change(data);
  if (Array.isArray(data)) return data.map((item) => mapTexts(item, change));
  if (!isObject(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([key, item]) => [String(change(key)), mapTexts(item, change)]));
}

/** The entries of kustomize's `images`. */
export function imagesOf(entries: readonly Json[]): ImageSpec[] {
  return entries.map((entry) => ({
    name: textAt(entry, 'name'),
    ...pickTexts(entry, ['newName', 'newTag', 'digest']),
  }));
}

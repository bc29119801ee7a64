/** Traces what an object says in the end back to the places of the repository that say it. */
import { unlessBadInput } from '../../data/input-error.ts';
import { isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import { mergeValues } from '../../formats/traits.ts';
import { differences, readIfValid, withDifference } from '../../project/merge.ts';
import { substitute } from '../../project/substitute.ts';
import { mapAt, textAt } from './data.ts';
import type { Reader } from './reader.ts';
import type { FoundLayer, FoundText } from './release.ts';
import { originsAt, type Resource } from './resource.ts';

/** A text field of an object, and the last place that sets it. If none does, its origin is the object's own file. */
export function foundText(reader: Reader, resource: Resource, path: Path): FoundText {
  const origins = originsAt(resource, path);
  const last = origins.findLast(({ value }) => value !== undefined) ?? origins[0];
  const origin = last && reader.pointed(last.pointer);
  const value = getAt(resource.object, path);
  // YAML reads the version 1.10 as the number 1.1.
  const isNumber = typeof value === 'number' && Number(origin?.written) === value;
  return { text: isNumber && origin ? origin.written : textAt(value), origin };
}

/**
 * The values at a path of an object, as a layer for each place that writes some. `wantsPlace` asks for a layer even
 * where there are no values yet, so that an edit has somewhere to go. Layers cannot remove a key as a patch can, so
 * values that lost one are a single copy.
 */
export function foundValues(reader: Reader, resource: Resource, path: Path, wantsPlace: boolean): FoundLayer[] {
  const wanted = mapAt(resource.object, ...path);
  const layers = originsAt(resource, path)
    .filter(({ value, isOwn }) => isObject(value) || (isOwn && wantsPlace && value === undefined))
    .flatMap(({ pointer }): FoundText[] => {
      const origin = reader.pointed(pointer);
      return origin ? [{ text: withVariables(origin.written, resource), origin }] : [];
    });
  const changes = differences(mergedValues(layers), wanted);
  if (!changes.length) return layers;
  const isRemoval = ({ value }: { value: Json | undefined }): boolean => value === undefined;
  if (layers.length && changes.every(({ path: at }) => at.length) && !changes.some(isRemoval)) {
    return [...layers, { changes }];
  }
  const last = layers.slice(-1);
  return jsonEqual(mergedValues(last), wanted) ? last : [copyOf(wanted, layers[0]?.text)];
}

/** Values as a text, with the comments of a text that is nearly the same. */
export function copyOf(values: JsonObject, like = ''): FoundText {
  const before = readIfValid(like);
  const edited = like && before && unlessBadInput(() => differences(before, values).reduce(withDifference, like));
  return { text: edited || formatValues(values, 'go') };
}

function withVariables(text: string, { lookUp }: Resource): string {
  return lookUp ? substitute(text, lookUp) : text;
}

/** As Helm merges values files. Undefined where one does not parse. */
export function mergedValues(texts: readonly FoundText[]): JsonObject | undefined {
  let merged: JsonObject = {};
  for (const { text } of texts) {
    const values = readIfValid(text);
    if (!values) return undefined;
    merged = mergeValues(merged, values, { merge: 'deep', nullDeletes: false });
  }
  return merged;
}

/** Whether SOPS has encrypted a text. */
export function isEncrypted(text: string): boolean {
  return text.includes('ENC[AES256_GCM,');
}

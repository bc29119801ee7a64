import { getKey, type Json, type JsonObject } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { withValue } from '../../data/update.ts';
import { readGoPlain } from '../../data/yaml/go-scalar.ts';
import { targetMatcher } from '../../kube/edit/target.ts';
import { listAt, textAt, textsAt } from './data.ts';
import type { Overlay } from './overlay.ts';
import { targetOf } from './overlay-patches.ts';
import { kindOf, type Resource } from './resource.ts';

/** Applies kustomize's `replacements`, which copy a field of one object into others. */
export function withReplacements(given: Resource[], { data, where, reader, follow }: Overlay): Resource[] {
  const replacements = listAt(data, 'replacements').flatMap((entry) => {
    const named = textAt(entry, 'path');
    if (!named) return [entry];
    if (!reader.wholeFile(follow(named))) reader.note('incomplete', where, `The file ${named} does not exist.`);
    return reader.documents(follow(named)).flatMap((document) => document.data);
  });
  let resources = given;
  for (const replacement of replacements) {
    reader.spend(resources.length);
    const value = getKey(replacement, 'sourceValue') ?? sourceValue(getKey(replacement, 'source'), resources);
    for (const target of listAt(replacement, 'targets')) {
      const [isSelected, rejected] = [selector(getKey(target, 'select')), listAt(target, 'reject').map(selector)];
      resources = resources.map((resource) => {
        if (!kindOf(resource) || !isSelected(resource) || rejected.some((rejects) => rejects(resource)))
          return resource;
        if (value !== undefined) return { ...resource, object: replaced(resource.object, target, value) };
        reader.note('incomplete', where, 'The source of a replacement was not found.');
        return resource;
      });
    }
  }
  return resources;
}

function selector(select: Json | undefined): (resource: Resource) => boolean {
  const matches = targetMatcher(targetOf({ target: select ?? {} }) ?? {});
  return ({ object, first }) => matches(object, first);
}

function sourceValue(source: Json | undefined, resources: readonly Resource[]): Json | undefined {
  const object = resources.find(selector(source))?.object;
  const [path] = placesOf(object, stepsOf(textAt(source, 'fieldPath') || 'metadata.name'));
  const value = path && getAt(object, path);
  const delimiter = textAt(source, 'options', 'delimiter');
  return delimiter ? textAt(value).split(delimiter)[Number(textAt(source, 'options', 'index'))] : value;
}

function replaced(given: JsonObject, target: Json, value: Json): JsonObject {
  const fieldPaths = textsAt(target, 'fieldPaths');
  const [delimiter, index] = [textAt(target, 'options', 'delimiter'), Number(textAt(target, 'options', 'index'))];
  const places = (fieldPaths.length ? fieldPaths : ['metadata.name']).flatMap((path) => placesOf(given, stepsOf(path)));
  return places.reduce((object, path) => {
    const old = getAt(object, path);
    if (old === undefined && !getAt(target, ['options', 'create'])) return object;
    if (typeof value === 'object') return withValue(object, path, value) as JsonObject;
    const pieces = delimiter ? textAt(old).split(delimiter) : [];
    pieces.splice(Math.max(index, 0), index < 0 ? 0 : 1, String(value));
    const text = pieces.join(delimiter);
    // The field keeps its type.
    const typed = typeof old === 'string' ? text : readGoPlain(text);
    return withValue(object, path, typeof typed === 'bigint' ? Number(typed) : typed) as JsonObject;
  }, given);
}

/** Steps are parted by dots. One in brackets may hold dots itself. */
function stepsOf(fieldPath: string): string[] {
  return [...fieldPath.matchAll(/\[[^\]]*\]|(?:\\\.|[^.])+/g)].map(([step]) => step.replaceAll('\\.', '.'));
}

/** In a list, a step is an index, `*`, or `[key=value]`. */
function placesOf(data: Json | undefined, [written, ...rest]: readonly string[]): Path[] {
  if (written === undefined) return [[]];
  const step = written.replace(/^\[(.*)\]$/, '$1');
  const [key = '', value] = step.split('=');
  const isMeant = (item: Json, index: number): boolean =>
    step === '*' || step === String(index) || textAt(item, key) === value;
  const chosen = Array.isArray(data) ? data.flatMap((item, index) => (isMeant(item, index) ? [index] : [])) : [step];
  return chosen.flatMap((own) => placesOf(getAt(data, [own]), rest).map((path) => [own, ...path]));
}

import { InputError, unlessBadInput } from '../../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject, setKey } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { LineIndex } from '../../data/text.ts';
import { type Constructors, construct } from '../../data/yaml/construct.ts';
import { parseYaml, type YamlNode } from '../../data/yaml/tree.ts';
import { toJson } from '../../data/yaml/values.ts';
import { locate } from '../nodes.ts';

export interface PatchDocument<T extends Json> {
  readonly value: T;
  /** The line in the patch's text of a place in `value`, or of the nearest place above it that exists. */
  lineOf(path: Path): number;
}

export type ReadPatch =
  { kind: 'merge'; documents: PatchDocument<JsonObject>[] } | { kind: 'json'; document: PatchDocument<Json[]> };

/** kustomize reads a strategic merge patch as YAML 1.2 does, where these words are text and no booleans. */
const OLD_BOOLEAN = /^(y|n|yes|no|on|off)$/i;

export const KUSTOMIZE_READING: Constructors<Json> = {
  scalar: (node) => (!node.tag && OLD_BOOLEAN.test(node.text) ? node.text : toJson(node, 'go')),
  list: (items) => items,
  map: (pairs) => {
    const object: JsonObject = {};
    for (const [key, value] of pairs) setKey(object, String(key), value);
    return object;
  },
  mergesInPlace: false,
};

/** Tells the two kinds of patch apart, as kustomize does. Throws an `InputError` with the line. */
export function readPatch(text: string): ReadPatch {
  const lines = new LineIndex(text);
  const documentOf = <T extends Json>(root: YamlNode, value: T, base: Path = []): PatchDocument<T> => ({
    value,
    lineOf: (path) => lines.lineAt(locate(root, [...base, ...path]).offset),
  });
  const roots = parseYaml(text).filter((root) => root.kind !== 'scalar' || toJson(root, 'go') !== null);
  const [first, second] = roots;
  if (first?.kind === 'list') {
    if (!second) return { kind: 'json', document: documentOf(first, toJson(first, 'go') as Json[]) };
    throw new InputError('a JSON patch is one list, and kustomize ignores this second document', {
      line: lines.lineAt(second.start),
    });
  }
  const documents = roots.flatMap((root) => {
    const value = construct(root, KUSTOMIZE_READING);
    const items = String(getKey(value, 'kind')).endsWith('List') && getKey(value, 'items');
    return Array.isArray(items)
      ? items.map((item, index) => documentOf(root, item, ['items', index]))
      : [documentOf(root, value)];
  });
  return { kind: 'merge', documents: documents.filter(isMergePatch) };
}

/** False for an empty map, which kustomize passes over. */
function isMergePatch(document: PatchDocument<Json>): document is PatchDocument<JsonObject> {
  const { value, lineOf } = document;
  const refuse = (message: string, at: Path = []): never => {
    throw new InputError(message, { line: lineOf(at) });
  };
  if (!isObject(value)) return refuse('a patch must be a part of an object, or a list of JSON patch operations');
  if (!Object.keys(value).length) return false;
  if (value.op && !value.kind) refuse('a JSON patch is a list, so each operation starts with "- "');
  if (!value.kind) refuse('a strategic merge patch needs a kind, even where it has a target');
  if (!getAt(value, ['metadata', 'name'])) {
    refuse('a strategic merge patch needs metadata.name. Where it has a target, any name will do', ['metadata']);
  }
  const empty = findEmptyItem(value);
  if (empty) refuse('an item of a list is empty', empty);
  return true;
}

function findEmptyItem(value: Json): Path | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [step, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const below = inner === null && typeof step === 'number' ? [] : findEmptyItem(inner);
    if (below) return [step, ...below];
  }
  return undefined;
}

/** kustomize trims a patch that is written inline, which would change one from a file that ends with a block of text. */
export function safeFromTrimming(text: string): string {
  const meaning = (yaml: string): string | undefined =>
    unlessBadInput(() => JSON.stringify(parseYaml(yaml).map((root) => toJson(root, 'go'))));
  return meaning(text) === meaning(text.trimEnd()) ? text : `${text}# This comment keeps the line break above it.\n`;
}

import { getKey, isObject, type Json, type JsonObject, jsonEqual } from '../data/json.ts';
import { isMergeKey } from '../data/yaml/construct.ts';
import { readGoPlain } from '../data/yaml/go-scalar.ts';
import { dump } from '../data/yaml/js-yaml.ts';
import { parseYaml, type YamlNode, type YamlScalar } from '../data/yaml/tree.ts';
import { type Manifest, readManifests } from './manifest.ts';
import { entriesOf, findFlaws } from './nodes.ts';

const TEXT_MAPS = ['labels', 'annotations'];

interface Edit {
  start: number;
  end: number;
  text: string;
}

/**
 * The manifest's text in a form that kubectl (YAML 1.1) and kustomize (YAML 1.2) read alike, with `namespace` added
 * where the object has none. A null label or annotation becomes `""`, which is what the API server stores for it:
 * kustomize would write "null". Comments and layout stay, unless duplicate or merge keys force it to be written anew.
 */
export function portableText(manifest: Manifest, namespace?: string): string {
  const added = manifest.namespace ? undefined : namespace;
  const { metadata } = manifest.object;
  const changes = { ...(added && { namespace: added }), ...filledMaps(metadata) };
  const isChanged = isObject(metadata) && Object.keys(changes).length > 0;
  const wanted = isChanged ? { ...manifest.object, metadata: { ...metadata, ...changes } } : manifest.object;
  const [root] = parseYaml(manifest.text);
  const edits: Edit[] = [];
  if (root && !findFlaws(root).length && collectEdits(root, edits)) {
    if (added) edits.push(...namespaceEdits(root, manifest.text, added));
    edits.push(...nullEdits(root, manifest.text));
    const text = applyEdits(manifest.text, edits);
    // An edit inside an anchor also changes its aliases, so the result is read back.
    if (!edits.length ? !isChanged : jsonEqual(readManifests(text).manifests[0]?.object, wanted)) return text;
  }
  return dump(wanted, { lineWidth: -1 });
}

/** False where the text has a merge key, which the two tools rank differently against the keys before it. */
function collectEdits(node: YamlNode, edits: Edit[], isKey = false): boolean {
  if (node.kind === 'list') return node.items.every((item) => collectEdits(item, edits));
  if (node.kind === 'map') {
    return node.entries.every(
      ({ key, value }, index) =>
        !(index > 0 && isMergeKey(key)) && collectEdits(key, edits, true) && collectEdits(value, edits),
    );
  }
  if (node.kind === 'scalar') {
    const text = portableScalar(node, isKey);
    if (text !== node.text) edits.push({ start: node.start, end: node.end, text });
  }
  return true;
}

function portableScalar(node: YamlScalar, isKey: boolean): string {
  if (node.style !== 'plain' || node.tag) return node.text;
  const value = readGoPlain(node.text);
  // Kustomize would rewrite a date as a full timestamp.
  if (typeof value === 'string') return /^\d{4}-\d\d?-\d\d?\b/.test(value) ? JSON.stringify(value) : value;
  if (value === null) return node.text;
  if (isKey) return `"${value}"`;
  return typeof value === 'boolean' ? String(value) : node.text;
}

function namespaceEdits(root: YamlNode, text: string, namespace: string): Edit[] {
  const metadata = root.kind === 'map' ? entriesOf(root).get('metadata')?.value : undefined;
  if (metadata?.kind !== 'map' || entriesOf(metadata).has('namespace')) return [];
  const name = entriesOf(metadata).get('name');
  if (name?.value.kind !== 'scalar' || name.value.style === 'block') return [];
  const pair = `namespace: ${dump(namespace).trim()}`;
  if (metadata.flow) return [{ start: name.value.end, end: name.value.end, text: `, ${pair}` }];
  const indent = ' '.repeat(name.key.start - text.lastIndexOf('\n', name.key.start) - 1);
  const nextLine = text.indexOf('\n', name.value.end) + 1;
  return [{ start: nextLine, end: nextLine, text: `${indent}${pair}\n` }];
}

/** Those of an object's labels and annotations that hold a null, with `""` in its place. */
function filledMaps(metadata: Json | undefined): JsonObject {
  return Object.fromEntries(
    TEXT_MAPS.flatMap((name) => {
      const map = getKey(metadata, name);
      if (!isObject(map) || !Object.values(map).includes(null)) return [];
      return [[name, Object.fromEntries(Object.entries(map).map(([key, value]) => [key, value ?? '']))]];
    }),
  );
}

function nullEdits(root: YamlNode, text: string): Edit[] {
  const below = (node: YamlNode | undefined, key: string): YamlNode | undefined =>
    node?.kind === 'map' ? entriesOf(node).get(key)?.value : undefined;
  const maps = TEXT_MAPS.map((name) => below(below(root, 'metadata'), name));
  return maps
    .flatMap((map) => (map?.kind === 'map' ? map.entries : []))
    .flatMap(({ key, value }): Edit[] => {
      if (value.kind !== 'scalar' || value.style !== 'plain' || readGoPlain(value.text) !== null) return [];
      if (value.text) return [{ start: value.start, end: value.end, text: '""' }];
      return text[key.end] === ':' ? [{ start: key.end + 1, end: key.end + 1, text: ' ""' }] : [];
    });
}

function applyEdits(text: string, edits: Edit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

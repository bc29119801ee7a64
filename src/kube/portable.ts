import { dump } from 'js-yaml';
import { isObject, type JsonObject, jsonEqual } from '../data/json.ts';
import { isMergeKey } from '../data/yaml/construct.ts';
import { readGoPlain } from '../data/yaml/go-scalar.ts';
import { parseYaml, type YamlNode, type YamlScalar } from '../data/yaml/tree.ts';
import { type Manifest, readManifests } from './manifest.ts';
import { entriesOf, findFlaws } from './nodes.ts';

interface Edit {
  start: number;
  end: number;
  text: string;
}

/**
 * The manifest's text in a form that kubectl (YAML 1.1) and kustomize (YAML 1.2) read alike, with `namespace` added
 * where the object has none. Comments and layout stay, unless duplicate or merge keys force it to be written anew.
 */
export function portableText(manifest: Manifest, namespace?: string): string {
  const added = manifest.namespace ? undefined : namespace;
  const { metadata } = manifest.object;
  const wanted: JsonObject =
    added && isObject(metadata) ? { ...manifest.object, metadata: { ...metadata, namespace: added } } : manifest.object;
  const [root] = parseYaml(manifest.text);
  const edits: Edit[] = [];
  if (root && !findFlaws(root).length && collectEdits(root, edits)) {
    if (added) edits.push(...namespaceEdits(root, manifest.text, added));
    const text = applyEdits(manifest.text, edits);
    // An edit inside an anchor also changes its aliases, so the result is read back.
    if (!edits.length ? !added : jsonEqual(readManifests(text).manifests[0]?.object, wanted)) return text;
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

function applyEdits(text: string, edits: Edit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

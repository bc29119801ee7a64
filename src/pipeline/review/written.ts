/** Values texts that do not mean what they seem to. */
import type { TextFile } from '../../data/files.ts';
import type { Finding } from '../../data/finding.ts';
import { unlessBadInput } from '../../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { isTextLayer } from '../../data/layer.ts';
import { listSome } from '../../data/list-some.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { leavesOf } from '../../data/path-set.ts';
import { LineIndex } from '../../data/text.ts';
import type { YamlNode } from '../../data/yaml/tree.ts';
import { toJson, valuesRoot, type YamlDialect } from '../../data/yaml/values.ts';
import { show } from '../../fields/check/problem.ts';
import { mergeValues } from '../../formats/traits.ts';
import type { Run } from '../run.ts';
import { changedValues, isEmpty } from './overrides.ts';
import { duplicateValue, emptyMap, findingOf, replacedList, unquotedText } from './rules.ts';

const MAX_FINDINGS = 100;
/** A default with such a host is there to be replaced. `helm create` puts the first into every new chart. */
const SAMPLE_HOST = /chart-example\.local|\bexample\.(com|net|org)\b/;

/** Keys that are written twice, and keys that YAML 1.1 reads as something else. */
export function keyFindings({ input, loaded }: Run): Finding[] {
  return input.layers
    .filter(isTextLayer)
    .flatMap((layer) => unlessBadInput(() => keysOf(layer, loaded.addon.dialect)) ?? []);
}

function keysOf({ name: layer, text }: TextFile, dialect: YamlDialect): Finding[] {
  const lines = new LineIndex(text);
  const findings: Finding[] = [];

  function visit(node: YamlNode | undefined, path: Path): void {
    if (node?.kind === 'list') for (const [index, item] of node.items.entries()) visit(item, [...path, index]);
    const earlier = new Map<string, { key: YamlNode; value: YamlNode }>();
    for (const entry of node?.kind === 'map' ? node.entries : []) {
      const { key, value } = entry;
      if (key.kind !== 'scalar' || key.text === '<<' || findings.length >= MAX_FINDINGS) continue;
      const name = String(toJson(key, dialect));
      const field = [...path, name];
      const place = { field, inKey: true, layer, valuesLine: lines.lineAt(key.start) } as const;
      const first = earlier.get(name);
      if (first && !jsonEqual(toJson(first.value, dialect), toJson(value, dialect))) {
        const lost = `${first.value.kind === 'map' ? 'block' : 'value'} on line ${lines.lineAt(first.key.start)}`;
        const message = `${formatPath(field)} is written twice, so the first ${lost} is lost.`;
        findings.push(findingOf(duplicateValue, { message, ...place }));
      } else if (name !== key.text && name !== key.text.toLowerCase()) {
        const message = `The key ${key.text} is written without quotes, so it is read as ${name}.`;
        findings.push(findingOf(unquotedText, { message, fix: `Put it in quotes: "${key.text}".`, ...place }));
      }
      earlier.set(name, entry);
      visit(value, field);
    }
  }

  visit(valuesRoot(text), []);
  return findings;
}

/** Findings for a `{}` that seems to clear a map. It is merged like any other map, and so changes nothing. */
export function emptyMapFindings({ input, loaded: { addon }, written, values, reads }: Run): Finding[] {
  if (!addon.traits.nullDeletes || addon.traits.merge !== 'deep') return [];
  let beneath: JsonObject = addon.defaults;
  return input.layers.flatMap((layer, index) => {
    const own = unlessBadInput(() => addon.readOverrides([layer])) ?? {};
    const findings = leavesOf(own, 'whole-lists').flatMap(({ path, value }) => {
      const kept = getAt(beneath, path);
      if (!isObject(value) || !isObject(kept) || leavesOf(kept, 'whole-lists').every((leaf) => isEmpty(leaf.value)))
        return [];
      if (written.layerOf(path) !== index || isEmpty(getAt(values, path)) || reads?.overlaps(path) === false) return [];
      const message = `${formatPath(path)} is {}, which changes nothing here: maps are merged, so it keeps ${listSome(Object.keys(kept))}.`;
      return findingOf(emptyMap, { message, field: path, suggestion: null });
    });
    beneath = mergeValues(beneath, own, addon.traits);
    return findings.slice(0, MAX_FINDINGS);
  });
}

/**
 * Findings for a list that replaces a default list, where the user may have meant to add to it. There is none if the
 * list keeps a default item, is empty, or is one that a preset sets.
 */
export function replacedListFindings(run: Run): Finding[] {
  const { addon, fields } = run.loaded;
  return changedValues(run).flatMap(({ path, value }) => {
    const initial = getAt(addon.defaults, path);
    if (!Array.isArray(value) || !value.length || !Array.isArray(initial) || !run.reads?.overlaps(path)) return [];
    const dropped = initial.filter((item) => !isEmpty(item) && !SAMPLE_HOST.test(JSON.stringify(item)));
    const kept = new Set(value.map(identityOf));
    if (!dropped.length || dropped.some((item) => kept.has(identityOf(item)))) return [];
    if (fields.form.presets.some((preset) => getAt(preset.values, path) !== undefined)) return [];
    const names = listSome(dropped.map((item) => show(getKey(item, 'name') ?? item)));
    const message = `${formatPath(path)} replaces the default list and does not add to it, so it drops ${names}.`;
    return findingOf(replacedList, { message, field: path });
  });
}

/** Two items are the same setting if they have the same name, or are the same flag. */
function identityOf(item: Json): string {
  return typeof item === 'string' ? item.replace(/=.*/s, '') : JSON.stringify(getKey(item, 'name') ?? item);
}

import { base64 } from '@scure/base';
import { getKey, isObject, type Json, type JsonObject } from '../../data/json.ts';
import { formatPath, getAt, type Path, parsePath } from '../../data/path.ts';
import { leavesOf } from '../../data/path-set.ts';
import { decodeText } from '../../data/text.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import { readIfValid } from '../../project/merge.ts';
import { listAt, mapAt, textAt } from '../import/data.ts';
import { foundText, foundValues, isEncrypted, mergedValues } from '../import/found.ts';
import type { Lookup } from '../import/lookup.ts';
import type { Reader } from '../import/reader.ts';
import type { FoundLayer, FoundText, Release } from '../import/release.ts';
import { kindOf, namespaceOf, type Resource } from '../import/resource.ts';

/** The layers of a HelmRelease: `valuesFrom` in its order, then `values`, then each `targetPath` that wins over that. */
export function fluxValues(
  reader: Reader,
  resource: Resource,
  lookup: Lookup,
  lacks: (message: string) => void,
): Pick<Release, 'values' | 'secrets' | 'leftOut'> {
  const inline = mapAt(resource.object, 'spec', 'values');
  const [before, after]: [FoundLayer[], FoundLayer[]] = [[], []];
  const [secrets, leftOut]: [string[], string[]] = [[], []];
  /** What the controller has merged so far. */
  const merged: FoundText[] = [];
  for (const reference of listAt(resource.object, 'spec', 'valuesFrom')) {
    const [kind, name, targetPath] = ['kind', 'name', 'targetPath'].map((key) => textAt(reference, key));
    const key = textAt(reference, 'valuesKey') || 'values.yaml';
    const source = lookup.find(kind ?? '', name ?? '', namespaceOf(resource));
    const found = source && contentOf(reader, source, key);
    const path = parsePath(targetPath ?? '');
    if (source) reader.use(source.where);
    if (!found || isEncrypted(found.text)) {
      const isOptional = getKey(reference, 'optional') === true;
      const reason = found
        ? `is encrypted, in ${source.where.file}`
        : source
          ? `has no ${key}`
          : 'is not among these files';
      lacks(
        `the ${isOptional ? 'optional ' : ''}${kind} ${name} ${reason}${path ? `, so ${targetPath} is not set` : ''}`,
      );
      if (path && kind === 'Secret' && !isOptional) leftOut.push(formatPath(path));
    } else if (path) {
      const layer = assignmentOf(`${targetPath}`, found.text, getKey(reference, 'literal') === true);
      (winsOverInline(path, inline, mergedValues(merged)) ? after : before).push(layer);
      if (found.isSecret) secrets.push(formatPath(path));
    } else {
      before.push(found);
      merged.push(found);
      const leaves = found.isSecret ? leavesOf(readIfValid(found.text) ?? {}, 'whole-lists') : [];
      secrets.push(...leaves.map((leaf) => formatPath(leaf.path)).filter(Boolean));
    }
    if (path) merged.push({ text: formatValues(inline, 'go') });
  }
  const hasPlace = before.some((layer) => 'text' in layer && layer.origin && !layer.isSecret);
  const values = [...before, ...foundValues(reader, resource, ['spec', 'values'], !hasPlace), ...after];
  return { values, secrets, leftOut };
}

function contentOf(reader: Reader, source: Resource, key: string): FoundText | undefined {
  const isSecret = kindOf(source) === 'Secret';
  const field = ['stringData', 'data'].find((name) => getAt(source.object, [name, key]) !== undefined);
  if (!field) return undefined;
  const text = textAt(source.object, field, key);
  if (isSecret) return { text: field === 'data' ? decoded(text) : text, isSecret };
  const file = source.dataFiles?.get(key);
  return file ? { ...reader.wholeFile(file), text } : foundText(reader, source, [field, key]);
}

/** Decodes a Secret's data. A text that is not base64, such as one encrypted by SOPS, is returned as it is. */
function decoded(text: string): string {
  const packed = text.replace(/\s/g, '');
  try {
    return decodeText(base64.decode(packed));
  } catch {
    return text;
  }
}

/** The controller hands the value to Helm's `--set`, or to `--set-string` where it is in quotes or literal. */
function assignmentOf(targetPath: string, value: string, isLiteral: boolean): FoundLayer {
  if (isLiteral) return { flag: 'setString', assignments: [`${targetPath}=${value.replace(/[\\,[\]{}]/g, '\\$&')}`] };
  if (!/^(['"]).*\1$/s.test(value)) return { flag: 'set', assignments: [`${targetPath}=${value}`] };
  return { flag: 'setString', assignments: [`${targetPath}=${value.replace(/^['"]+|['"]+$/g, '')}`] };
}

/**
 * Whether a `targetPath` overrides `spec.values`. helm-controller merges the inline values in, sets the target, and
 * merges them in again. So the target wins only where setting it modified the inline values themselves: within a list,
 * or within a map that the first merge took over whole.
 */
function winsOverInline(path: Path, inline: JsonObject, earlier: Json | undefined): boolean {
  return path.slice(0, -1).some((_, index) => {
    const above = path.slice(0, index + 1);
    const own = getAt(inline, above);
    return Array.isArray(own) || (isObject(own) && !isObject(getAt(earlier, above)));
  });
}

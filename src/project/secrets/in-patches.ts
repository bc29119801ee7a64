import { parseJSONPointer } from 'immutable-json-patch';
import { unlessBadInput } from '../../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { leavesOf } from '../../data/path-set.ts';
import { withValue } from '../../data/update.ts';
import { writtenNodes } from '../../data/yaml/text/members.ts';
import { parseYaml, type YamlScalar } from '../../data/yaml/tree.ts';
import { toJson } from '../../data/yaml/values.ts';
import { findCredentials, NO_FORM } from '../../fields/secrets/paths.ts';
import { credentialSpans, joinSpans, type Span } from '../../fields/secrets/spans.ts';
import type { PatchTarget } from '../../kube/edit/kustomization.ts';
import { secretComments } from './comments.ts';
import { isDistinctive, KnownCredentials } from './copies.ts';
import { holdsPlaceholder } from './left-out.ts';

const SECRET_DATA = ['data', 'stringData'];

/** The values of an object that are credentials, or the parts of them that are. All the data of a Secret counts. */
export function credentialsInObject(object: JsonObject): { path: Path; texts: string[] }[] {
  const data = object.kind === 'Secret' ? leavesOf(object, 'list-items') : [];
  return [
    ...data
      .filter(({ path, value }) => SECRET_DATA.includes(String(path[0])) && value && typeof value !== 'object')
      .map(({ path, value }) => ({ path, texts: [String(value)] })),
    ...findCredentials(NO_FORM, object).map(({ path, spans }) => {
      const value = String(getAt(object, path));
      return { path, texts: spans?.map(({ start, end }) => value.slice(start, end)) ?? [value] };
    }),
  ].filter(({ path }) => path.at(-1) !== '$patch');
}

/**
 * Where credentials stand in a patch. A placeholder in each span leaves the patch as valid as it was. `known` are those
 * that the patch was seen to write into an object.
 */
export function credentialSpansInPatch(
  text: string,
  target: PatchTarget | undefined,
  known: readonly string[],
): Span[] {
  const spans = unlessBadInput(() => {
    const roots = parseYaml(text);
    const written = roots.flatMap((root) => objectsWritten(toJson(root, 'go'), target)).flatMap(credentialsInObject);
    const credentials = [...new Set([...written.flatMap(({ texts }) => texts), ...known])];
    const nodes = roots.flatMap((root) => [...writtenNodes(root)]);
    const keys = new Set(nodes.flatMap((node) => (node.kind === 'map' ? node.entries.map(({ key }) => key) : [])));
    const parts = new Set(written.flatMap(({ texts }) => texts));
    return [
      ...nodes.flatMap((node) =>
        node.kind === 'scalar' && !keys.has(node) ? spansInScalar(text, node, credentials, parts) : [],
      ),
      // Only a comment's text is masked. Its `#` stays, so that the patch still parses.
      ...secretComments(text, roots, new KnownCredentials()).map(({ start, end }) => ({
        start: text.indexOf('#', start) + 1,
        end: start + text.slice(start, end).trimEnd().length,
      })),
    ];
  });
  const all = spans ?? [...credentialSpans(text), ...known.flatMap((credential) => occurrences(text, credential, 0))];
  return joinSpans(all.map(({ start, end }) => ({ start, end }))).filter(
    ({ start, end }) => !/^__LEFT_OUT_\w+__$/.test(text.slice(start, end)),
  );
}

/** The partial objects that a patch writes, so that they can be searched for credentials like any object. */
function objectsWritten(patch: Json, target: PatchTarget | undefined): JsonObject[] {
  // A patch with a target may name any kind in its text. Of the built-in kinds, only a ConfigMap has harmless data.
  const kind = target && (target.kind === 'ConfigMap' ? 'ConfigMap' : 'Secret');
  if (isObject(patch)) {
    const items = Array.isArray(patch.items) ? patch.items.filter(isObject) : [];
    return [{ ...patch, ...(kind && (target?.kind || patch.kind !== 'ConfigMap') && { kind }) }, ...items];
  }
  if (!Array.isArray(patch)) return [];
  return patch.map((operation, index): JsonObject => {
    const pathOf = (each: Json | undefined): Path =>
      parseJSONPointer(String(getKey(each, 'path'))).map((token) => (/^(-|\d+)$/.test(token) ? 0 : token));
    const [path, value] = [pathOf(operation), getKey(operation, 'value') ?? null];
    // The operation before may name the variable or the flag whose value this is.
    const before = getKey(patch[index - 1], 'value') ?? null;
    const isRow = path.at(-1) === 'value' && pathOf(patch[index - 1]).at(-1) === 'name';
    const [at, written]: [Path, Json] = isRow
      ? [path.slice(0, -1), { name: before, value }]
      : path.at(-1) === 0 && typeof before === 'string'
        ? [path.slice(0, -1), [before, value]]
        : [path, value];
    const object = withValue({}, at, written);
    return { ...(isObject(object) ? object : { value: object }), kind: kind ?? 'Secret' };
  });
}

/**
 * Where credentials stand in one scalar. A short word counts only if it is the whole value, or is one of the `parts`
 * that the patch's own text shows to be a credential.
 */
function spansInScalar(
  text: string,
  node: YamlScalar,
  credentials: readonly string[],
  parts: ReadonlySet<string>,
): Span[] {
  const quote = Number(node.style === 'quoted');
  const raw = text.slice(node.start + quote, node.end - quote);
  const start = node.start + quote + raw.length - raw.trimStart().length;
  const whole = [{ start, end: start + raw.trim().length }];
  const value = String(toJson(node, 'go'));
  return credentials.flatMap((credential) => {
    if (!credential || holdsPlaceholder(credential)) return [];
    if (credential === value || credential === node.text) return whole;
    const isPart = isDistinctive(credential) || (parts.has(credential) && /[\s=:]/.test(node.text));
    if (!isPart || !node.text.includes(credential)) return [];
    const found = occurrences(raw, credential, node.start + quote);
    return found.length ? found : whole;
  });
}

function occurrences(text: string, part: string, offset: number): Span[] {
  const spans: Span[] = [];
  for (let at = part ? text.indexOf(part) : -1; at !== -1; at = text.indexOf(part, at + part.length)) {
    spans.push({ start: offset + at, end: offset + at + part.length });
  }
  return spans;
}

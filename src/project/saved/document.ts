import * as v from 'valibot';
import { InputError } from '../../data/input-error.ts';
import { getKey, isObject, type JsonObject } from '../../data/json.ts';
import { LIMITS } from '../../data/limits.ts';
import { toJson, valuesRoot } from '../../data/yaml/values.ts';
import { parseKubeVersion } from '../../kube/versions.ts';
import { isSafePath, KEY, MAX_ADDONS } from '../names.ts';
import type { Redacted } from '../secrets/redact.ts';
import { DOCUMENT_FORMAT, entryDocument, toDocument } from '../serialize.ts';

const text = v.string('must be text');
const path = v.pipe(text, v.check(isSafePath, 'must be a path within the addon'));

const source = v.variant(
  'kind',
  [
    v.object({ kind: v.literal('builtin'), id: text }),
    v.object({
      kind: v.literal('files'),
      name: text,
      entry: v.union([v.literal(''), path], 'must be a path within the addon'),
      digest: v.pipe(text, v.regex(/^[\da-f]{64}$/, 'must be a SHA-256 digest')),
      url: v.optional(v.pipe(text, v.regex(/^https?:\/\//i, 'must be a web address'))),
    }),
  ],
  'must be "builtin" or "files"',
);

const entry = v.object({
  key: v.pipe(text, v.regex(KEY, 'must be a short name of lower-case letters, digits and dashes')),
  source,
  version: v.optional(text, ''),
  values: v.optional(text, ''),
  settings: v.optional(
    v.object({
      release: v.optional(text),
      namespace: v.optional(text),
      apiVersions: v.optional(v.array(text)),
      templates: v.optional(v.record(text, v.boolean())),
      upgrade: v.optional(v.boolean()),
    }),
    {},
  ),
  missingSecrets: v.optional(
    v.array(v.pipe(v.array(v.union([text, v.number()])), v.nonEmpty('must name a value'))),
    [],
  ),
  /** What else was left out: `unparsed-values`, `generated`. */
  leftOut: v.optional(v.array(text), []),
});

const document = v.object({
  kubeVersion: v.pipe(
    text,
    v.check((version) => parseKubeVersion(version) !== undefined, 'must be a Kubernetes version'),
  ),
  addons: v.pipe(
    v.array(entry),
    v.maxLength(MAX_ADDONS, `must hold no more than the limit of ${MAX_ADDONS}`),
    v.check((addons) => new Set(addons.map(({ key }) => key)).size === addons.length, 'must have different keys'),
  ),
  /** In a link: the files of each small source, as path, encoding and content. */
  sources: v.optional(v.array(v.array(v.tuple([path, v.picklist(['text', 'base64']), text]))), []),
});

export type SavedDocument = v.InferOutput<typeof document>;

/** The one door for saved state. Throws an `InputError`. */
export function validateDocument(data: unknown): SavedDocument {
  const format = isObject(data) ? getKey(data, 'format') : undefined;
  if (typeof format === 'number' && format > DOCUMENT_FORMAT) throw newerFormat(format);
  if (format !== DOCUMENT_FORMAT) throw new InputError('this is not an Addonsmith workspace');
  const { success, output, issues } = v.safeParse(document, data, {
    abortEarly: true,
    message: ({ input }) => (input === undefined ? 'is missing' : 'has the wrong type'),
  });
  if (success) return output;
  throw new InputError(`the workspace is damaged: ${v.getDotPath(issues[0])} ${issues[0].message}`);
}

export function newerFormat(format: number): InputError {
  return new InputError(
    `this workspace was saved by a newer Addonsmith (format ${format}; this one reads format ${DOCUMENT_FORMAT}). Update Addonsmith to open it`,
  );
}

/** Storage holds the document as JSON, and a bundle as YAML. */
export function parseDocument(documentText: string): unknown {
  try {
    if (documentText.startsWith('{')) return JSON.parse(documentText);
    // It holds the values of every addon, so it may be larger than one values file.
    const root = valuesRoot(documentText);
    return root && toJson(root, 'go', LIMITS.unpackedBytes);
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof InputError)) throw error;
    throw new InputError(`the workspace is damaged: ${error.message}`);
  }
}

export function redactedDocument(kubeVersion: string, addons: readonly Redacted[]): JsonObject {
  const entries = addons.map(({ entry, omitted }) => {
    const leftOut = omitted
      .map(({ kind }) => kind)
      .filter((kind) => kind === 'unparsed-values' || kind === 'generated');
    return { ...entryDocument(entry), ...(leftOut.length ? { leftOut } : {}) };
  });
  return toDocument(kubeVersion, entries);
}

import * as v from 'valibot';
import { isSafePath } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import type { Json } from '../data/json.ts';
import { formatOf, SpecError, validateSpec } from './file/validate.ts';
import { newSeed, PROJECT_FORMAT, type Project } from './project.ts';

const text = v.string('must be text');
const path = v.pipe(text, v.check(isSafePath, 'must be a path within the addon'));

export const OPENED_SOURCE = v.object({
  kind: v.literal('files'),
  name: text,
  entry: v.union([v.literal(''), path], 'must be a path within the addon'),
  digest: v.pipe(text, v.regex(/^([\da-f]{64})?$/, 'must be a SHA-256 digest')),
  fingerprint: v.optional(text),
  url: v.optional(v.pipe(text, v.regex(/^https?:\/\//i, 'must be a web address'))),
});

/** The files of each source that a link carries, as path, encoding and content. */
export const CARRIED_FILES = v.optional(v.array(v.array(v.tuple([path, v.picklist(['text', 'base64']), text]))), []);

const DOCUMENT = v.object({
  spec: v.custom<Json>((spec) => spec !== undefined, 'is missing'),
  files: v.array(v.tuple([text, text])),
  sources: v.optional(v.array(v.tuple([text, OPENED_SOURCE])), []),
  seed: v.optional(v.pipe(text, v.regex(/^[\da-f]{64}$/, 'must be 64 hex digits'))),
  /** What was left out besides values, as the addon's key and `unparsed-values` or `generated`. */
  omitted: v.optional(v.array(v.tuple([text, text])), []),
  showing: v.optional(v.object({ key: v.optional(text), environment: v.optional(text) })),
  carried: CARRIED_FILES,
});

/** A project as JSON holds it, in a link or in browser storage. */
export type ProjectDocument = v.InferOutput<typeof DOCUMENT>;

/** The project as it is, with credentials and seed: for the user's own copy, and never for sharing. */
export function serializeProject(project: Project): string {
  return JSON.stringify({ ...toDocument(project), seed: project.seed });
}

/** Reads what `serializeProject` wrote, or a stored document, which gets a new seed. Throws an `InputError`. */
export function parseProject(documentText: string): Project {
  return readDocument(parseJson(documentText)).project;
}

export function toDocument({ spec, files, sources }: Project): object {
  return { format: PROJECT_FORMAT, spec, files: [...files], ...(sources.size ? { sources: [...sources] } : {}) };
}

/** Throws an `InputError`. */
export function readDocument(data: Json): { project: Project; document: ProjectDocument } {
  if (formatOf(data) !== PROJECT_FORMAT) throw new InputError('this is not an Addonsmith project');
  const document = checked(DOCUMENT, data);
  const { files, sources, seed = newSeed() } = document;
  try {
    const spec = validateSpec(document.spec);
    return { document, project: { spec, files: new Map(files), sources: new Map(sources), seed } };
  } catch (error) {
    throw error instanceof SpecError ? damaged(error.message) : error;
  }
}

export function parseJson(documentText: string): Json {
  try {
    return JSON.parse(documentText);
  } catch (error) {
    throw error instanceof SyntaxError ? damaged(error.message) : error;
  }
}

/** Checks data that a program wrote, where a fault is damage rather than a slip. Throws an `InputError`. */
export function checked<S extends v.GenericSchema>(schema: S, data: unknown): v.InferOutput<S> {
  const { success, output, issues } = v.safeParse(schema, data, {
    abortEarly: true,
    message: ({ input }) => (input === undefined ? 'is missing' : 'has the wrong type'),
  });
  if (success) return output;
  throw damaged(`${v.getDotPath(issues[0])} ${issues[0].message}`);
}

export function damaged(cause: string): InputError {
  return new InputError(`the project is damaged: ${cause}`);
}

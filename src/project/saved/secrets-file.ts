import * as v from 'valibot';
import { InputError, inFile, unlessBadInput } from '../../data/input-error.ts';
import type { JsonObject } from '../../data/json.ts';
import { getAt, parsePath } from '../../data/path.ts';
import { encodeText } from '../../data/text.ts';
import { formatValues, setValue } from '../../data/yaml/edit.ts';
import { readValues } from '../../data/yaml/values.ts';
import { digestBytes } from '../../sources/file-sets.ts';
import { SECRETS_FILE } from '../project.ts';

const HEADING = '# The credentials of this project, and the seed of its generated keys. Keep this file out of git.\n';
const MAP = 'must be a map of keys';

const SECRETS = v.strictObject(
  {
    seed: v.optional(v.pipe(v.string('must be text'), v.regex(/^[\da-f]{64}$/, 'must be 64 hex digits'))),
    /** By file, and then by the value's name as `--set` writes it. */
    values: v.optional(v.record(v.string(), v.record(v.string(), v.unknown(), MAP), MAP), {}),
    /** By file: its text with the credentials where they stood, and the digest of the tracked text that was made of it. */
    asTyped: v.optional(v.record(v.string(), v.object({ tracked: v.string(), text: v.string() }, MAP), MAP), {}),
  },
  'is not a key of this file',
);

export type Secrets = v.InferOutput<typeof SECRETS>;

/** Throws an `InputError`. */
export function readSecrets(text: string): Secrets {
  return inFile(SECRETS_FILE, () => {
    const { success, output, issues } = v.safeParse(SECRETS, readValues(text, 'go'));
    if (success) return output;
    throw new InputError(`${v.getDotPath(issues[0])} ${issues[0].message}`);
  });
}

export function writeSecrets(secrets: Secrets): string {
  const filled = Object.entries(secrets).filter(([, value]) => Object.keys(value ?? {}).length > 0);
  return HEADING + formatValues(Object.fromEntries(filled) as JsonObject, 'go');
}

export function digestText(text: string): string {
  return digestBytes(encodeText(text)).slice(0, 16);
}

/** A tracked file with its credentials put back. A value that was since written into the tracked file wins. */
export function withSecrets(file: string, tracked: string, secrets: Secrets): string {
  const typed = Object.hasOwn(secrets.asTyped, file) ? secrets.asTyped[file] : undefined;
  const values = Object.hasOwn(secrets.values, file) ? (secrets.values[file] as JsonObject) : {};
  let text = typed?.tracked === digestText(tracked) ? typed.text : tracked;
  const written = Object.keys(values).length ? unlessBadInput(() => readValues(tracked, 'go')) : undefined;
  for (const [name, value] of written ? Object.entries(values) : []) {
    const path = parsePath(name);
    if (path && getAt(written, path) === undefined) text = setValue(text, path, value, 'go');
  }
  return text;
}

import * as v from 'valibot';
import { InputError, inFile, unlessBadInput } from '../../data/input-error.ts';
import { getKey, isObject, type Json, type JsonObject } from '../../data/json.ts';
import { getAt, parsePath } from '../../data/path.ts';
import { leavesOf } from '../../data/path-set.ts';
import { encodeText } from '../../data/text.ts';
import { formatValues, setValue, unsetValue } from '../../data/yaml/edit.ts';
import { readValues } from '../../data/yaml/values.ts';
import { digestBytes } from '../../sources/file-sets.ts';
import { lineInSpec } from '../file/read.ts';
import { SECRETS_FILE } from '../project.ts';
import { holdsPlaceholder, PLACEHOLDER } from '../secrets/left-out.ts';

const HEADING = '# The credentials of this project, and the seed of its generated keys. Keep this file out of git.\n';
const MAP = 'must be a map of keys';
const SEED = 'must be 64 hex digits in quotes';

const SECRETS = v.strictObject(
  {
    seed: v.optional(v.pipe(v.string(SEED), v.regex(/^[\da-f]{64}$/, SEED))),
    /** By file, and then by placeholder or by the value's name as `--set` writes it. */
    values: v.optional(v.record(v.string(), v.custom<JsonObject>(isObject, MAP), MAP), {}),
    /** By file: its text as typed, credentials included. It is used only while `digest` still matches `digestOf`. */
    asTyped: v.optional(v.record(v.string(), v.object({ digest: v.string(), text: v.string() }, MAP), MAP), {}),
  },
  'is not a key of this file, which has seed, values and asTyped',
);

export type Secrets = v.InferOutput<typeof SECRETS>;

/** Throws an `InputError`. */
export function readSecrets(text: string): Secrets {
  return inFile(SECRETS_FILE, () => {
    const { success, output, issues } = v.safeParse(SECRETS, readValues(text, 'go'));
    if (success) return output;
    const path = (issues[0].path ?? []).map(({ key }) => String(key));
    throw new InputError(`${path.join('.')} ${issues[0].message}`, { line: lineInSpec(text, path) });
  });
}

/** Of an existing text, only what changed is touched. */
export function writeSecrets(secrets: Secrets, existing?: string): string {
  const isFilled = ([, value]: [string, unknown]): boolean => Object.keys(value ?? {}).length > 0;
  const parts = Object.entries({ seed: secrets.seed, values: secrets.values, asTyped: secrets.asTyped });
  if (existing === undefined)
    return HEADING + formatValues(Object.fromEntries(parts.filter(isFilled)) as JsonObject, 'go');
  return parts.reduce(
    (text, part) =>
      isFilled(part) ? setValue(text, [part[0]], part[1] as Json, 'go') : unsetValue(text, [part[0]], 'go'),
    existing,
  );
}

/** Changes with any edit to a tracked file or to its credentials. */
export function digestOf(tracked: string, credentials: JsonObject): string {
  const sorted = Object.entries(credentials).sort(([a], [b]) => (a < b ? -1 : 1));
  // Git may change the line ends of a tracked file.
  return digestBytes(encodeText(JSON.stringify([tracked.replaceAll('\r\n', '\n'), sorted]))).slice(0, 16);
}

export function credentialsIn(secrets: Secrets, file: string): JsonObject {
  return (getKey(secrets.values, file) ?? {}) as JsonObject;
}

/**
 * A tracked file with its credentials put back. A value that was since written into the tracked file wins. In a patch,
 * each placeholder stands for a stretch of the text as it was typed.
 */
export function withSecrets(file: string, tracked: string, secrets: Secrets, isPatch = false): string {
  const credentials = credentialsIn(secrets, file);
  const typed = getKey(secrets.asTyped, file) as Secrets['asTyped'][string] | undefined;
  if (typed?.digest === digestOf(tracked, credentials)) return typed.text;
  if (!Object.keys(credentials).length) return tracked;
  const fill = (text: string): string => text.replace(PLACEHOLDER, (name) => String(getKey(credentials, name) ?? name));
  const written = !isPatch && unlessBadInput(() => readValues(tracked, 'go'));
  if (!written) return fill(tracked);

  let text = tracked;
  for (const { path, value } of leavesOf(written, 'list-items').filter((leaf) => holdsPlaceholder(leaf.value))) {
    // In an argument of `--set-json`, the placeholder has quotes that the JSON it stands for does not.
    const masked = path.includes('setJson') ? String(value).replace(/="(\w+)"$/, '=$1') : String(value);
    const filled = getKey(credentials, masked) ?? fill(masked);
    if (filled !== masked) text = setValue(text, path, filled, 'go');
  }
  for (const [name, value] of Object.entries(credentials)) {
    const path = holdsPlaceholder(name) ? undefined : parsePath(name);
    if (path && getAt(written, path) === undefined) text = setValue(text, path, value, 'go');
  }
  return text;
}

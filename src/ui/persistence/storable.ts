import { type Json, jsonEqual } from '../../data/json.ts';
import { getAt, overlaps, type Path, parsePath } from '../../data/path.ts';
import { isSecretName, standsForSecret } from '../../fields/secrets/names.ts';
import type { AddonResult } from '../../pipeline/result.ts';
import { namedFiles } from '../../project/file/paths.ts';
import {
  applyChange,
  type Change,
  type Difference,
  differences,
  readIfValid,
  withDifference,
} from '../../project/merge.ts';
import type { Project } from '../../project/project.ts';
import { isDistinctive } from '../../project/secrets/copies.ts';
import { currentEnvironment } from '../state/selectors.ts';
import type { State } from '../state/store.ts';

/** Too short for a token, and without the punctuation of an address or of a line of configuration. */
const PLAIN_WORD = /^[\w.-]{1,15}$/;

/**
 * The stored project plus those unsaved edits that are known to hold no credential. A closing page cannot wait for the
 * worker's search, so this goes by the last results. An edit is harmless if they saw its value and found no credential
 * in it, or if it puts a plain word in place of such a value. Edits to comments are dropped.
 */
export function withHarmlessEdits(state: State, stored: Project, { from, to }: Change<Project>): Project {
  const { spec, sources } = holdsFreeText(from, to) ? stored : applyChange({ ...stored }, { from, to });
  const files = namedFiles(spec).map(({ path: file }): [string, string] => {
    const [earlier, text] = [from.files.get(file) ?? '', to.files.get(file) ?? ''];
    const [before, after] = text === earlier ? [] : [earlier, text].map(readIfValid);
    const edits = before && after ? differences(before, after) : [];
    const harmless = edits.filter((edit) => isHarmless(state, file, edit));
    return [file, harmless.reduce(withDifference, stored.files.get(file) ?? '')];
  });
  return { ...stored, spec, sources, files: new Map(files) };
}

/** Whether `withHarmlessEdits` would keep all of this change. Newly opened files cannot be stored without waiting. */
export function isWhollyHarmless(state: State, change: Change<Project>): boolean {
  const { from, to } = change;
  if (holdsFreeText(from, to)) return false;
  if ([...to.sources].some(([path, { digest }]) => from.sources.get(path)?.digest !== digest)) return false;
  const { files } = withHarmlessEdits(state, from, change);
  return [...files].every(([file, text]) => text === (to.files.get(file) ?? ''));
}

function isHarmless(state: State, file: string, { path, value }: Difference): boolean {
  if (value === undefined || value === null || typeof value === 'boolean') return true;
  const user = currentEnvironment(state)?.installations.find(({ layers }) => layers.some(({ name }) => name === file));
  const result = user && state.results.get(user.key);
  if (!result || result.credentials.some((name) => overlaps(parsePath(name) ?? [], path))) return false;
  return jsonEqual(getAt(result.values, path), value) || isWordInHarmlessPlace(result, path, value);
}

/**
 * Whether a plain word cannot be a credential: the last results saw an ordinary value at its path, and it repeats no
 * known credential. A value such as `no` or `${NAME}` proves nothing, since it is harmless at any path.
 */
function isWordInHarmlessPlace({ values, credentials }: AddonResult, path: Path, value: Json): boolean {
  const [seen, word] = [textOf(getAt(values, path)), textOf(value)];
  if (!seen || standsForSecret(seen) || isSecretName(path) || !PLAIN_WORD.test(word)) return false;
  const known = credentials.map((name) => textOf(getAt(values, parsePath(name) ?? [])));
  return !isDistinctive(word) || !known.some((text) => text.includes(word) || (text !== '' && word.includes(text)));
}

function textOf(value: Json | undefined): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** Whether an edit put anything but a name or a switch into the project file, such as an argument of `--set`. */
function holdsFreeText(from: Project, to: Project): boolean {
  const words = ({ spec }: Project): string[] => JSON.stringify(spec).match(/"(?:[^"\\]|\\.)*"/g) ?? [];
  const known = new Set(words(from));
  return words(to).some((word) => !known.has(word) && !/^"[\w./-]*"$/.test(word));
}

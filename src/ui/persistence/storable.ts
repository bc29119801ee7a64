import { jsonEqual } from '../../data/json.ts';
import { getAt, overlaps, parsePath } from '../../data/path.ts';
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
import { currentEnvironment } from '../state/selectors.ts';
import type { State } from '../state/store.ts';

/**
 * The stored project with those unsaved edits that are known to hold no credential. A page that closes cannot wait for
 * the worker's search, so it goes by the last results: a text, a number or a list counts only if they have seen that very value
 * and did not name it as a credential. Comments are left behind.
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

function isHarmless(state: State, file: string, { path, value }: Difference): boolean {
  if (value === undefined || value === null || typeof value === 'boolean') return true;
  const user = currentEnvironment(state)?.installations.find(({ layers }) => layers.some(({ name }) => name === file));
  const result = user && state.results.get(user.key);
  if (!result || !jsonEqual(getAt(result.values, path), value)) return false;
  return !result.credentials.some((name) => overlaps(parsePath(name) ?? [], path));
}

/** Whether an edit put anything but a name or a switch into the project file, such as an argument of `--set`. */
function holdsFreeText(from: Project, to: Project): boolean {
  const words = ({ spec }: Project): string[] => JSON.stringify(spec).match(/"(?:[^"\\]|\\.)*"/g) ?? [];
  const known = new Set(words(from));
  return words(to).some((word) => !known.has(word) && !/^"[\w./-]*"$/.test(word));
}

import { jsonEqual } from '../../data/json.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { applyChange, type Change, differences, readIfValid, withDifference } from '../../project/merge.ts';
import type { Project } from '../../project/project.ts';
import { currentEnvironment } from '../state/selectors.ts';
import type { State } from '../state/store.ts';

/**
 * The stored project with those unsaved edits that are known to hold no credential. A page that closes cannot wait for
 * the worker's search, so it goes by the last results: a text or a list counts only if they have seen that very value
 * and did not name it as a secret. Comments are left behind.
 */
export function withHarmlessEdits(state: State, stored: Project, { from, to }: Change<Project>): Project {
  const files = new Map(to.files);
  for (const [file, text] of to.files) {
    const earlier = from.files.get(file) ?? '';
    const [before, after] = text === earlier ? [] : [earlier, text].map(readIfValid);
    const edits = before && after ? differences(before, after) : [];
    const harmless = edits.filter(({ path, value }) => {
      const isPlain = value === undefined || value === null || typeof value === 'boolean';
      return isPlain || wasCleared(state, file, path, (seen) => jsonEqual(seen, value));
    });
    files.set(file, harmless.reduce(withDifference, earlier));
  }
  // `from` may hold credentials, and the merge takes over nothing but what differs from it.
  const merged = applyChange({ ...stored }, { from, to: { ...to, files } });
  return { ...merged, spec: holdsFreeText(from, to) ? stored.spec : merged.spec };
}

function wasCleared(state: State, file: string, path: Path, isSame: (seen: ReturnType<typeof getAt>) => boolean): boolean {
  const user = currentEnvironment(state)?.installations.find(({ layers }) => layers.some(({ name }) => name === file));
  const result = user && state.results.get(user.key);
  if (!result || !isSame(getAt(result.values, path))) return false;
  const name = formatPath(path);
  return !result.secrets.some((secret) => secret.startsWith(name) || name.startsWith(secret));
}

/** Whether an edit put anything but a name or a switch into the project file, such as an argument of `--set`. */
function holdsFreeText(from: Project, to: Project): boolean {
  const words = ({ spec }: Project): string[] => JSON.stringify(spec).match(/"(?:[^"\\]|\\.)*"/g) ?? [];
  const known = new Set(words(from));
  return words(to).some((word) => !known.has(word) && !/^"[\w./-]*"$/.test(word));
}

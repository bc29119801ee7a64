import type { TextFile } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import { checkValuesSize } from '../data/limits.ts';
import type { Profile } from '../formats/helm/profile.ts';
import type { Traits } from '../formats/traits.ts';
import type { LayerSpec } from '../project/project.ts';
import { fromBytes } from '../template/go/index.ts';
import type { Context } from './context.ts';
import type { SourceOptions } from './options.ts';
import { isFolder, readFiles, readInput } from './read-files.ts';
import type { UserPaths } from './user-paths.ts';

/** One `KEY=FILE` or `KEY={FILE,FILE}` of an argument, and the comma behind it. A backslash escapes. */
const FILE_ASSIGNMENT = /((?:\\.|[^\\=,])+)=(?:\{((?:\\.|[^\\}])*)\}|((?:\\.|[^\\,])*)),?/gsy;

/** The layers of `--set` and its variants. As in Helm, their order is fixed, whatever it is on the command line. */
export async function setLayersOf(
  { set, setString, setJson, setFile = [], setLiteral }: SourceOptions,
  traits: Traits,
  userPaths: UserPaths,
  context: Context,
): Promise<LayerSpec[]> {
  const read = (path: string): Promise<string> => readValue(path, userPaths, context);
  const inlined = await Promise.all(setFile.map((argument) => inlineFiles(argument, traits, read)));
  return [
    setJson && { setJson },
    set && { set },
    setString && { setString },
    ...inlined,
    setLiteral && { setLiteral },
  ].filter((layer) => layer !== undefined);
}

/** Turns a `--set-file` argument into a layer that holds the files' texts, since a project cannot name local paths. */
async function inlineFiles(
  argument: string,
  { hasVariables }: Traits,
  read: (path: string) => Promise<string>,
): Promise<LayerSpec> {
  const matches = [...argument.matchAll(FILE_ASSIGNMENT)];
  if (matches.map(([whole]) => whole).join('') !== argument) {
    throw new InputError(`--set-file ${argument} is not of the form KEY=FILE`);
  }
  const readEscaped = (path: string): Promise<string> => read(path.replace(/\\(.)/gs, '$1'));
  const assignments = matches.map(async ([, key, list, path = '']) => {
    if (list === undefined) return { key, value: await readEscaped(path) };
    return { key, value: await Promise.all((list.match(/(?:\\.|[^\\,])+/gs) ?? []).map(readEscaped)) };
  });
  const values = await Promise.all(assignments);
  // Where values may hold expressions, a file's braces must not be taken for one.
  return hasVariables && values.every(({ value }) => typeof value === 'string')
    ? { setLiteral: values.map(({ key, value }) => `${key}=${value}`) }
    : { setJson: values.map(({ key, value }) => `${key}=${JSON.stringify(value)}`) };
}

/** Every byte counts, as in Helm, so that a certificate or a key store arrives whole. */
async function readValue(path: string, userPaths: UserPaths, { stdin }: Context): Promise<string> {
  if (!path) return '';
  if (path !== '-' && isFolder(path)) throw new InputError('this is a folder; give --set-file a file', { file: path });
  userPaths.addInput(path);
  const [bytes = new Uint8Array()] = path === '-' ? [await readInput(stdin())] : readFiles(path).values();
  checkValuesSize(bytes, path);
  return fromBytes(bytes);
}

/**
 * Helm 4 takes a whole object after `--set-json`, and merges it as it would a last values file. It becomes such a file
 * here, so that a project's `setJson` always names its keys. Throws an `InputError`.
 */
export function splitJsonObjects(
  all: string[] | undefined,
  profile: Profile | undefined,
): { objects: TextFile[]; assignments: string[] | undefined } {
  const count = (all ?? []).findLastIndex((argument) => /^\s*\{/.test(argument)) + 1;
  if (!all || !count) return { objects: [], assignments: all };
  if (!profile?.setsJsonObjects)
    throw new InputError('--set-json takes KEY=JSON. A whole object needs a chart and --helm 4');
  const objects = all.slice(0, count).map((argument) => {
    try {
      return { name: '--set-json', text: `${JSON.stringify(JSON.parse(argument), null, 2)}\n` };
    } catch {
      throw new InputError('--set-json: a whole object must be JSON, and must come before any KEY=JSON');
    }
  });
  return { objects, assignments: count < all.length ? all.slice(count) : undefined };
}

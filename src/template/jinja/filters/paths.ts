/** File paths as text. None of these looks at a file. */
import { type Builtin, type Builtins, plain, REQUIRED } from '../library/signature.ts';
import { joinTexts, scan, splitAt, strippedRange } from '../values/characters.ts';
import { asString, expected, fail, isSequence, List, type Value } from '../values/value.ts';

function ofPath(answer: (path: string) => Value): Builtin {
  return plain({}, (path) => answer(scan(asString(path))));
}

function segmentsOf(path: string): string[] {
  return splitAt(path, '/').filter((segment) => segment !== '' && segment !== '.');
}

function resolved(path: string): string[] {
  const kept: string[] = [];
  for (const segment of segmentsOf(path)) {
    if (segment === '..' && (kept.length ? kept.at(-1) !== '..' : path.startsWith('/'))) kept.pop();
    else kept.push(segment);
  }
  return kept;
}

function sharedLength(a: readonly string[], b: readonly string[]): number {
  const index = a.findIndex((segment, position) => segment !== b[position]);
  return index === -1 ? a.length : index;
}

function splitPath(path: string, separators: string): [folder: string, name: string] {
  const cut = Math.max(...[...separators].map((separator) => path.lastIndexOf(separator))) + 1;
  const folder = path.slice(0, cut);
  return [folder.slice(...strippedRange(folder, 'end', separators)) || folder, path.slice(cut)];
}

function splitDrive(path: string): [drive: string, rest: string] {
  const drive = /^([\\/]{2}[^\\/]*([\\/][^\\/]*)?|[^\\/]:)/.exec(path)?.[0] ?? '';
  return [drive, path.slice(drive.length)];
}

function pathsIn(value: Value): string[] {
  const paths = isSequence(value) ? value.values().map(asString) : expected('a list of paths', value);
  return paths.length ? paths : fail('the list of paths is empty');
}

export const PATH_FILTERS: Builtins = {
  basename: ofPath((path) => splitPath(path, '/')[1]),
  dirname: ofPath((path) => splitPath(path, '/')[0]),
  win_basename: ofPath((path) => splitPath(splitDrive(path)[1], '/\\')[1]),
  win_dirname: ofPath((path) => splitDrive(path)[0] + splitPath(splitDrive(path)[1], '/\\')[0]),
  win_splitdrive: ofPath((path) => List.of(splitDrive(path), 'tuple')),
  splitext: ofPath((path) => {
    const name = splitPath(path, '/')[1].replace(/^\.+/, '');
    const extension = name.includes('.') ? name.slice(name.lastIndexOf('.')) : '';
    return List.of([path.slice(0, path.length - extension.length), extension], 'tuple');
  }),
  normpath: ofPath((path) => (/^(\/\/(?!\/)|\/)/.exec(path)?.[0] ?? '') + resolved(path).join('/') || '.'),
  path_join: plain({}, (value) => {
    if (typeof value === 'string') return value;
    const paths = pathsIn(value);
    const kept = paths.slice(
      Math.max(
        0,
        paths.findLastIndex((path) => path.startsWith('/')),
      ),
    );
    return joinTexts(
      kept.map((path, index) => (index === kept.length - 1 || path === '' || path.endsWith('/') ? path : `${path}/`)),
    );
  }),
  commonpath: plain({}, (value) => {
    const paths = pathsIn(value);
    const [root, other] = new Set(paths.map((path) => (path.startsWith('/') ? '/' : '')));
    if (other !== undefined) fail('the paths must be all absolute or all relative');
    return (
      root +
      paths
        .map(segmentsOf)
        .reduce((shared, next) => shared.slice(0, sharedLength(shared, next)))
        .join('/')
    );
  }),
  relpath: plain({ start: REQUIRED }, (value, args) => {
    const [path, start] = [asString(value) || fail('the path is empty'), asString(args.start)];
    const [to, from] = [resolved(path), resolved(start)];
    const shared = sharedLength(from, to);
    if (path.startsWith('/') !== start.startsWith('/') || from[shared] === '..')
      fail('the answer depends on the folder that Ansible runs in');
    return [...from.slice(shared).map(() => '..'), ...to.slice(shared)].join('/') || '.';
  }),
};

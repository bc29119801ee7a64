import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { formatPlace, InputError } from '../../data/input-error.ts';
import { decodeText } from '../../data/text.ts';
import { saveProject } from '../../engine/save.ts';
import { type Imported, type ImportRequest, importReleases } from '../../interop/import/import.ts';
import type { Note } from '../../interop/import/release.ts';
import { describeImported, NOTE_HEADINGS } from '../../interop/import/report.ts';
import type { Repository } from '../../interop/import/repository.ts';
import { holdsReleases } from '../../interop/releases/holds-releases.ts';
import { importDump } from '../../interop/releases/import-dump.ts';
import { NEWEST_KUBE_VERSION } from '../../kube/versions.ts';
import { namedPaths, OWN_FILES } from '../../project/file/paths.ts';
import { PROJECT_FILE, SECRETS_FILE } from '../../project/project.ts';
import { checkOptions, knownVersion } from '../apply-options.ts';
import type { Context } from '../context.ts';
import { checkoutOf, diskRepository } from '../disk-repository.ts';
import { pathInProject } from '../project-folder.ts';
import { explainSystemError, isFolder, listFiles, readInput, readListed } from '../read-files.ts';
import { EXIT, printable } from '../runtime.ts';
import { writeAtomically } from '../write-file.ts';

/** What standard input is called. No file has this name, so the project cannot come to refer to it. */
const STDIN = '#stdin';

export async function run(
  path: string,
  { output, kubeVersion }: { output: string; kubeVersion?: string },
  context: Context,
): Promise<number> {
  checkOptions(path, { kubeVersion });
  if (path !== '-' && !existsSync(path)) throw new InputError('there is no such file or folder', { file: path });
  if (existsSync(output) && !isFolder(output)) throw new InputError('this is not a folder', { file: output });
  if (existsSync(join(output, PROJECT_FILE))) {
    throw new InputError('there is a project already. Remove this file, or choose another folder', {
      file: join(output, PROJECT_FILE),
    });
  }
  const { root, ...request } = locate(path, output, context);
  const disk = diskRepository(root);
  const input = path === '-' ? await readInput(context.stdin()) : undefined;
  const repository: Repository = { ...disk, read: (file) => (file === STDIN ? input : disk.read(file)) };
  const shown = (file: string): string => {
    if (file === STDIN) return 'stdin';
    return isAbsolute(path) ? resolve(root, file) : relative('', resolve(root, file)) || '.';
  };

  let imported: Imported;
  try {
    const target = knownVersion(kubeVersion) ?? NEWEST_KUBE_VERSION;
    const text = decodeText(repository.read(request.path) ?? new Uint8Array());
    imported = holdsReleases(text)
      ? await importDump({ name: request.path, text }, target)
      : importReleases(repository, { ...request, kubeVersion: target });
  } catch (error) {
    if (error instanceof InputError) error.place.file = shown(error.place.file ?? request.path);
    throw error;
  }
  const notes = formatNotes(imported.notes, shown);
  if (!Object.keys(imported.project.spec.addons).length) {
    context.stderr(notes);
    throw new InputError('it has no HelmRelease, Application or helmfile release that can be imported', {
      file: shown(request.path),
    });
  }
  writeProject(imported, output, context);
  const summary = `Imported ${describeImported(imported.project.spec)} into ${join(output, PROJECT_FILE)}.`;
  context.stdout(`${notes}${printable(summary)}\n`);
  return EXIT.fine;
}

/**
 * Decides which folder the import may read, its `root`: the git checkout that holds PATH, else the output folder if
 * that holds PATH, else PATH's own folder. The other paths of the result are relative to `root`.
 */
function locate(path: string, output: string, { env }: Context): Omit<ImportRequest, 'kubeVersion'> & { root: string } {
  const start = realpathSync.native(path === '-' ? '.' : path);
  const folder = isFolder(start) ? start : dirname(start);
  const project = existsSync(output) ? realpathSync.native(output) : resolve(output);
  const wider = checkoutOf(folder, env.HOME) ?? (pathWithin(project, folder) === undefined ? undefined : project);
  const root = wider ?? folder;
  const home = pathWithin(root, project);
  if (path === '-') {
    // Paths in a helmfile from standard input are relative to the working directory.
    return { root: folder, path: STDIN, home: pathWithin(folder, project) };
  }
  return { root, path: pathWithin(root, start) ?? '', home, ...(wider && { surroundings: '' }) };
}

function pathWithin(folder: string, path: string): string | undefined {
  const steps = relative(folder, path).split(sep);
  return steps[0] === '..' || isAbsolute(steps.join(sep)) ? undefined : steps.join('/');
}

/** Adds files to the folder, and changes none of the user's but `.gitignore`. The project file comes last. */
function writeProject({ project, sources }: Imported, output: string, { library, evaluators }: Context): void {
  try {
    mkdirSync(output, { recursive: true });
    for (const source of sources) library.provide(source);
    const named = namedPaths(project.spec);
    const present = [...OWN_FILES, ...named.files, ...named.sources].filter((file) => existsSync(join(output, file)));
    const listing = listFiles(new Map(present.map((file) => [file, join(output, file)])), {
      name: output,
      within: output,
    });
    const onto = readListed(listing);
    const { files } = saveProject(project, { kind: 'folder', onto }, evaluators);
    const changed = [...files].filter(([file, bytes]) => bytes !== onto.get(file));
    const [occupied] = changed.find(([file]) => onto.has(file) && !OWN_FILES.includes(file)) ?? [];
    if (occupied)
      throw new InputError('this file is in the way. Choose another folder', { file: join(output, occupied) });
    for (const [file, bytes] of changed.sort(([a], [b]) => Number(a === PROJECT_FILE) - Number(b === PROJECT_FILE))) {
      mkdirSync(dirname(pathInProject(output, file)), { recursive: true });
      writeAtomically(join(output, file), bytes, { secret: file === SECRETS_FILE });
    }
  } catch (error) {
    throw explainSystemError(error, output);
  }
}

/** The gravest notes come last, where a terminal leaves them in view. */
function formatNotes(notes: readonly Note[], shown: (file: string) => string): string {
  const blocks = Object.entries(NOTE_HEADINGS).map(([kind, heading]) => {
    const lines = notes
      .filter((note) => note.kind === kind)
      .map(({ file, line, message }) => `  ${formatPlace({ file: shown(file), line })}: ${message}\n`);
    return lines.length ? `${heading}:\n${lines.join('')}\n` : '';
  });
  return printable(blocks.reverse().join(''));
}

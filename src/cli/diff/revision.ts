/** The files of a command line as a git revision has them. The user's checkout and its index stay as they are. */
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { InputError } from '../../data/input-error.ts';
import { findCheckout } from '../../formats/ansible/layout.ts';
import { PROJECT_FILE, SECRETS_FILE } from '../../project/project.ts';
import type { SourceOptions } from '../options.ts';
import { isFolder } from '../read-files.ts';

const SYMBOLIC_LINK = /(^|\0)120000 /;

/**
 * Calls `open` with SOURCE and the values files as they were at the revision, in a folder that goes afterwards. A values
 * file that the revision lacks is taken as it is now. Undefined where the revision lacks SOURCE itself.
 */
export async function atRevision<T>(
  revision: string,
  source: string,
  options: SourceOptions,
  open: (source: string, options: SourceOptions) => Promise<T>,
): Promise<T | undefined> {
  const given = [source, ...(options.values ?? [])].filter((path) => existsSync(path));
  const [first] = given.map((path) => realpathSync.native(path));
  if (!first) throw new InputError('--against-ref takes a SOURCE or a values file that is kept in git');
  const scratch = mkdtempSync(join(tmpdir(), 'addonsmith-'));
  try {
    const run = (folder: string, args: string[], failure: string, input?: string): string =>
      git(folder, args, { failure, input, index: join(scratch, 'index') });
    const top = run(
      isFolder(first) ? first : dirname(first),
      ['rev-parse', '--show-toplevel'],
      `${given[0]} is not in a git repository`,
    ).trimEnd();
    const unknown = `git knows no revision ${revision}. In a shallow clone, fetch it first`;
    const tree = run(top, ['rev-parse', '--verify', '--end-of-options', `${revision}^{tree}`], unknown).trimEnd();
    const root = join(scratch, 'tree', basename(top));
    const inTree = (path: string): string | undefined => {
      const inner = existsSync(path) ? relative(top, realpathSync.native(path)) : '..';
      return inner.split(sep)[0] === '..' || isAbsolute(inner) ? undefined : inner || '.';
    };

    const failure = `git cannot read the files of ${revision}`;
    run(top, ['read-tree', tree], failure);
    const wanted = given.flatMap((path) => inTree(folderThatMatters(path)) ?? []);
    // A symbolic link may lead anywhere in the repository, so if there is one, the whole tree is checked out.
    const paths = SYMBOLIC_LINK.test(run(top, ['ls-files', '-z', '--stage', '--', ...wanted], failure)) ? [] : wanted;
    run(
      top,
      ['checkout-index', '-z', '--stdin', `--prefix=${root}/`],
      failure,
      run(top, ['ls-files', '-z', '--', ...paths], failure),
    );

    const then = (path: string): string | undefined => {
      const inner = inTree(path);
      return inner !== undefined && existsSync(join(root, inner)) ? join(root, inner) : undefined;
    };
    const old = existsSync(source) ? then(source) : source;
    if (old === undefined) return undefined;
    if (old !== source) copySecrets(folderThatMatters(source), isFolder(old) ? old : dirname(old));
    return await open(old, { ...options, values: options.values?.map((path) => then(path) ?? path) }).catch((error) => {
      if (error instanceof InputError) error.place.file &&= error.place.file.replace(root + sep, `${revision}:`);
      throw error;
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** What must be checked out for a path: all roles for a role, and the folder for `Chart.yaml` or a project file. */
function folderThatMatters(path: string): string {
  const isMarker = [PROJECT_FILE, 'Chart.yaml'].includes(basename(path));
  return findCheckout(realpathSync.native(path), isFolder)?.roles ?? (isMarker ? dirname(path) : path);
}

/** Git ignores the credentials of a project, so both sides get the present ones. */
function copySecrets(from: string, to: string): void {
  const [file, copy] = [join(from, SECRETS_FILE), join(to, SECRETS_FILE)];
  if (existsSync(file) && existsSync(join(to, PROJECT_FILE))) {
    rmSync(copy, { force: true });
    copyFileSync(file, copy);
  }
}

function git(
  folder: string,
  args: string[],
  { failure, input, index }: { failure: string; input?: string; index: string },
): string {
  const env = { ...process.env, GIT_INDEX_FILE: index, GIT_LITERAL_PATHSPECS: '1' };
  const { status, stdout, error } = spawnSync('git', ['-C', folder, ...args], {
    env,
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (error) throw new InputError(`a revision needs git, which cannot be run: ${error.message}`);
  if (status !== 0) throw new InputError(failure);
  return stdout;
}

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';

/** A commit, and a git directory that holds it. */
export interface Commit {
  gitDir: string;
  id: string;
}

const SYMLINK_MODE = '120000';

function git(gitDir: string, args: string[], env: NodeJS.ProcessEnv = {}): Buffer {
  return execFileSync('git', ['--git-dir', gitDir, ...args], {
    env: { ...process.env, ...env },
    maxBuffer: 256 * 1024 * 1024,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}

/** Fetches one commit of a repository on GitHub, without its history, unless the git directory already has it. */
export function fetchCommit(repository: string, { gitDir, id }: Commit): void {
  mkdirSync(gitDir, { recursive: true });
  git(gitDir, ['init', '--quiet', '--bare']);
  if (spawnSync('git', ['--git-dir', gitDir, 'cat-file', '-e', `${id}^{tree}`]).status === 0) return;
  git(gitDir, ['fetch', '--quiet', '--depth', '1', `https://github.com/${repository}`, id]);
}

/**
 * Writes a folder or file of a commit to `target`. A symbolic link in a folder is replaced by what it names, which may
 * lie outside that folder. The whole tree, whose path is `.`, keeps its links.
 */
export function extract(commit: Commit, path: string, target: string): void {
  const { gitDir } = commit;
  const object = `${commit.id}:${path === '.' ? '' : path}`;
  rmSync(target, { recursive: true, force: true });
  if (git(gitDir, ['cat-file', '-t', object]).toString().trim() === 'blob') {
    mkdirSync(resolve(target, '..'), { recursive: true });
    writeFileSync(target, git(gitDir, ['cat-file', 'blob', object]));
    return;
  }
  mkdirSync(target, { recursive: true });
  const index = resolve(`${target}.index`);
  git(gitDir, ['--work-tree', target, '-c', 'core.autocrlf=false', 'read-tree', '--reset', '-u', object], {
    GIT_INDEX_FILE: index,
  });
  rmSync(index);
  if (path === '.') return;
  for (const line of git(gitDir, ['ls-tree', '-rz', object]).toString().split('\0')) {
    const [details = '', name = ''] = line.split('\t');
    if (!details.startsWith(SYMLINK_MODE)) continue;
    const link = git(gitDir, ['cat-file', 'blob', `${commit.id}:${posix.join(path, name)}`]).toString();
    extract(commit, posix.join(path, posix.dirname(name), link), join(target, name));
  }
}

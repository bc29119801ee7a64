import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { load } from 'js-yaml';
import { type Commit, extract, fetchCommit } from './git.ts';

const USAGE = `Usage: npm run corpus -- DIR [PREFIX...] [--git-dirs PATTERN]

Lays out in DIR the public files that conformance and the benchmarks read, from the commits in scripts/corpus/pins.yaml.
A folder that is already there is kept. With a PREFIX, only the folders whose names start with it are laid out.

  --git-dirs PATTERN  Read local git directories, such as '/src/{owner}/{name}/.git', and fetch nothing from GitHub.`;

interface Pins {
  /** Each commit as `OWNER/NAME@ID`, under a short name. */
  commits: Record<string, string>;
  /** The parts of each folder: a place in it, and its source as `SHORT-NAME:PATH`. */
  folders: Record<string, Record<string, string>>;
  /** By folder and file, each text and what replaces it. */
  replacements: Record<string, Record<string, Record<string, string>>>;
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'git-dirs': { type: 'string' } },
});
const pins = load(readFileSync(new URL('pins.yaml', import.meta.url), 'utf8')) as Pins;

function obtainCommit(shortName: string, corpus: string): Commit {
  const [repository = '', id] = pins.commits[shortName]?.split('@') ?? [];
  if (!id) throw new Error(`pins.yaml has no commit named ${shortName}.`);
  const [owner = '', name = ''] = repository.split('/');
  const local = options['git-dirs']?.replaceAll('{owner}', owner).replaceAll('{name}', name);
  if (local) return { gitDir: local, id };
  const commit = { gitDir: join(corpus, '.git-dirs', owner, name), id };
  fetchCommit(repository, commit);
  return commit;
}

/** Replaces a chart archive with a folder of the same name that holds the chart. */
function unpackInPlace(path: string): void {
  const input = readFileSync(path);
  rmSync(path);
  mkdirSync(path);
  execFileSync('tar', ['-xzf', '-', '--strip-components=1', '-C', path], { input });
}

function replaceTexts(file: string, replacements: Record<string, string>): void {
  let text = readFileSync(file, 'utf8');
  for (const [before, after] of Object.entries(replacements)) {
    if (!text.includes(before)) throw new Error(`${file} does not hold ${JSON.stringify(before)}.`);
    text = text.replaceAll(before, after);
  }
  writeFileSync(file, text);
}

/** Builds a folder aside and moves it into place, so that an interrupted run leaves no half of one. */
function layOut(corpus: string, folder: string, parts: Record<string, string>): void {
  const draft = join(corpus, '.draft');
  try {
    for (const [place, source] of Object.entries(parts)) {
      const [shortName = '', path = ''] = source.split(':');
      extract(obtainCommit(shortName, corpus), path, join(draft, place));
      if (path.endsWith('.tgz')) unpackInPlace(join(draft, place));
    }
    for (const [file, replacements] of Object.entries(pins.replacements[folder] ?? {})) {
      replaceTexts(join(draft, file), replacements);
    }
    mkdirSync(dirname(join(corpus, folder)), { recursive: true });
    renameSync(draft, join(corpus, folder));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

const [corpus, ...prefixes] = positionals;
if (!corpus) {
  console.error(USAGE);
  process.exit(2);
}
for (const [folder, parts] of Object.entries(pins.folders)) {
  const wanted = !prefixes.length || prefixes.some((prefix) => folder.startsWith(prefix));
  if (!wanted || existsSync(join(corpus, folder))) continue;
  try {
    layOut(corpus, folder, parts);
    console.log(folder);
  } catch (error) {
    console.error(`Could not lay out ${folder}: ${error instanceof Error ? error.message.trim() : error}`);
    process.exitCode = 1;
  }
}

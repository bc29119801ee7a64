import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { parse } from 'yaml';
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
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'git-dirs': { type: 'string' } },
});
const pins: Pins = parse(readFileSync(new URL('pins.yaml', import.meta.url), 'utf8'));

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

/** Builds a folder aside and moves it into place, so that an interrupted run leaves no half of one. */
function layOut(corpus: string, folder: string, parts: Record<string, string>): void {
  const draft = join(corpus, '.draft');
  try {
    for (const [place, source] of Object.entries(parts)) {
      const [shortName = '', path = ''] = source.split(':');
      extract(obtainCommit(shortName, corpus), path, join(draft, place));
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

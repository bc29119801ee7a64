import { type Files, intoFolder } from '../../data/files.ts';
import { unlessBadInput } from '../../data/input-error.ts';
import { formatPath, getAt } from '../../data/path.ts';
import { encodeText } from '../../data/text.ts';
import { readValues } from '../../data/yaml/values.ts';
import type { Library } from '../../sources/library.ts';
import { namedFiles, namedSources, plainPath } from '../file/paths.ts';
import { writeSpec } from '../file/write.ts';
import { PROJECT_FILE, type Project, SECRETS_FILE } from '../project.ts';
import { redactProject } from '../secrets/redact.ts';
import type { Survey } from '../secrets/survey.ts';
import type { Omission } from './saved.ts';
import { digestText, type Secrets, withSecrets, writeSecrets } from './secrets-file.ts';

export interface WrittenFolder {
  files: Files;
  /** The files that hold a credential or the seed. `.gitignore` lists them. */
  ignored: string[];
  /** What the tracked files lack. */
  omitted: Omission[];
}

/** See `SaveRequest`. */
export function writeFolder(
  project: Project,
  surveys: readonly Survey[],
  library: Library,
  _onto?: Files,
): WrittenFolder {
  const { project: tracked, omitted } = redactProject(project, surveys);
  const secrets: Secrets = { seed: project.seed, values: {}, asTyped: {} };
  for (const { path } of namedFiles(project.spec)) {
    const file = plainPath(path);
    const text = project.files.get(path) ?? '';
    const trackedText = tracked.files.get(path) ?? '';
    if (text === trackedText) continue;
    const values = unlessBadInput(() => readValues(text, 'go'));
    const fields = omitted.flatMap((item) => (item.kind === 'secret' && item.file === path ? [item.field] : []));
    secrets.values[file] = Object.fromEntries(fields.map((field) => [formatPath(field), getAt(values, field)]));
    if (withSecrets(file, trackedText, secrets) !== text)
      secrets.asTyped[file] = { tracked: digestText(trackedText), text };
  }
  const files = new Map(packProject(tracked, library));
  files.set(SECRETS_FILE, encodeText(writeSecrets(secrets)));
  files.set('.gitignore', encodeText(ignoreText([SECRETS_FILE])));
  return { files, ignored: [SECRETS_FILE], omitted };
}

/** The project as it is, with its credentials in its values files and nothing ignored. Never for git or for sharing. */
export function packProject(project: Project, library: Library): Files {
  const { spec, files, sources, seed } = project;
  const texts: [string, string][] = [
    ...namedFiles(spec).map(({ path }): [string, string] => [plainPath(path), files.get(path) ?? '']),
    [PROJECT_FILE, writeSpec(files.get(PROJECT_FILE), spec)],
    [SECRETS_FILE, writeSecrets({ seed, values: {}, asTyped: {} })],
  ];
  const sourceFiles = namedSources(spec).flatMap(({ path }) => {
    const source = sources.get(path);
    return placeSource(plainPath(path), (source && library.filesOf(source)) ?? new Map());
  });
  return new Map([...sourceFiles, ...texts.map(([path, text]): [string, Uint8Array] => [path, encodeText(text)])]);
}

/** A source that was read from one file is written as that file. */
function placeSource(path: string, files: Files): [string, Uint8Array][] {
  const only = files.size === 1 && /\.\w+$/.test(path) && files.get(path.slice(path.lastIndexOf('/') + 1));
  return only ? [[path, only]] : intoFolder(files, path && `${path}/`);
}

/** A `.gitignore` that lists these files. Lines that it already has stay. */
export function ignoreText(paths: readonly string[], existing = '# The files that hold a secret.\n'): string {
  const lines = new Set(existing.split(/\r?\n/));
  const added = paths
    .map((path) => `/${path.replace(/[\\*?[]/g, '\\$&').replace(/\s/g, '?')}`)
    .filter((pattern) => !lines.has(pattern) && !lines.has(pattern.slice(1)));
  const newline = existing.includes('\r\n') ? '\r\n' : '\n';
  const gap = added.length && /[^\n]$/.test(existing) ? newline : '';
  return existing + gap + added.map((pattern) => pattern + newline).join('');
}

import { type Files, intoFolder } from '../../data/files.ts';
import { inFile, unlessBadInput } from '../../data/input-error.ts';
import { type JsonObject, jsonEqual } from '../../data/json.ts';
import { formatPath, parsePath } from '../../data/path.ts';
import { encodeText } from '../../data/text.ts';
import type { Library } from '../../sources/library.ts';
import { IGNORE_FILE, namedFiles, namedSources, patchFiles, plainPath, specEntries } from '../file/paths.ts';
import { parseSpec } from '../file/read.ts';
import { writeSpec } from '../file/write.ts';
import { withoutPointers } from '../in-place/detach.ts';
import { pointerReader, pointersOf } from '../in-place/folder.ts';
import { fileOf, parsePointer } from '../in-place/pointer.ts';
import { writePointed } from '../in-place/write.ts';
import { PROJECT_FILE, type Project, type ProjectSpec, SECRETS_FILE } from '../project.ts';
import { isSourcePath } from '../resolve.ts';
import { filesWithCredentials } from '../secrets/in-files.ts';
import { type Redacted, redactProject } from '../secrets/redact.ts';
import type { Survey } from '../secrets/survey.ts';
import { filesAt, textIn } from './read-folder.ts';
import type { Omission } from './saved.ts';
import { credentialsIn, digestOf, readSecrets, type Secrets, withSecrets, writeSecrets } from './secrets-file.ts';

/** With more credentials than this, a file is stored whole under `asTyped`, since restoring each costs a parse. */
const MAX_PUT_BACK = 12;

export interface WrittenFolder {
  files: Files;
  /** The files that hold a credential or the seed. `.gitignore` lists them. */
  ignored: string[];
  /** What the tracked files lack. */
  omitted: Omission[];
}

/** See `SaveRequest`. Throws an `InputError` where the secrets file of `onto` cannot be read. */
export function writeFolder(
  given: Project,
  surveys: readonly Survey[],
  library: Library,
  onto: Files = new Map(),
): WrittenFolder {
  const files = new Map(onto);
  const project = withoutPointers(given, (pointer) => onto.has(fileOf(plainPath(pointer))));
  const [readPointed, shapes] = [pointerReader(onto), pointersOf(project.spec)];
  const oldText = (path: string): string | undefined => readPointed(path)?.text ?? textIn(onto, plainPath(path));
  const write = (path: string, text: string): void => {
    const pointer = parsePointer(path);
    if (text === (pointer ? oldText(path) : textIn(files, path))) return;
    if (pointer) {
      const whole = textIn(files, pointer.file) ?? '';
      const written = inFile(pointer.file, () => writePointed(whole, pointer, text, shapes.get(path) ?? 'values'));
      write(pointer.file, written);
      return;
    }
    const hadMark = onto.get(path)?.subarray(0, 3).join() === encodeText('\ufeff').join();
    files.set(path, encodeText(hadMark ? `\ufeff${text}` : text));
  };

  const old = readSecrets(oldText(SECRETS_FILE) ?? '');
  const redacted = redactProject(
    project,
    surveys.map((survey) => remembering(survey, old)),
    'folder',
    { trackedText: oldText },
  );
  const { spec } = redacted.project;
  const ignored = addSources(files, project, spec, library);

  // The credentials of a file that the project no longer names stay, since another branch may name it.
  const secrets = structuredClone(old);
  const patches = patchFiles(spec);
  for (const [path, trackedText] of redacted.project.files) {
    const file = plainPath(path);
    const typed = project.files.get(path) ?? '';
    const credentials = credentialsOf(redacted, path);
    const before = oldText(file);
    if (
      before !== undefined &&
      jsonEqual(credentials, credentialsIn(old, file)) &&
      withSecrets(file, before, old, patches.has(file)) === typed
    )
      continue;
    write(file, trackedText);
    setCredentials(secrets, file, credentials);
    if (
      Object.keys(credentials).length > MAX_PUT_BACK ||
      withSecrets(file, trackedText, secrets, patches.has(file)) !== typed
    ) {
      secrets.asTyped[file] = { digest: digestOf(trackedText, credentials), text: typed };
    }
  }
  const specText = oldText(PROJECT_FILE) ?? project.files.get(PROJECT_FILE);
  keepOrderOfLeftOut(spec, specText);
  write(PROJECT_FILE, writeSpec(specText, spec));
  setCredentials(secrets, PROJECT_FILE, credentialsOf(redacted, PROJECT_FILE));

  // The seed is stored only if something is generated from it, so that a project's folder is otherwise reproducible.
  if (surveys.some(({ usesSeed }) => usesSeed)) secrets.seed = project.seed;
  const isChanged = !jsonEqual(JSON.parse(JSON.stringify(secrets)), JSON.parse(JSON.stringify(old)));
  if (isChanged) write(SECRETS_FILE, writeSecrets(secrets, oldText(SECRETS_FILE)));
  if (isChanged || ignored.length || !onto.size)
    write(IGNORE_FILE, ignoreText([SECRETS_FILE, ...ignored], oldText(IGNORE_FILE)));
  return { files, ignored: files.has(SECRETS_FILE) ? [SECRETS_FILE, ...ignored] : ignored, omitted: redacted.omitted };
}

/** The project as it is, with its credentials in its values files and nothing ignored. Never for git or for sharing. */
export function packProject(project: Project, library: Library): Files {
  const { spec, files, sources, seed } = withoutPointers(project);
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

/** Marks as secret all that the secrets file already holds, so that none of it moves back into a tracked file. */
function remembering(survey: Survey, old: Secrets): Survey {
  const { installation } = survey;
  const cleared = new Set(installation.notSecrets.map(formatPath));
  const names = installation.layers.flatMap(({ name }) => Object.keys(credentialsIn(old, plainPath(name))));
  const paths = names.filter((name) => !cleared.has(name)).map((name) => parsePath(name) ?? [name]);
  return { ...survey, installation: { ...installation, secrets: [...installation.secrets, ...paths] } };
}

function credentialsOf({ texts }: Redacted, path: string): JsonObject {
  const { taken = [], placeholders } = texts.get(path) ?? {};
  return Object.fromEntries([
    ...taken.flatMap(({ path: field, value }) => (value === undefined ? [] : [[formatPath(field), value]])),
    ...(placeholders?.credentials ?? []),
  ]);
}

function setCredentials(secrets: Secrets, file: string, credentials: JsonObject): void {
  delete secrets.asTyped[file];
  if (Object.keys(credentials).length) secrets.values[file] = credentials;
  else delete secrets.values[file];
}

/**
 * Adds the sources that the folder lacks, and returns those of their files that hold a credential. `spec` records them,
 * and any source that is not at hand, so that a clone knows that it is not whole.
 */
function addSources(files: Map<string, Uint8Array>, project: Project, spec: ProjectSpec, library: Library): string[] {
  const ignored = new Set<string>();
  const before = new Map(files);
  for (const { addon } of specEntries(spec)) {
    if (addon.source === undefined || !isSourcePath(addon.source)) continue;
    const path = plainPath(addon.source);
    if (filesAt(before, path).size) continue;
    const source = project.sources.get(addon.source);
    const own = source && library.filesOf(source);
    const placed = new Map(placeSource(path, own ?? new Map()));
    for (const [name, bytes] of placed) files.set(name, bytes);
    const holding = addon.notSecrets?.includes(addon.source) ? [] : filesWithCredentials(placed, false).sort();
    for (const name of holding) ignored.add(name);
    const lacking = (own ? holding : [path]).map((name) => `./${name}`);
    const leftOut = [...(addon.leftOut ?? []).filter((name) => !isSourcePath(name)), ...lacking];
    Object.assign(addon, { leftOut: leftOut.length ? leftOut : undefined });
  }
  return [...ignored];
}

/** The paths of a source's files in the project's folder. A source that is a single file is written as that file. */
function placeSource(path: string, files: Files): [string, Uint8Array][] {
  const only = files.size === 1 && /\.\w+$/.test(path) && files.get(path.slice(path.lastIndexOf('/') + 1));
  return only ? [[path, only]] : intoFolder(files, path && `${path}/`);
}

/** Sorts each `leftOut` of the spec as the existing project file has it, with new names last. */
function keepOrderOfLeftOut(spec: ProjectSpec, existing: string | undefined): void {
  const old = existing === undefined ? undefined : unlessBadInput(() => parseSpec(existing));
  const written = new Map((old ? specEntries(old) : []).map(({ at, addon }) => [formatPath(at), addon.leftOut ?? []]));
  for (const { at, addon } of specEntries(spec)) {
    const names = new Set(addon.leftOut);
    const kept = (written.get(formatPath(at)) ?? []).filter((name) => names.has(name));
    if (names.size) Object.assign(addon, { leftOut: [...new Set([...kept, ...names])] });
  }
}

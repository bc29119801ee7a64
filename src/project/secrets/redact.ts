import { unlessBadInput } from '../../data/input-error.ts';
import { formatPath, getAt, parsePath } from '../../data/path.ts';
import { parseYaml } from '../../data/yaml/tree.ts';
import { readValues } from '../../data/yaml/values.ts';
import type { Span } from '../../fields/secrets/spans.ts';
import type { PatchTarget } from '../../kube/edit/kustomization.ts';
import { namedFiles, type SpecEntry, specEntries } from '../file/paths.ts';
import { PROJECT_FILE, type Project } from '../project.ts';
import type { Omission } from '../saved/saved.ts';
import { secretComments } from './comments.ts';
import { KnownCredentials } from './copies.ts';
import { applySplices } from './erase.ts';
import type { Secrecy, Secret } from './find.ts';
import { credentialSpansInPatch } from './in-patches.ts';
import { Placeholders } from './left-out.ts';
import { maskText, redactLayer } from './redact-file.ts';
import { redactEntry } from './redact-spec.ts';
import type { RedactedText, Taken } from './redact-values.ts';
import { Search } from './search.ts';
import type { Survey } from './survey.ts';
import { requireTokenRules } from './token-rules.ts';

export type Destination = 'link' | 'folder' | 'document';

const KEPT_OUT: Record<Destination, readonly Secrecy[]> = {
  link: ['credential', 'entry', 'setting'],
  folder: ['credential', 'entry'],
  document: ['credential'],
};

/** A project as it may leave the tab. */
export interface Redacted {
  project: Project;
  omitted: Omission[];
  /** What was taken out of each file, the project file among them. */
  texts: Map<string, Omit<RedactedText, 'text'>>;
}

export interface RedactOptions {
  /** Texts that take the place of values files that do not parse. */
  lastParsed?: ReadonlyMap<string, string>;
  /** A file as git already has it. A secret that stands there is the user's own choice, and stays. */
  trackedText?(file: string): string | undefined;
}

/** Takes the secrets out that must not reach the destination, and records in the spec which values have to be asked for. */
export function redactProject(
  project: Project,
  surveys: readonly Survey[],
  destination: Destination,
  options: RedactOptions = {},
): Redacted {
  requireTokenRules();
  const spec = structuredClone(project.spec);
  const entries = specEntries(spec);
  const files = new Map<string, string>();
  const texts: Redacted['texts'] = new Map();
  const omitted: Omission[] = [];
  const byKey = groupBy(surveys, ({ installation }) => [installation.key]);
  const surveysOf = ({ key, environment }: SpecEntry): Survey[] =>
    (byKey.get(key) ?? []).filter(
      ({ installation }) => environment === undefined || installation.environment === environment,
    );
  const search = new Search(KEPT_OUT[destination]);

  const patchUsers = groupBy(entries, ({ addon }) =>
    (addon.patches ?? []).flatMap((patch) => ('path' in patch ? patch.path : [])),
  );
  /** `own` are the entries that have the patch, and `tracked` is its file as git has it. */
  const secretsOfPatch = (text: string, target: PatchTarget | undefined, own: SpecEntry[], tracked = ''): Span[] => {
    const known = own.flatMap(surveysOf).flatMap(({ patchedCredentials = [] }) => patchedCredentials);
    const spans = credentialSpansInPatch(text, target, known).filter(
      ({ start, end }) =>
        !text
          .slice(start, end)
          .split(/\r?\n/)
          .every((line) => tracked.includes(line.trim())),
    );
    for (const key of new Set(spans.length ? own.map((entry) => entry.key) : [])) {
      if (!omitted.some((other) => other.kind === 'patch-secrets' && other.key === key))
        omitted.push({ key, kind: 'patch-secrets' });
    }
    return spans;
  };

  const users = groupBy(entries, ({ addon }) => (addon.values ?? []).filter((layer) => typeof layer === 'string'));
  for (const { path: file } of namedFiles(project.spec)) {
    if (files.has(file)) continue;
    const typed = project.files.get(file) ?? '';
    const own = users.get(file) ?? [];
    const tracked = options.trackedText?.(file);
    const patching = own.length ? undefined : patchUsers.get(file);
    if (patching) {
      const { target } = patching[0]?.addon.patches?.find((patch) => 'path' in patch && patch.path === file) ?? {};
      const placeholders = new Placeholders(typed);
      files.set(file, placeholders.mask('secret', typed, secretsOfPatch(typed, target, patching, tracked)));
      texts.set(file, { taken: [], placeholders });
      continue;
    }
    const request = {
      name: file,
      surveys: own.flatMap(surveysOf),
      search,
      keepsPlaces: destination === 'folder',
      tracked,
    };
    const present = own.length ? redactLayer(typed, request) : undefined;
    // A text that does not parse is masked for a folder, which must lose nothing, and for a file that no addon reads as
    // values. Otherwise its last version that parsed takes its place.
    const isMasked = !own.length || destination === 'folder';
    const redacted =
      present ?? (isMasked ? maskText(typed, tracked) : redactLayer(options.lastParsed?.get(file) ?? '', request));
    files.set(file, redacted?.text ?? '');
    if (redacted) texts.set(file, redacted);
    for (const entry of own) {
      const { key, environment } = entry;
      for (const { path, secrecy, value } of redacted?.taken ?? []) {
        omitted.push({ key, environment, kind: 'secret', field: path, file, secrecy, partly: value === undefined });
      }
      if (!isMasked && !present) omitted.push({ key, kind: 'unparsed-values', file });
    }
  }

  const trackedSpec = options.trackedText?.(PROJECT_FILE);
  const placeholders = new Placeholders(JSON.stringify(spec));
  texts.set(PROJECT_FILE, { taken: [], placeholders });
  for (const entry of entries) {
    const own = surveysOf(entry);
    const isNew = ({ value }: Secret): boolean => !trackedSpec?.includes(`=${value}`);
    const taken = redactEntry(entry, {
      addon: own[0]?.loaded?.addon,
      find: (values) => search.in(values, own).filter(isNew),
      ofAllLayers: () => own.flatMap((survey) => search.inAllLayers(survey)).filter(isNew),
      inPatch: (text, target) => secretsOfPatch(text, target, [entry], trackedSpec),
      placeholders,
      keepsPlaces: destination === 'folder',
    });
    const { key, environment } = entry;
    for (const { path, secrecy, value } of taken) {
      omitted.push({
        key,
        environment,
        kind: 'secret',
        field: path,
        file: PROJECT_FILE,
        secrecy,
        partly: value === undefined,
      });
    }
    recordLeftOut(entry, files, texts, taken);
  }

  const generating = surveys.filter(({ usesSeed }) => usesSeed).map(({ installation }) => installation.key);
  for (const key of new Set(generating)) omitted.push({ key, kind: 'generated' });
  return { project: { ...project, spec, files }, omitted, texts };
}

/** A YAML text without the comments that hold a credential. The text must parse. */
export function withoutSecretComments(text: string): string {
  return applySplices(text, secretComments(text, parseYaml(text), new KnownCredentials()));
}

/** Updates an entry's `leftOut`: adds the values that were removed, and drops those that the files now hold. */
function recordLeftOut(
  { addon }: SpecEntry,
  files: ReadonlyMap<string, string>,
  texts: Redacted['texts'],
  fromArguments: Taken[],
): void {
  const own = (addon.values ?? []).filter((layer) => typeof layer === 'string');
  const taken = [...own.flatMap((file) => texts.get(file)?.taken ?? []), ...fromArguments].filter(
    ({ value }) => value !== undefined,
  );
  const kept = addon.leftOut ? own.map((file) => unlessBadInput(() => readValues(files.get(file) ?? '', 'go'))) : [];
  const isLacking = (name: string): boolean =>
    kept.every((values) => getAt(values, parsePath(name) ?? [name]) === undefined);
  const leftOut = new Set([...(addon.leftOut ?? []).filter(isLacking), ...taken.map(({ path }) => formatPath(path))]);
  if (leftOut.size) Object.assign(addon, { leftOut: [...leftOut] });
  else Reflect.deleteProperty(addon, 'leftOut');
}

function groupBy<T>(items: readonly T[], keysOf: (item: T) => readonly string[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) for (const key of keysOf(item)) groups.set(key, [...(groups.get(key) ?? []), item]);
  return groups;
}

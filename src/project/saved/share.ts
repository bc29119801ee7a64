import type { Files } from '../../data/files.ts';
import { sizeOf } from '../../sources/file-sets.ts';
import type { Library } from '../../sources/library.ts';
import { withFingerprint } from '../../sources/same-addon.ts';
import { namedSources, specEntries } from '../file/paths.ts';
import { writeSpec } from '../file/write.ts';
import { PROJECT_FILE, type Project } from '../project.ts';
import { filesWithCredentials } from '../secrets/in-files.ts';
import { type Redacted, redactProject, withoutSecretComments } from '../secrets/redact.ts';
import type { Survey } from '../secrets/survey.ts';
import { toDocument } from '../serialize.ts';
import { encodeLink, MAX_CARRIED_BYTES } from './link.ts';
import type { Omission, Showing } from './saved.ts';

/** An addon's `source: ./path`, with what it stands for. */
interface UsedSource {
  key: string;
  path: string;
  files: Files | undefined;
  /** Whether the user said that the files hold no credential. */
  isCleared: boolean;
}

export function makeLink(
  project: Project,
  surveys: readonly Survey[],
  library: Library,
  showing?: Showing,
): { link: string; omitted: Omission[] } {
  const redacted = redactProject(project, surveys, 'link');
  const used = usedSources(project, library).map((each) => {
    const { files, isCleared } = each;
    const isSearched = files && !isCleared && sizeOf(files) <= MAX_CARRIED_BYTES;
    return { ...each, holding: isSearched ? filesWithCredentials(files, true) : [] };
  });
  const sources = new Map([...project.sources].map(([path, source]) => [path, withFingerprint(source, library)]));
  const { fragment, carried } = encodeLink(
    { ...redactedDocument({ ...redacted, project: { ...redacted.project, sources } }), showing },
    used.flatMap(({ files, holding }) => (files && !holding.length ? [files] : [])),
  );
  const lacking = used
    .filter(({ files }) => !files || !carried.includes(files))
    .map(({ key, path, holding }): Omission => ({ key, kind: 'files', source: path, holding }));
  return { link: fragment, omitted: [...redacted.omitted, ...lacking] };
}

export function makeStored(
  project: Project,
  surveys: readonly Survey[],
  library: Library,
  lastParsed?: ReadonlyMap<string, string>,
): { text: string; omitted: Omission[] } {
  const redacted = redactProject(project, surveys, 'document', { lastParsed });
  const files = new Map(redacted.project.files);
  const specText = project.files.get(PROJECT_FILE);
  if (specText !== undefined)
    files.set(PROJECT_FILE, withoutSecretComments(writeSpec(specText, redacted.project.spec)));
  // The credentials of plain manifests are the user's own, and have no other place than the files.
  const plain = new Set(
    surveys
      .filter(({ loaded }) => loaded?.addon.traits.takesValues === false)
      .map(({ installation }) => installation.key),
  );
  const lacking = usedSources(project, library).flatMap(({ key, path, files: own, isCleared }): Omission[] => {
    const holding = own && plain.has(key) && !isCleared ? filesWithCredentials(own, true) : [];
    return holding.length ? [{ key, kind: 'files', source: path, holding }] : [];
  });
  return {
    text: JSON.stringify(redactedDocument({ ...redacted, project: { ...redacted.project, files } })),
    omitted: [...redacted.omitted, ...lacking],
  };
}

function usedSources({ spec, sources }: Project, library: Library): UsedSource[] {
  return specEntries(spec).flatMap(({ key, addon: { source: path, notSecrets = [] } }) => {
    const source = path === undefined ? undefined : sources.get(path);
    if (path === undefined || !source) return [];
    const isCleared = [...notSecrets, ...(spec.addons[key]?.notSecrets ?? [])].includes(path);
    return [{ key, path, files: library.filesOf(source), isCleared }];
  });
}

function redactedDocument({ project, omitted }: Redacted): object {
  const named = new Set(namedSources(project.spec).map(({ path }) => path));
  const sources = new Map([...project.sources].filter(([path]) => named.has(path)));
  const others = omitted.filter(({ kind }) => kind === 'unparsed-values' || kind === 'generated');
  return {
    ...toDocument({ ...project, sources }),
    ...(others.length ? { omitted: others.map(({ key, kind }) => [key, kind]) } : {}),
  };
}

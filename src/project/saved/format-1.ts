import * as v from 'valibot';
import { type Files, filesUnder } from '../../data/files.ts';
import { unlessBadInput } from '../../data/input-error.ts';
import type { Json } from '../../data/json.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { decodeText } from '../../data/text.ts';
import { setValue } from '../../data/yaml/edit.ts';
import { readValues } from '../../data/yaml/values.ts';
import type { Addon } from '../../formats/addon.ts';
import { parseKubeVersion } from '../../kube/versions.ts';
import { digestFiles } from '../../sources/file-sets.ts';
import type { Library } from '../../sources/library.ts';
import type { Source, SourceFiles } from '../../sources/source.ts';
import { nameSource } from '../add-addon.ts';
import { withSharedCrds } from '../edit.ts';
import { KEY, MAX_ADDONS } from '../names.ts';
import { type AddonSpec, newProject } from '../project.ts';
import { CARRIED_FILES, checked, OPENED_SOURCE } from '../serialize.ts';
import { decodeFiles } from './link.ts';
import type { Opened } from './saved.ts';

const text = v.string('must be text');

const ENTRY = v.object({
  key: v.pipe(text, v.regex(KEY, 'must be a short name of lower-case letters, digits and dashes')),
  source: v.variant(
    'kind',
    [v.object({ kind: v.literal('builtin'), id: v.pipe(text, v.regex(/^[\w-]+$/, 'must be an id')) }), OPENED_SOURCE],
    'must be "builtin" or "files"',
  ),
  version: v.optional(text, ''),
  values: v.optional(text, ''),
  settings: v.optional(
    v.object({
      release: v.optional(text),
      namespace: v.optional(text),
      apiVersions: v.optional(v.array(text)),
      templates: v.optional(v.record(text, v.boolean())),
      upgrade: v.optional(v.boolean()),
    }),
    {},
  ),
  missingSecrets: v.optional(
    v.array(v.pipe(v.array(v.union([text, v.number()])), v.nonEmpty('must name a value'))),
    [],
  ),
  leftOut: v.optional(v.array(text), []),
});

const DOCUMENT = v.object({
  kubeVersion: v.pipe(
    text,
    v.trim(),
    v.check((version) => parseKubeVersion(version) !== undefined, 'must be a Kubernetes version'),
  ),
  addons: v.pipe(
    v.array(ENTRY),
    v.maxLength(MAX_ADDONS, `must hold no more than the limit of ${MAX_ADDONS}`),
    v.check((addons) => new Set(addons.map(({ key }) => key)).size === addons.length, 'must have different keys'),
  ),
  sources: CARRIED_FILES,
});

type Entry = v.InferOutput<typeof ENTRY>;

/**
 * Turns a document of format 1, which had one values text for each addon, into a project. `bundle` holds the files that
 * came beside it. Throws an `InputError`.
 */
export function migrateFormat1(data: Json, library: Library, bundle: Files = new Map()): Opened {
  const document = checked(DOCUMENT, data);
  const carried = new Map(document.sources.map(decodeFiles).map((files) => [digestFiles(files), files]));
  const sources: SourceFiles[] = [];
  const notices: string[] = [];

  function openSource({ key, source: saved }: Entry): Source {
    if (saved.kind === 'builtin') return saved;
    const bundled = filesUnder(bundle, `sources/${key}/`);
    // The digest is recomputed, because a forged one could pass these files off as another source's.
    const source = bundled.size ? { ...saved, digest: digestFiles(bundled) } : saved;
    if (source.digest !== saved.digest) notices.push(`The files of ${key} have changed since the bundle was made.`);
    const files = bundled.size ? bundled : carried.get(source.digest);
    if (files) {
      library.provide({ source, files });
      sources.push({ source, files });
    }
    return source;
  }

  // In format 1, no addon knew of another's CRDs. That stays so until the user opts in, since it may change the output.
  let project = withSharedCrds(newProject(document.kubeVersion), document.addons.length < 2);
  for (const entry of document.addons) {
    const { key, version, settings } = entry;
    const source = openSource(entry);
    const addon = unlessBadInput(() => library.load(source).addon);
    const exported = filesUnder(bundle, `values/${key}/`);
    const { values, missingSecrets } = (addon && unlessBadInput(() => recoverSecrets(entry, addon, exported))) ?? entry;
    const named = nameSource(project, source, key);
    const file = `values/${key}/values.yaml`;
    // In format 1, the default release name was the addon's name, and never its key. If the addon's files are missing,
    // the name is recovered from the keys: a second copy has the key of the first plus a number.
    const first = document.addons.find((other) => other.key === key.replace(/-\d+$/, ''));
    const release = settings.release || (addon ? addon.defaultRelease : first?.key);
    const spec: AddonSpec = {
      ...named.keys,
      ...(version && { version }),
      ...settings,
      ...(release && release !== key && { release }),
      values: [file],
      ...(missingSecrets.length > 0 && { leftOut: missingSecrets.map(formatPath) }),
    };
    project = {
      ...named.project,
      spec: { ...project.spec, addons: { ...project.spec.addons, [key]: spec } },
      files: new Map(project.files).set(file, values),
    };
  }
  const omitted = document.addons.flatMap(({ key, leftOut }) => leftOut.map((kind): [string, string] => [key, kind]));
  return { project, sources, notices, omitted };
}

/** Restores left-out secrets from the values files that a bundle exported, which are complete. */
function recoverSecrets(entry: Entry, addon: Addon, exported: Files): { values: string; missingSecrets: Path[] } {
  // A chart's values were exported as they were typed, so that file has their comments and any later edit.
  const typed = exported.get('values.yaml');
  if (typed) {
    const values = decodeText(typed);
    const read = unlessBadInput(() => readValues(values, addon.dialect));
    return { values, missingSecrets: entry.missingSecrets.filter((path) => getAt(read, path) === undefined) };
  }
  if (!exported.size || !entry.missingSecrets.length) return entry;
  const files = [...exported].map(([name, bytes]) => ({ name, text: decodeText(bytes) }));
  const complete = readValues(addon.combineValues(files), addon.dialect);
  let { values } = entry;
  const missingSecrets = entry.missingSecrets.filter((path) => {
    const secret = getAt(complete, path);
    if (secret !== undefined) values = setValue(values, path, secret, addon.dialect);
    return secret === undefined;
  });
  return { values, missingSecrets };
}

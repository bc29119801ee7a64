import { InputError, unlessBadInput } from '../../data/input-error.ts';
import { isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { leavesOf, uniquePaths } from '../../data/path-set.ts';
import { eraseValues, formatValues } from '../../data/yaml/edit.ts';
import { membersAlong } from '../../data/yaml/text/members.ts';
import { parseYaml } from '../../data/yaml/tree.ts';
import { readValues, toJson, valuesRoot, type YamlDialect } from '../../data/yaml/values.ts';
import { holdsSecret } from '../../fields/secrets.ts';
import type { LoadedAddon } from '../../sources/library.ts';
import { namedFiles, specEntries } from '../file/paths.ts';
import type { Project } from '../project.ts';
import type { Omission } from '../saved/saved.ts';
import { findSecrets, MIN_RECOGNISABLE_LENGTH, namedSecrets } from './find.ts';
import type { Survey } from './survey.ts';
import { SECRET_KIND } from './suspected.ts';

const LATER_DOCUMENT = /^(---|\.\.\.)\s+\S/m;
/** A whole line with its end, or the rest of a line. */
const COMMENT = /^[ \t]*#.*(?:\r?\n)?|(?<=\S)[ \t]+#.*/gm;
const SETTING = /^[ \t#]*([\w.-]+):[ \t]+(\S.*)/;

/** A project as it may leave the tab. */
export interface Redacted {
  project: Project;
  omitted: Omission[];
}

/** `lastParsed` takes the place of a values text that does not parse, and so cannot be searched for secrets. */
export function redactProject(
  project: Project,
  surveys: readonly Survey[],
  lastParsed?: ReadonlyMap<string, string>,
): Redacted {
  const omitted: Omission[] = [];
  const files = new Map<string, string>();
  const spec = structuredClone(project.spec);
  for (const { path: file } of namedFiles(project.spec)) {
    if (files.has(file)) continue;
    const users = surveys.filter(({ installation }) => installation.layers.some(({ name }) => name === file));
    const loaded = users[0]?.loaded;
    const dialect = loaded?.addon.dialect ?? 'go';
    const typed = project.files.get(file) ?? '';
    const text = [typed, lastParsed?.get(file) ?? ''].find((candidate) => tryReading(candidate, dialect)) ?? '';
    const overrides = readValues(text, dialect);
    const secrets = uniquePaths(
      users.flatMap(({ installation, loaded, traced, reads }) => {
        const marked = [...installation.secrets, ...installation.leftOut.map(({ path }) => path)];
        return findSecrets({ loaded, overrides, traced: [...traced, ...marked], reads });
      }),
    );
    files.set(file, withoutCommentedSecrets(removeValues(text, overrides, secrets, dialect), loaded, dialect));
    for (const { key, addon } of specEntries(spec).filter(({ addon }) => addon.values?.includes(file))) {
      omitted.push(...secrets.map((field): Omission => ({ key, kind: 'secret', field, file })));
      if (text !== typed) omitted.push({ key, kind: 'unparsed-values', file });
      const leftOut = [...new Set([...(addon.leftOut ?? []), ...secrets.map(formatPath)])];
      if (leftOut.length) Object.assign(addon, { leftOut });
    }
  }
  const generating = surveys.filter(({ usesSeed }) => usesSeed).map(({ installation }) => installation.key);
  for (const key of new Set(generating)) omitted.push({ key, kind: 'generated' });
  return { project: { ...project, spec, files }, omitted };
}

/** Plain manifests have no values: a Secret or a password among them is in the files themselves. */
export function sourceHoldsSecret(loaded: LoadedAddon | undefined): boolean {
  if (!loaded || loaded.addon.traits.takesValues) return false;
  const objects = (text: string): Json[] =>
    unlessBadInput(() => parseYaml(text).map((root) => toJson(root, 'go'))) ?? [];
  // The keys of a CRD describe values, and hold none.
  const holdsOne = (object: Json): boolean =>
    isObject(object) && object.kind !== 'CustomResourceDefinition' && namedSecrets(undefined, object).length > 0;
  return loaded.addon.templates.some(({ text }) => SECRET_KIND.test(text) || objects(text).some(holdsOne));
}

/** Keeps every other byte, unless a secret would survive in a comment, a repeated key or a later document. */
function removeValues(text: string, overrides: JsonObject, secrets: readonly Path[], dialect: YamlDialect): string {
  const single = LATER_DOCUMENT.test(text.slice(valuesRoot(text)?.end ?? text.length))
    ? formatValues(overrides, dialect)
    : text;
  if (!secrets.length) return single;
  const edited = eraseValues(withoutCommentsBeside(single, secrets, dialect), secrets, dialect);
  const survives = secrets.some((path) =>
    leavesOf([getAt(overrides, path) ?? null], 'list-items')
      .map(({ value }) => String(value))
      .some((secret) => secret.length >= MIN_RECOGNISABLE_LENGTH && edited.includes(secret)),
  );
  return survives ? formatValues(readValues(edited, dialect), dialect) : edited;
}

/** Such a comment often holds the secret's earlier value. */
function withoutCommentsBeside(text: string, secrets: readonly Path[], dialect: YamlDialect): string {
  const root = valuesRoot(text);
  const ends = new Set(secrets.map((path) => root && membersAlong(root, path, dialect)[path.length - 1]?.value.end));
  return text.replace(COMMENT, (comment, at: number) => (ends.has(at) && text[at - 1] !== '\n' ? '' : comment));
}

/** Drops comments such as `# password: hunter2`, with their line if they have it to themselves. */
function withoutCommentedSecrets(text: string, loaded: LoadedAddon | undefined, dialect: YamlDialect): string {
  const isSecret = (comment: string): boolean => {
    const [, name, value = ''] = SETTING.exec(comment) ?? [];
    return holdsSecret(comment) || (name !== undefined && namedSecrets(loaded, { [name]: value }).length > 0);
  };
  const stripped = text.replace(COMMENT, (comment) => (isSecret(comment) ? '' : comment));
  if (stripped === text) return text;
  // Within quotes or a block scalar, what looked like a comment was content.
  const values = readValues(text, dialect);
  return jsonEqual(tryReading(stripped, dialect), values) ? stripped : formatValues(values, dialect);
}

function tryReading(text: string, dialect: YamlDialect): JsonObject | undefined {
  try {
    return readValues(text, dialect);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

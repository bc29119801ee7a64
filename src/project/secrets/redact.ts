import { InputError } from '../../data/input-error.ts';
import { type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { leavesOf, uniquePaths } from '../../data/path-set.ts';
import { eraseValues, formatValues } from '../../data/yaml/edit.ts';
import { membersAlong } from '../../data/yaml/text/members.ts';
import { readValues, valuesRoot, type YamlDialect } from '../../data/yaml/values.ts';
import type { Omission } from '../../engine/protocol.ts';
import { holdsSecret } from '../../fields/secrets.ts';
import type { Manifest } from '../../kube/manifest.ts';
import { lastTracedSecrets, type Slot } from '../../pipeline/evaluator.ts';
import { missingSecrets } from '../../pipeline/run.ts';
import { appliedManifests } from '../../pipeline/sections.ts';
import { isFilledSecret, SECRET_KIND } from '../../pipeline/traced-secrets.ts';
import type { LoadedAddon } from '../../sources/library.ts';
import type { AddonEntry } from '../project.ts';
import { findSecrets, MIN_RECOGNISABLE_LENGTH, namedSecrets } from './find.ts';

const LATER_DOCUMENT = /^(---|\.\.\.)\s+\S/m;
/** A whole line with its end, or the rest of a line. */
const COMMENT = /^[ \t]*#.*(?:\r?\n)?|(?<=\S)[ \t]+#.*/gm;
const SETTING = /^[ \t#]*([\w.-]+):[ \t]+(\S.*)/;

/** An entry as it may leave the tab. */
export interface Redacted {
  entry: AddonEntry;
  omitted: Omission[];
}

/** `lastParsed` takes the place of a values text that does not parse, and so cannot be searched for secrets. */
export function redact(slot: Slot, lastParsed = ''): Redacted {
  const { entry, draft } = slot;
  const { key } = entry;
  const loaded = draft?.loaded;
  const dialect = loaded?.addon.dialect ?? 'go';
  const text = [entry.values, lastParsed].find((candidate) => tryReading(candidate, dialect)) ?? '';
  const overrides = readValues(text, dialect);
  const traced = [...lastTracedSecrets(slot), ...entry.missingSecrets];
  const secrets = findSecrets({ loaded, overrides, traced, reads: draft?.rendered?.reads });

  const omitted = secrets.map((field): Omission => ({ key, kind: 'secret', field }));
  if (text !== entry.values) omitted.push({ key, kind: 'unparsed-values' });
  if (draft?.rendered?.rendering.usesSeed) omitted.push({ key, kind: 'generated' });
  if (sourceHoldsSecret(slot)) omitted.push({ key, kind: 'files' });
  return {
    entry: {
      ...entry,
      values: withoutCommentedSecrets(removeValues(text, overrides, secrets, dialect), loaded, dialect),
      missingSecrets: uniquePaths([...missingSecrets(entry, overrides), ...secrets]),
    },
    omitted,
  };
}

/** Plain manifests have no values: a Secret or a password among them is in the files themselves. */
function sourceHoldsSecret({ draft }: Slot): boolean {
  if (draft?.loaded.addon.format !== 'manifests') return false;
  const namesSecret = draft.loaded.addon.templates.some(({ text }) => SECRET_KIND.test(text));
  // The keys of a CRD describe values, and hold none.
  const holdsOne = (manifest: Manifest): boolean =>
    isFilledSecret(manifest) ||
    (manifest.kind !== 'CustomResourceDefinition' && namedSecrets(undefined, manifest.object).length > 0);
  return namesSecret || (draft.rendered !== undefined && appliedManifests(draft.rendered).some(holdsOne));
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

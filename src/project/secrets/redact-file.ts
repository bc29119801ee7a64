import { unlessBadInput } from '../../data/input-error.ts';
import type { JsonObject } from '../../data/json.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { leavesOf, PathSet } from '../../data/path-set.ts';
import { readValues } from '../../data/yaml/values.ts';
import { credentialSpans, joinSpans, type Span } from '../../fields/secrets/spans.ts';
import { credentialsOf, mergeSecrets, type Secret } from './find.ts';
import { Placeholders } from './left-out.ts';
import { type RedactedText, redactValues } from './redact-values.ts';
import type { Search } from './search.ts';
import type { Survey } from './survey.ts';

export interface FileRequest {
  name: string;
  /** The installations that have the file as a layer. */
  surveys: readonly Survey[];
  search: Search;
  /** See `ValuesPolicy`. */
  keepsPlaces: boolean;
  /** The file as git already has it. A secret that stands there is the user's own choice, and stays. */
  tracked?: string;
}

/** A layer's text without its secrets. Undefined for one that the addon's tool cannot read either. */
export function redactLayer(
  text: string,
  { name, surveys, search, keepsPlaces, tracked }: FileRequest,
): RedactedText | undefined {
  const addon = surveys[0]?.loaded?.addon;
  const dialect = addon?.dialect ?? 'go';
  // An inventory or a cluster manifest has its values under other paths than the addon reads them by.
  const imported = addon?.traits.imports && unlessBadInput(() => addon.readOverrides([{ name, text }]));
  const importedSecrets = imported ? search.in(imported, surveys) : [];
  const isImported = (path: Path): boolean => Boolean(imported) && getAt(imported, path) === undefined;
  const all = (values: JsonObject): Secret[] =>
    mergeSecrets([
      ...search.in(values, surveys),
      ...namesakes(importedSecrets, values).filter(({ path }) => isImported(path)),
    ]);

  const trackedValues = tracked === undefined ? undefined : unlessBadInput(() => readValues(tracked, dialect));
  const before = new Map((trackedValues ? all(trackedValues) : []).map((secret) => [formatPath(secret.path), secret]));
  const marked = new PathSet(surveys.flatMap(({ installation }) => installation.secrets));
  const redacted = redactValues(text, {
    dialect,
    find: (values) =>
      all(values).filter(
        (secret) => marked.covers(secret.path) || !staysTracked(secret, before.get(formatPath(secret.path))),
      ),
    keepsPlaces,
    isImported,
    allowsComment: (comment) => tracked?.includes(comment) ?? false,
  });
  if (redacted || !imported || unlessBadInput(() => readValues(text, dialect))) return redacted;
  const taken = importedSecrets.map(({ path, secrecy }) => ({ path, secrecy }));
  return {
    ...maskText(
      text,
      tracked,
      importedSecrets.flatMap((secret) => assignedSpans(text, secret)),
    ),
    taken,
  };
}

/** Redacts a text that is no YAML map: placeholders replace the `known` spans and any credential found in it. */
export function maskText(text: string, tracked = '', known: Span[] = []): RedactedText {
  const placeholders = new Placeholders(text);
  const spans = joinSpans([...credentialSpans(text), ...known]).filter(
    ({ start, end }) => !tracked.includes(text.slice(start, end)),
  );
  return { text: placeholders.mask('secret', text, spans), taken: [], placeholders };
}

/** The values that have the last key and the text of one of these secrets. */
function namesakes(secrets: Secret[], values: JsonObject): Secret[] {
  if (!secrets.length) return [];
  const idOf = ({ path, value }: Pick<Secret, 'path' | 'value'>): string => JSON.stringify([path.at(-1), value]);
  const byId = new Map(secrets.map((secret) => [idOf(secret), secret]));
  return leavesOf(values, 'list-items').flatMap((leaf) => {
    const secret = byId.get(idOf(leaf));
    return secret ? [{ ...secret, path: leaf.path }] : [];
  });
}

/** Where a secret's text stands by itself in the lines of an inventory. */
function assignedSpans(text: string, secret: Secret): Span[] {
  return credentialsOf(secret).flatMap((credential) => {
    const spans: Span[] = [];
    for (
      let start = text.indexOf(credential);
      start !== -1;
      start = text.indexOf(credential, start + credential.length)
    ) {
      const end = start + credential.length;
      const isAssigned = /[=:,[]\s*["']?$/.test(text.slice(Math.max(0, start - 40), start));
      if (isAssigned && !/[\w.-]/.test(text[end] ?? '')) spans.push({ start, end });
    }
    return spans;
  });
}

/**
 * Whether a secret may stay in a tracked file, given what git has at that path `before`. A credential stays only if it
 * is the same. A value that merely ends up in a Secret stays even if it has changed.
 */
function staysTracked(secret: Secret, before: Secret | undefined): boolean {
  if (!before) return false;
  const texts = credentialsOf(before);
  return (
    secret.secrecy !== 'credential' ||
    (before.secrecy === 'credential' && credentialsOf(secret).every((text) => texts.includes(text)))
  );
}

import { unlessBadInput } from '../../data/input-error.ts';
import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { leavesOf, PathSet } from '../../data/path-set.ts';
import { withValue } from '../../data/update.ts';
import { parseYaml, type YamlNode } from '../../data/yaml/tree.ts';
import { readValues, toJson, VALUES_TITLE, type YamlDialect } from '../../data/yaml/values.ts';
import { secretComments } from './comments.ts';
import { KnownCredentials } from './copies.ts';
import { applySplices, Eraser, type Erasure, type Splice } from './erase.ts';
import { credentialsOf, type Secrecy, type Secret } from './find.ts';
import { Placeholders } from './left-out.ts';

/** More values than this from one block of configuration are asked for as that block. */
const MAX_SEPARATE_SETTINGS = 10;

/** A value that was taken out of a file, wholly or in part. */
export interface Taken {
  path: Path;
  secrecy: Secrecy;
  /** Absent where placeholders stand for what was taken. */
  value?: Json;
}

export interface RedactedText {
  text: string;
  taken: Taken[];
  placeholders: Placeholders;
}

export interface ValuesPolicy {
  dialect: YamlDialect;
  /** The secrets to take out of one document, one for each value. */
  find(values: JsonObject): Secret[];
  /**
   * Whether secrets anywhere within a list leave a placeholder, so that they can be restored after the list is edited.
   */
  keepsPlaces: boolean;
  /**
   * Whether the addon reads a value under another path than this file has it. Such a value leaves a placeholder too.
   */
  isImported(path: Path): boolean;
  /** Whether a comment may stay although it holds a credential. */
  allowsComment?(comment: string): boolean;
}

/** A values text without its secrets. Undefined for a text that does not parse, and so cannot be searched. */
export function redactValues(text: string, policy: ValuesPolicy): RedactedText | undefined {
  const { dialect, find } = policy;
  return unlessBadInput(() => {
    readValues(text, dialect);
    // Spaces in place of the title keep the offsets.
    const untitled = text.replace(VALUES_TITLE, (title) => ' '.repeat(title.length));
    const roots = parseYaml(untitled);
    const placeholders = new Placeholders(text);
    const known = new KnownCredentials();
    const taken: Taken[] = [];
    const splices = roots.flatMap((root): Splice[] => {
      const values = toJson(root, dialect);
      if (values === null) return [];
      if (!isObject(values))
        return secretsIn(['document'], root).length ? [{ start: root.start, end: text.length }] : [];
      const secrets = find(values);
      for (const secret of secrets)
        if (secret.secrecy !== 'setting') for (const each of credentialsOf(secret)) known.add(each);
      const erasures = plan(secrets, values, policy, placeholders);
      for (const { path, secrecy, replacement } of erasures) {
        taken.push({ path, secrecy, value: replacement === undefined ? getAt(values, path) : undefined });
      }
      return new Eraser(untitled, root, dialect).splices(erasures, (path, node) => secretsIn(path, node).length > 0);
    });
    const comments = secretComments(text, roots, known).filter(
      ({ start, end }) => !policy.allowsComment?.(text.slice(start, end).trim()),
    );
    const redacted = applySplices(text, [...splices, ...comments]);
    // A text that the cuts have broken counts as one that cannot be searched.
    if (redacted !== text) readValues(redacted, dialect);
    return { text: redacted, taken, placeholders };
  });

  function secretsIn(path: Path, node: YamlNode): Secret[] {
    return find(withValue({}, path, toJson(node, dialect)) as JsonObject);
  }
}

type Planned = Erasure & { secrecy: Secrecy };

/**
 * Decides how each secret is taken out. Most are removed with their key. An item of a list, and a credential within a
 * longer text, are replaced by a placeholder.
 */
function plan(
  secrets: Secret[],
  values: JsonObject,
  { keepsPlaces, isImported }: ValuesPolicy,
  placeholders: Placeholders,
): Planned[] {
  const gathered = gather(secrets, values, keepsPlaces).filter(({ path }) => !isImported(path));
  const inGathered = new PathSet(gathered.map(({ path }) => path));
  const single = secrets
    .filter(({ path }) => !inGathered.covers(path))
    .map((secret): Planned => {
      const { path, value, secrecy, spans } = secret;
      const staysPut = keepsPlaces ? path.some((step) => typeof step === 'number') : typeof path.at(-1) === 'number';
      if (!staysPut && !isImported(path) && !isPartial(secret)) return { path, secrecy };
      const row = path.at(-1) === 'value' ? getAt(values, [...path.slice(0, -1), 'name']) : undefined;
      const label = String(row ?? path.findLast((step) => typeof step === 'string'));
      const masks = spans && typeof value === 'string';
      return {
        path,
        secrecy,
        replacement: masks ? placeholders.mask(label, value, spans) : placeholders.add(label, value),
      };
    });
  return [...gathered, ...single];
}

/** Whether a text holds more than its credentials. A lone URL does not, since users paste it back whole. */
function isPartial({ value, spans }: Secret): boolean {
  if (!spans || typeof value !== 'string') return false;
  const rest = applySplices(value, spans).trim();
  return rest !== '' && /[\s;{<]/.test(value.trim());
}

/** The lists and blocks that are removed as one value: lists of only secrets, and blocks of only many settings. */
function gather(secrets: Secret[], values: JsonObject, keepsPlaces: boolean): Planned[] {
  const groups = new Map<string, { path: Path; members: Secret[] }>();
  for (const secret of secrets.filter(({ spans }) => !spans)) {
    for (let length = 1; length < secret.path.length; length++) {
      const path = secret.path.slice(0, length);
      if (typeof path.at(-1) === 'number' && keepsPlaces) break;
      if (typeof path.at(-1) === 'number') continue;
      const group = groups.get(formatPath(path)) ?? { path, members: [] };
      groups.set(formatPath(path), group);
      group.members.push(secret);
    }
  }
  const whole = [...groups.values()].filter(({ path, members }) => {
    const value = getAt(values, path) as Json;
    const isList = Array.isArray(value) && value.every((item) => typeof item !== 'object');
    // Rows that are emptied of their settings would be of no use, and would still replace the default list.
    const isWhole = Array.isArray(value) || members.length > MAX_SEPARATE_SETTINGS;
    const isBlock = isWhole && members.some(({ secrecy }) => secrecy === 'setting');
    const isKept = (leaf: Json): boolean =>
      isBlock && (typeof leaf === 'boolean' || typeof leaf === 'object' || leaf === '');
    return (
      (isList || isBlock) &&
      leavesOf(value, 'list-items').filter((leaf) => !isKept(leaf.value)).length === members.length
    );
  });
  const all = new PathSet(whole.map(({ path }) => path));
  return whole
    .filter(({ path }) => !all.covers(path.slice(0, -1)))
    .map(({ path, members }) => ({
      path,
      secrecy: members.every(({ secrecy }) => secrecy === 'credential') ? 'credential' : 'setting',
    }));
}

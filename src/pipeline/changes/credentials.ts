/** Hides the credentials that stand outside Secrets, as in a variable or a ConfigMap. A report may be read by anyone. */
import { base64 } from '@scure/base';
import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { getAt, type Path, startsWith } from '../../data/path.ts';
import { leavesOf } from '../../data/path-set.ts';
import { decodeText } from '../../data/text.ts';
import { isSecretName, standsForSecret } from '../../fields/secrets/names.ts';
import { credentialSpans } from '../../fields/secrets/spans.ts';
import { isBase64 } from '../../kube/api/scalars.ts';
import type { Difference } from '../../kube/change/change.ts';
import { hidden } from '../../kube/change/mask.ts';
import { type Pair, rootOf } from '../../kube/change/pair.ts';

/** A short text or a plain word, such as the password `postgres`, also stands where it is no secret. */
const TOO_COMMON = /^.{0,5}$|^[a-z]{0,11}$/s;
/** How many credentials are tracked. Every changed text is searched for each. */
const MAX_KNOWN = 200;

/**
 * The credentials in the Secrets and in the overrides of both sides, which a template may print elsewhere under any
 * name. `marked` are the values that the user calls secret. The longest come first, since one may hold another.
 */
export function knownCredentials(
  pairs: readonly Pair[],
  overrides: readonly (JsonObject | undefined)[],
  marked: readonly Path[],
): string[] {
  const set = overrides
    .flatMap((values) => leavesOf(values ?? {}, 'list-items'))
    .filter(({ path }) => isSecretName(path) || marked.some((outer) => startsWith(path, outer)))
    .flatMap(({ value }) => (typeof value === 'string' ? value : []));
  const stored = pairs
    .filter(({ identity }) => identity.type === 'Secret')
    .flatMap(({ before, after }) => [before, after].flatMap((member) => rootOf(member).all('data|stringData.*')))
    .filter(({ name }) => isSecretName([name]))
    .flatMap(({ path, text }) =>
      path[0] === 'data' && isBase64(text) ? [text, decodeText(base64.decode(text.replace(/\s/g, '')))] : text,
    );
  return [...new Set([...set, ...stored].map((text) => text.trim()))]
    .filter((text) => !TOO_COMMON.test(text) && !standsForSecret(text))
    .slice(0, MAX_KNOWN)
    .sort((a, b) => b.length - a.length);
}

/** `name` is the key that the value stands under, and `old` is what stood there before. */
export function conceal(known: readonly string[], value: Json, name = '', old?: Json): Json {
  if (Array.isArray(value)) return value.map((item, index) => conceal(known, item, name, getAt(old, [index])));
  if (isObject(value)) {
    const nameOf = (key: string): string => (key === 'value' && typeof value.name === 'string' ? value.name : key);
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, conceal(known, item, nameOf(key), getAt(old, [key]))]),
    );
  }
  if (typeof value !== 'string' || !value || value.startsWith('(hidden')) return value;
  if (isSecretName([name]) && !standsForSecret(value)) return hidden(value, old);
  const hide = (credential: string): string =>
    hidden(credential, old === undefined || String(old).includes(credential) ? credential : old);
  const withoutSpans = credentialSpans(value).reduceRight(
    (text, { start, end }) => text.slice(0, start) + hide(value.slice(start, end)) + text.slice(end),
    value,
  );
  return known.reduce((text, credential) => text.replaceAll(credential, hide), withoutSpans);
}

export function concealDifference(known: readonly string[], difference: Difference): Difference {
  const { path, before, after } = difference;
  // The last key, or the name of the item for a path such as `env[PASSWORD].value`.
  const name = /([^.[\]]*|(?<=\[)[^\]]*)\]?$/.exec(path.replace(/\]\.value$|\[\d+\]$/, ''))?.[1];
  return {
    ...difference,
    ...(before !== undefined && { before: conceal(known, before, name) }),
    ...(after !== undefined && { after: conceal(known, after, name, before) }),
  };
}

/** Whether any part of either side is hidden. */
export function isConcealed({ before, after }: Difference): boolean {
  return JSON.stringify([before, after]).includes('(hidden');
}

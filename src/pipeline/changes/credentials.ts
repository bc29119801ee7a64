/** Hides the credentials that stand outside Secrets, as in a variable or a ConfigMap. A report may be read by anyone. */
import { isObject, type Json } from '../../data/json.ts';
import { getAt } from '../../data/path.ts';
import { isSecretName, standsForSecret } from '../../fields/secrets/names.ts';
import { credentialSpans } from '../../fields/secrets/spans.ts';
import type { Difference } from '../../kube/change/change.ts';
import { hidden } from '../../kube/change/mask.ts';

/** `name` is the key that the value stands under, and `old` is what stood there before. */
export function conceal(value: Json, name = '', old?: Json): Json {
  if (Array.isArray(value)) return value.map((item, index) => conceal(item, name, getAt(old, [index])));
  if (isObject(value)) {
    const nameOf = (key: string): string => (key === 'value' && typeof value.name === 'string' ? value.name : key);
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, conceal(item, nameOf(key), getAt(old, [key]))]),
    );
  }
  if (typeof value !== 'string' || !value || value.startsWith('(hidden')) return value;
  if (isSecretName([name]) && !standsForSecret(value)) return hidden(value, old);
  return credentialSpans(value).reduceRight((text, { start, end }) => {
    const credential = value.slice(start, end);
    const isKept = old === undefined || String(old).includes(credential);
    return text.slice(0, start) + hidden(credential, isKept ? credential : old) + text.slice(end);
  }, value);
}

export function concealDifference(difference: Difference): Difference {
  const { path, before, after } = difference;
  // The last key, or the name of the item for a path such as `env[PASSWORD].value`.
  const name = /([^.[\]]*|(?<=\[)[^\]]*)\]?$/.exec(path.replace(/\]\.value$|\[\d+\]$/, ''))?.[1];
  return {
    ...difference,
    ...(before !== undefined && { before: conceal(before, name) }),
    ...(after !== undefined && { after: conceal(after, name, before) }),
  };
}

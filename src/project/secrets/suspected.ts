import type { Path } from '../../data/path.ts';
import { PathSet } from '../../data/path-set.ts';
import type { Addon } from '../../formats/addon.ts';

export const SECRET_KIND = /^kind: *["']?Secret\b/m;
const SUSPECTED = new WeakMap<Addon, PathSet>();
/** The code between a template's delimiters, in either language. */
export const ACTION = /\{[{%](?:(?![}%]\}).){0,500}/g;
const CONDITION = /^..[-+]?\s*(if|elif|else)\b/;
const COMPARISON = /\b(eq|ne) +[^\s)]+ +[^\s)]+/g;
const METADATA = /^(metadata|type):.*(\r?\n[ \t].*)*/gm;

/**
 * The values that the text of a Secret's template names. It stands in for the trace where there is none: while the
 * render fails, and for a Secret that is switched off.
 */
export function suspectedSecrets(addon: Addon): PathSet {
  const suspected = SUSPECTED.get(addon) ?? new PathSet(scanTemplates(addon));
  SUSPECTED.set(addon, suspected);
  return suspected;
}

function scanTemplates({ templates, defaultsTexts, traits }: Addon): Path[] {
  if (!traits.valueReference) return [];
  const reference = new RegExp(traits.valueReference, 'g');
  const paths = templates
    .filter(({ text }) => text.includes('Secret'))
    .flatMap(({ text }) => text.split(/^---/m))
    .filter((document) => SECRET_KIND.test(document))
    .flatMap((document) => document.replace(METADATA, '').match(ACTION) ?? [])
    .filter((action) => !CONDITION.test(action))
    .flatMap((action) =>
      [...action.replace(COMPARISON, '').matchAll(reference)].map(([, chain = '']) => chain.split('.')),
    );
  const prefixes = [[], ...defaultsTexts.map(({ prefix }) => prefix).filter((prefix) => prefix.length)];
  return prefixes.flatMap((prefix) => paths.map((path) => [...prefix, ...path]));
}

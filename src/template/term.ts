import type { Path } from '../data/path.ts';

export type Scalar = string | number | boolean | null;

/** What an expression of a template gives for any values: the values stay names, and every branch is kept. */
export type Term =
  | { readonly kind: 'constant'; readonly value: Scalar }
  | { readonly kind: 'value'; readonly path: Path }
  /** The key or index of a loop over the value. */
  | { readonly kind: 'key'; readonly path: Path }
  /** A result that is not followed, made from these. */
  | { readonly kind: 'opaque'; readonly from: readonly Term[] }
  | Choice
  | { readonly kind: 'equals'; readonly left: Term; readonly right: Term }
  /** A map with these entries, and with those of the maps that were merged into it. Templates can change it. */
  | { readonly kind: 'dict'; readonly entries: Map<string, Term>; readonly merged: Term[] }
  | { readonly kind: 'list'; readonly items: readonly Term[]; readonly joined: readonly Term[] }
  | { readonly kind: 'text'; readonly parts: readonly Term[] }
  /** A text with spaces behind each of its line breaks. */
  | { readonly kind: 'indented'; readonly spaces: number; readonly inner: Term }
  /** The results of `toYaml`, `fromYaml` and `tpl`. */
  | { readonly kind: 'serialised' | 'parsed' | 'templated'; readonly inner: Term };

interface Choice {
  readonly kind: 'choice';
  readonly condition: Term;
  readonly ifTrue: Term;
  readonly ifFalse: Term;
  /** How many results it has. */
  readonly width: number;
}

/** A variable that is assigned in one branch after another would otherwise double with each. */
const MAX_WIDTH = 48;

export const constant = (value: Scalar): Term => ({ kind: 'constant', value });
export const [TRUE, FALSE, NOTHING] = [constant(true), constant(false), constant(null)];
export const UNKNOWN: Term = { kind: 'opaque', from: [] };

export function opaque(from: readonly Term[]): Term {
  const named = from.filter((term) => term.kind !== 'constant' && term !== UNKNOWN);
  return named.length ? { kind: 'opaque', from: named } : UNKNOWN;
}

export function dict(entries: Iterable<[string, Term]> = [], merged: Term[] = []): Term {
  return { kind: 'dict', entries: new Map(entries), merged };
}

/** Whether a template takes the term for true. Undefined where that depends on the values. */
export function truthOf(term: Term): boolean | undefined {
  if (term.kind === 'constant') return Boolean(term.value);
  if (term.kind === 'dict' && term.entries.size) return true;
  return term.kind === 'list' && term.items.length ? true : undefined;
}

export function choice(condition: Term, ifTrue: Term, ifFalse: Term): Term {
  const truth = truthOf(condition);
  if (truth !== undefined) return truth ? ifTrue : ifFalse;
  if (ifTrue === ifFalse) return ifTrue;
  const widthOf = (term: Term): number => (term.kind === 'choice' ? term.width : 1);
  const width = widthOf(ifTrue) + widthOf(ifFalse);
  if (width > MAX_WIDTH) return widthOf(ifTrue) > widthOf(ifFalse) ? ifTrue : ifFalse;
  return { kind: 'choice', condition, ifTrue, ifFalse, width };
}

/** Applies a function to each result that the term may have. */
export function eachResult(term: Term, apply: (result: Term) => Term): Term {
  if (term.kind !== 'choice') return apply(term);
  return choice(term.condition, eachResult(term.ifTrue, apply), eachResult(term.ifFalse, apply));
}

export function equals(left: Term, right: Term): Term {
  if (left.kind !== 'constant') return { kind: 'equals', left, right };
  return right.kind === 'constant' ? constant(left.value === right.value) : equals(right, left);
}

/** The parts in a row, with neighbouring constants joined. */
export function text(given: readonly Term[]): Term {
  const parts: Term[] = [];
  for (const part of given) {
    const last = parts.at(-1);
    if (part.kind !== 'constant') parts.push(part);
    else if (last?.kind === 'constant') parts[parts.length - 1] = constant(`${last.value}${part.value ?? ''}`);
    else if ((part.value ?? '') !== '') parts.push(constant(String(part.value)));
  }
  const [first = constant('')] = parts;
  return parts.length <= 1 && first.kind === 'constant' ? first : { kind: 'text', parts };
}

export function stringOf(term: Term | undefined): string | undefined {
  return term?.kind === 'constant' && typeof term.value === 'string' ? term.value : undefined;
}

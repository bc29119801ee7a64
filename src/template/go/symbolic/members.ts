import type { Budget } from '../../budget.ts';
import { choice, eachResult, NOTHING, opaque, stringOf, type Term, UNKNOWN } from '../../term.ts';
import { EACH } from '../../use.ts';

/** A template that walks its values by recursion has no deepest path. */
const MAX_PATH = 16;

/** What a map holds under a key, or with `EACH`, what a loop over a list or map meets. */
export function memberOf(holder: Term, key: string | typeof EACH, budget: Budget): Term {
  return eachResult(holder, (term) => {
    budget.step();
    if (term.kind === 'value') {
      if (key === 'AsMap') return term;
      return term.path.length < MAX_PATH ? { kind: 'value', path: [...term.path, key] } : UNKNOWN;
    }
    if (term.kind === 'constant') return NOTHING;
    if (term.kind === 'dict' && key === EACH) budget.step(term.entries.size);
    if (term.kind === 'list') budget.step(term.items.length);
    const within = (inner: Term): Term => budget.nested(() => memberOf(inner, key, budget));
    if (term.kind === 'list') return key === EACH ? anyOf([...term.items, ...term.joined.map(within)]) : UNKNOWN;
    if (term.kind !== 'dict') return opaque([term]);
    if (key === EACH) return anyOf([...term.entries.values(), ...term.merged.map(within)]);
    return term.entries.get(key) ?? firstSet(term.merged.map(within));
  });
}

/** What `index` and `get` give. */
export function lookUp(holder: Term, key: Term, budget: Budget): Term {
  return eachResult(key, (result) => {
    const name = stringOf(result);
    if (name !== undefined) return memberOf(holder, name, budget);
    const isRoot = holder.kind === 'value' && !holder.path.length;
    return !isRoot && (result.kind === 'key' || result.kind === 'constant')
      ? memberOf(holder, EACH, budget)
      : opaque([result]);
  });
}

/** The first that is not empty, as `or` and `coalesce` choose. */
export function firstSet(terms: readonly Term[]): Term {
  return terms.slice(0, -1).reduceRight((rest, term) => choice(term, term, rest), terms.at(-1) ?? NOTHING);
}

function anyOf(terms: readonly Term[]): Term {
  return terms.slice(1).reduce((rest, term) => choice(UNKNOWN, rest, term), terms[0] ?? NOTHING);
}

import type { Budget } from '../../budget.ts';
import {
  choice,
  constant,
  dict,
  eachResult,
  equals,
  FALSE,
  NOTHING,
  opaque,
  stringOf,
  type Term,
  TRUE,
  text,
  UNKNOWN,
} from '../../term.ts';
import { EACH } from '../../use.ts';
import { firstSet, lookUp, memberOf } from './members.ts';

type SymbolicFunc = (args: Term[], budget: Budget) => Term;

const MAX_INDENT = 200;

const first: SymbolicFunc = ([term = UNKNOWN]) => term;
const last: SymbolicFunc = (args) => args.at(-1) ?? UNKNOWN;
const not = (term: Term): Term => choice(term, FALSE, TRUE);
const isAmong = (term: Term, others: readonly Term[]): Term => firstSet(others.map((other) => equals(term, other)));
const index: SymbolicFunc = ([holder = UNKNOWN, ...keys], budget) =>
  keys.reduce((term, key) => lookUp(term, key, budget), holder);
const quoted: SymbolicFunc = (args) => text([constant('"'), ...args, constant('"')]);
/** A question on what a value is, which says nothing of what it holds. */
const inspects: SymbolicFunc = (args) => ({ kind: 'equals', left: args.at(-1) ?? UNKNOWN, right: UNKNOWN });

function indent([width, inner = UNKNOWN]: Term[], lead: string): Term {
  const spaces = width?.kind === 'constant' ? Number(width.value) : Number.NaN;
  if (!(spaces >= 0 && spaces <= MAX_INDENT)) return opaque([inner]);
  return text([constant(lead + ' '.repeat(spaces)), { kind: 'indented', spaces, inner }]);
}

function trim(term: Term): Term {
  if (term.kind !== 'text') return term.kind === 'constant' ? constant(String(term.value ?? '').trim()) : term;
  const [head, ...rest] = term.parts;
  const lead = stringOf(head);
  return lead === undefined ? term : text([constant(lead.trimStart()), ...rest]);
}

function parse(term: Term, budget: Budget): Term {
  const within = (inner: Term): Term => budget.nested(() => parse(inner, budget));
  return eachResult(term, (result) => {
    budget.step();
    if (result.kind === 'serialised') return result.inner;
    if (result.kind === 'templated') return within(result.inner);
    const parts = result.kind === 'text' ? result.parts.filter((part) => stringOf(part)?.trim() !== '') : [];
    return parts.length === 1 ? within(parts[0] as Term) : { kind: 'parsed', inner: result };
  });
}

function printf([format, ...args]: Term[]): Term {
  const pieces = stringOf(format)?.split(/(%[-+#\d.]*[a-z])/);
  if (!pieces) return opaque(args);
  const printed = (verb: string, arg: Term): Term =>
    verb === '%q' ? text([constant('"'), arg, constant('"')]) : /^%[svd]$/.test(verb) ? arg : opaque([arg]);
  return text(pieces.map((piece, at) => (at % 2 ? printed(piece, args[at >> 1] ?? UNKNOWN) : constant(piece))));
}

function makeDict(args: Term[]): Term {
  const pairs = args.flatMap((key, at): [string, Term][] => {
    const name = at % 2 ? undefined : stringOf(key);
    return name === undefined ? [] : [[name, args[at + 1] ?? NOTHING]];
  });
  return dict(pairs, pairs.length * 2 < args.length ? [opaque(args)] : []);
}

/** Sprig merges into its first argument, and templates rely on that. */
function merge([target = UNKNOWN, ...sources]: Term[]): Term {
  if (target.kind !== 'dict') return dict([], [target, ...sources]);
  target.merged.push(...sources.filter((source) => source !== target));
  return target;
}

function set([target = UNKNOWN, key = UNKNOWN, value = UNKNOWN]: Term[]): Term {
  const name = stringOf(key);
  if (target.kind !== 'dict') return name === undefined ? target : dict([[name, value]], [target]);
  if (name === undefined) target.merged.push(opaque([key, value]));
  // The call may stand in a branch, so the earlier entry stays possible.
  else target.entries.set(name, choice(UNKNOWN, value, target.entries.get(name) ?? NOTHING));
  return target;
}

/** A value that is looked up in a table of the template's own is compared with that table's keys. */
function hasKey(args: Term[], budget: Budget): Term {
  const [holder = UNKNOWN, key = UNKNOWN] = args;
  const isTable = holder.kind === 'dict' && holder.entries.size > 0 && !holder.merged.length && key.kind === 'value';
  return isTable ? isAmong(key, [...holder.entries.keys()].map(constant)) : inspects([index(args, budget)], budget);
}

const FAMILIES: [names: string, func: SymbolicFunc][] = [
  ['and', (args) => args.slice(0, -1).reduceRight((rest, term) => choice(term, rest, FALSE), args.at(-1) ?? UNKNOWN)],
  ['or coalesce', firstSet],
  ['not empty', ([term = UNKNOWN]) => not(term)],
  ['default', ([fallback = UNKNOWN, given = NOTHING]) => firstSet([given, fallback])],
  ['ternary', ([ifTrue = UNKNOWN, ifFalse = UNKNOWN, condition = UNKNOWN]) => choice(condition, ifTrue, ifFalse)],
  ['eq', ([term = UNKNOWN, ...others]) => isAmong(term, others)],
  ['ne', ([term = UNKNOWN, ...others]) => not(isAmong(term, others))],
  [
    'has mustHas',
    ([term = UNKNOWN, list = UNKNOWN]) =>
      list.kind === 'list' && !list.joined.length ? isAmong(term, list.items) : opaque([term, list]),
  ],
  ['kindIs typeIs typeIsLike kindOf typeOf len', inspects],
  ['hasKey', hasKey],
  ['join', ([, list = UNKNOWN], budget) => opaque([list, memberOf(list, EACH, budget)])],
  ['index get', index],
  [
    'dig',
    (args, budget) => firstSet([index([args.at(-1) ?? UNKNOWN, ...args.slice(0, -2)], budget), args.at(-2) ?? UNKNOWN]),
  ],
  ['required toString int int64 float64 trunc trimSuffix trimPrefix trimAll', last],
  ['omit pick unset without mustWithout deepCopy mustDeepCopy compact mustCompact uniq mustUniq sortAlpha', first],
  ['quote squote', quoted],
  ['trim', ([term = UNKNOWN]) => trim(term)],
  ['indent', (args) => indent(args, '')],
  ['nindent', (args) => indent(args, '\n')],
  ['print', text],
  ['printf', printf],
  [
    'toYaml mustToYaml toYamlPretty toJson mustToJson toRawJson toPrettyJson',
    ([inner = UNKNOWN]) => ({ kind: 'serialised', inner }),
  ],
  ['fromYaml fromYamlArray fromJson mustFromJson fromJsonArray', ([term = UNKNOWN], budget) => parse(term, budget)],
  ['tpl', ([inner = UNKNOWN]) => ({ kind: 'templated', inner })],
  ['dict', makeDict],
  ['set', set],
  ['merge mustMerge mergeOverwrite mustMergeOverwrite', merge],
  ['list tuple', (items) => ({ kind: 'list', items, joined: [] })],
  ['concat', (joined) => ({ kind: 'list', items: [], joined })],
  [
    'append mustAppend prepend mustPrepend push',
    ([list = UNKNOWN, ...items]) => ({ kind: 'list', items, joined: [list] }),
  ],
  ['fail', () => constant('')],
];

/** The functions through which a value is followed. The result of any other is opaque. */
export const SYMBOLIC_FUNCS: ReadonlyMap<string, SymbolicFunc> = new Map(
  FAMILIES.flatMap(([names, func]) => names.split(' ').map((name): [string, SymbolicFunc] => [name, func])),
);

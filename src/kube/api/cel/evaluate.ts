/** CEL as the API server runs it for the rules of a CRD. */

import { Environment, EvaluationError } from '@marcbachmann/cel-js';
import { base64 } from '@scure/base';
import { LRUCache } from 'lru-cache';
import { CEL_STRING, guardCel, type Meter, withGuards } from '../../../data/cel.ts';
import { getKey, isObject, type Json } from '../../../data/json.ts';
import { collections } from './collections.ts';
import { conversions, goName, REPLACED_CONVERSIONS } from './conversions.ts';
import { REFUSED_ARGUMENT } from './library.ts';
import { measures } from './measures.ts';
import { network } from './network.ts';
import { matches, text, toDuration } from './text.ts';

export const MAX_RULE_LENGTH = 10_000;

/** `failure` is an error that the server meets too. An outcome with neither key could not be worked out here. */
export interface Outcome {
  value?: unknown;
  failure?: string;
}

export interface Variables {
  self: unknown;
  oldSelf: unknown;
}

/** The errors that come from the data. Any other may come from a gap between the CEL package and cel-go. */
const FAILURES = new RegExp(
  `^(${REFUSED_ARGUMENT}|no_such_key|index_out_of_(range|bounds)|(division|modulo)_by_zero|numeric_overflow|optional_value_missing|\\w+_conversion_error)$`,
);
/** Rules that could grow their data without a bound. */
const UNBOUNDED = /\bbind\s*\(|(\bmap\s*\([\s\S]*?){3}/;

const KEYWORDS =
  'true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while';
/** Where a rule needs other words for the CEL package: a keyword as a field, a conversion, `has` of a computed value. */
const RESPELLED = new RegExp(
  [
    `\\b[rR]?(?:${CEL_STRING.source})|${CEL_STRING.source}`,
    `(?<=\\.\\??)__(${KEYWORDS})__(?!\\w)`,
    `(?<![\\w.])(${REPLACED_CONVERSIONS.join('|')})(?=\\s*\\()`,
    String.raw`\bhas\(((?:[^()]|\([^()]{0,200}\)){1,200}[\])](?:\.\w+)*)\.(\w+)\)`,
  ].join('|'),
  'g',
);
const ESCAPES: Record<string, string> = { __: '__underscores__', '.': '__dot__', '-': '__dash__', '/': '__slash__' };

let environment: Environment | undefined;
const programs = new LRUCache<string, (variables: Variables) => unknown>({ max: 2000 });

function createEnvironment(): Environment {
  const created = new Environment({
    homogeneousAggregateLiterals: false,
    enableOptionalTypes: true,
    limits: { maxAstNodes: 1000 },
  })
    .registerVariable('self', 'dyn')
    .registerVariable('oldSelf', 'dyn');
  for (const library of [collections, text, network, measures, conversions]) library(created);
  return withGuards(created, matches);
}

function respell(rule: string): string {
  return rule.replace(RESPELLED, (token, keyword?: string, conversion?: string, holder?: string, field?: string) => {
    if (holder) return `(${respell(`${holder}.?${field}`)}).hasValue()`;
    return conversion ? goName(conversion) : (keyword ?? token);
  });
}

export function evaluateRule(rule: string, variables: Variables, meter: Meter): Outcome {
  if (rule.length > MAX_RULE_LENGTH || UNBOUNDED.test(rule)) return {};
  environment ??= createEnvironment();
  try {
    const program = programs.get(rule) ?? environment.parse(guardCel(respell(rule)));
    programs.set(rule, program);
    return { value: meter.run(rule, Object.values(variables), () => program(variables)) };
  } catch (error) {
    const isFailure = error instanceof EvaluationError && FAILURES.test(error.code) && !meter.exhausted;
    return isFailure ? { failure: error.summary.replace(/^No such/, 'no such') } : {};
  }
}

/** A value as rules see it: typed by its schema, and with the names of its fields escaped. */
export function toCel(value: Json, schema: Json | undefined): unknown {
  if (Array.isArray(value)) return value.map((item) => toCel(item, getKey(schema, 'items')));
  if (isObject(value)) {
    const entries = Object.entries(value).map(([key, item]): [string, unknown] => {
      const declared = getKey(getKey(schema, 'properties'), key);
      const name = declared ? key.replace(/__|[-./]/g, (sign) => ESCAPES[sign] ?? sign) : key;
      return [name, toCel(item, declared ?? getKey(schema, 'additionalProperties'))];
    });
    return new Map(entries);
  }
  if (typeof value === 'string') return typedText(value, getKey(schema, 'format'));
  return Number.isInteger(value) && getKey(schema, 'type') !== 'number' ? BigInt(value as number) : value;
}

function typedText(value: string, format: Json | undefined): unknown {
  if (format === 'date' || format === 'date-time') return new Date(value);
  if (format === 'duration') return toDuration(value) ?? value;
  try {
    return format === 'byte' ? base64.decode(value) : value;
  } catch {
    return value;
  }
}

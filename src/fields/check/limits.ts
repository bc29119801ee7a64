import { closest, distance } from 'fastest-levenshtein';
import { isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import type { Choice } from '../field.ts';
import { listAt, numberAt, textAt } from '../shape/schema.ts';
import { listOr } from '../words.ts';
import { matchesPattern } from './pattern.ts';
import { type Problem, show } from './problem.ts';

const MAX_LISTED_CHOICES = 12;

/** The name that differs from a text only by a slip: case, separators, or a letter or two. */
export function nearestName(text: string, names: string[]): string | undefined {
  const simplify = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');
  if (!names.length || text.length > 100) return undefined;
  const [simple, simples] = [simplify(text), names.map(simplify)];
  const best = closest(simple, simples);
  const isSwap = simple.length > 2 && [...simple].sort().join() === [...best].sort().join();
  const allowed = isSwap || simple.length > 8 ? 2 : simple.length > 3 ? 1 : 0;
  return distance(simple, best) <= allowed ? names[simples.indexOf(best)] : undefined;
}

export function checkChoice(value: Json, choices: Choice[]): Problem | undefined {
  if (!choices.length || choices.some((choice) => jsonEqual(choice.value, value))) return undefined;
  const values = choices.map((choice) => choice.value).filter((choice) => choice !== null);
  const listed = values.slice(0, MAX_LISTED_CHOICES).map(show);
  if (values.length > listed.length) listed.push(`one of ${values.length - listed.length} more`);
  const problem = { rule: 'value-choice', message: `must be ${listOr(listed)}`, fix: 'Pick one of these.' };
  const near = nearestName(String(value), values.map(String));
  const suggestion = values.find((choice) => String(choice) === near);
  return suggestion === undefined ? problem : { ...problem, fix: `Write ${show(suggestion)}.`, suggestion };
}

/** The first of a schema's ranges, lengths and patterns that a value breaks. */
export function checkLimits(value: Json, schema: JsonObject): Problem | undefined {
  if (typeof value === 'number') return checkNumber(value, schema);
  if (typeof value === 'string')
    return checkSize([...value].length, schema, 'Length', 'character') ?? checkPattern(value, schema);
  if (isObject(value)) return checkSize(Object.keys(value).length, schema, 'Properties', 'key');
  if (!Array.isArray(value)) return undefined;
  if (schema.uniqueItems === true && new Set(value.map((item) => JSON.stringify(item))).size < value.length) {
    return { rule: 'value-range', message: 'holds the same item twice', fix: 'Remove the repeated item.' };
  }
  return checkSize(value.length, schema, 'Items', 'item');
}

function checkNumber(value: number, schema: JsonObject): Problem | undefined {
  const [min, max, step] = ['minimum', 'maximum', 'multipleOf'].map((keyword) => numberAt(schema, keyword));
  // Draft 4 marks a bound as exclusive; later drafts give the bound itself.
  const above = schema.exclusiveMinimum === true ? min : numberAt(schema, 'exclusiveMinimum');
  const below = schema.exclusiveMaximum === true ? max : numberAt(schema, 'exclusiveMaximum');
  const outside = (bound: string): Problem => ({
    rule: 'value-range',
    message: `must be ${bound}`,
    fix: `Enter a number that is ${bound}.`,
  });
  if (above !== undefined && value <= above) return outside(`above ${above}`);
  if (below !== undefined && value >= below) return outside(`below ${below}`);
  if (value < (min ?? value) || value > (max ?? value)) {
    return outside(
      min === undefined ? `at most ${max}` : max === undefined ? `at least ${min}` : `from ${min} to ${max}`,
    );
  }
  return step && Math.abs(value / step - Math.round(value / step)) > 1e-9
    ? outside(`a multiple of ${step}`)
    : undefined;
}

function checkSize(size: number, schema: JsonObject, keyword: string, unit: string): Problem | undefined {
  const min = numberAt(schema, `min${keyword}`) ?? 0;
  const max = numberAt(schema, `max${keyword}`) ?? size;
  const count = (amount: number): string => `${amount} ${unit}${amount === 1 ? '' : 's'}`;
  if (size === 0 && min > 0) return { rule: 'value-required', message: 'must not be empty', fix: 'Give it a value.' };
  if (size < min)
    return { rule: 'value-range', message: `needs at least ${count(min)}`, fix: `Add ${count(min - size)}.` };
  if (size > max)
    return { rule: 'value-range', message: `may have at most ${count(max)}`, fix: `Remove ${count(size - max)}.` };
  return undefined;
}

function checkPattern(text: string, schema: JsonObject): Problem | undefined {
  const pattern = textAt(schema, 'pattern');
  if (pattern === undefined || matchesPattern(pattern, text) !== false) return undefined;
  const problem = { rule: 'value-pattern', message: 'does not have the form that the addon expects' };
  const suggestion = [text.trim(), text.trim().toLowerCase()].find((candidate) => matchesPattern(pattern, candidate));
  if (suggestion)
    return {
      ...problem,
      fix: suggestion === text.trim() ? 'Remove the spaces around it.' : 'Write it in lower case.',
      suggestion,
    };
  const example = [...listAt(schema, 'examples'), schema['x-placeholder'], schema.default].find(
    (candidate) => typeof candidate === 'string' && candidate && matchesPattern(pattern, candidate),
  );
  const words = /^\^\(?([\w |-]+)\)?\$$/.exec(pattern)?.[1]?.split('|');
  const start = /^\^([\w:/-]{2,})(?![?*{])[^|]*$/.exec(pattern)?.[1];
  if (words) return { ...problem, fix: `Write ${listOr(words.map(show))}.` };
  if (example) return { ...problem, fix: `Write it like ${show(example)}.` };
  return {
    ...problem,
    fix: start ? `It starts with "${start}"; the field's help tells the rest.` : "See the field's help for the form.",
  };
}

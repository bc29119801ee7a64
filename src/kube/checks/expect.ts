import { parseQuantity } from '../../data/quantity.ts';
import { didYouMean } from '../api/closest.ts';
import type { Cursor } from '../cursor.ts';
import type { Problem, Problems } from './check.ts';
import type { Format } from './formats.ts';

/** A single problem or none, so that `a || b` reports only the first. */
type Outcome = Problem | false | undefined;

export function problem(at: Cursor, message: string, fix?: string): Problem {
  return { at, message, fix };
}

/** Refuses what is absent or empty, and text that lacks the format. */
export function required(at: Cursor, format?: Format): Outcome {
  if (at.filled) return format && formatted(at, format);
  return problem(at, at.exists ? 'must not be empty' : 'is required');
}

/** Checks the format unless the value is absent or empty. Use it for fields where the server treats empty as absent. */
export function optional(at: Cursor, format: Format): Outcome {
  return at.filled && formatted(at, format);
}

/** Checks the format if the field is present at all. Use it for Go pointers, where `""` must have the format too. */
export function ifPresent(at: Cursor, format: Format): Outcome {
  return at.exists && formatted(at, format);
}

/** Suggests a text that has the format, by undoing common mistakes. */
function repair(text: string, format: Format): string | undefined {
  if (!text || text.length > 253) return undefined;
  if (text.includes('<no value>')) return 'Set the value that the template prints here: it has none.';
  const kebab = text
    .trim()
    .replace(/(?<=[a-z])(?=[A-Z])|[_+ ]/g, '-')
    .toLowerCase();
  const candidates = [
    text.trim(),
    text.replaceAll('+', '_'),
    kebab,
    kebab.replaceAll('.', '-'),
    `/${text}`,
    `${text}/32`,
  ];
  const repaired = candidates.find((candidate) => candidate && format.test(candidate));
  return repaired && `Write "${repaired}".`;
}

export function formatted(at: Cursor, format: Format): Outcome {
  return !format.test(at.text) && problem(at, `must be ${format.noun}`, repair(at.text, format));
}

export function eachFormatted(list: Cursor, format: Format): Problems {
  return list.items.map((item) => formatted(item, format));
}

export function keysFormatted(map: Cursor, format: Format): Problems {
  return map.items.map((at) => !format.test(at.name) && { at, message: `must be ${format.noun}`, ofKey: true });
}

export function present(at: Cursor, when = ''): Outcome {
  return !at.exists && problem(at, `is required ${when}`.trim());
}

/** Refuses any value, even `""`, `0` and `false`. */
export function absent(at: Cursor, when: string): Outcome {
  return at.exists && problem(at, `must not be set ${when}`);
}

export function empty(at: Cursor, when: string): Outcome {
  return at.filled && absent(at, when);
}

export function within(at: Cursor, min: number, max: number): Outcome {
  return (
    at.exists &&
    (at.number < min || at.number > max) &&
    problem(at, `must be from ${min} to ${max}`, `Use ${at.number < min ? `${min} or more` : `${max} or less`}.`)
  );
}

export function atLeast(at: Cursor, min: number): Outcome {
  return (
    at.exists &&
    at.number < min &&
    problem(at, min ? `must be at least ${min}` : 'must not be negative', `Use ${min} or more.`)
  );
}

export function atMostItems(list: Cursor, max: number): Outcome {
  return list.items.length > max && problem(list, `has ${list.items.length} items, but may have at most ${max}`);
}

/** Requires one of the values. An absent field is refused too. */
export function oneOf(at: Cursor, values: readonly string[]): Outcome {
  if (values.includes(at.text)) return false;
  const names = values.map((value) => value || 'empty');
  const choice = names.length > 1 ? `one of ${names.join(', ')}` : names[0];
  return problem(at, `${at.exists ? '' : 'is required, and '}must be ${choice}`, didYouMean(at.text, values));
}

export function oneOfIfPresent(at: Cursor, values: readonly string[]): Outcome {
  return at.exists && oneOf(at, values);
}

/** Reports each item whose identity repeats an earlier one. Items with an empty identity are skipped. */
export function unique(cursors: Cursor[], identity = (at: Cursor): string => at.text, message?: string): Problems {
  const seen = new Set<string>();
  return cursors.map((at) => {
    const key = identity(at);
    const repeated = key !== '' && seen.has(key);
    seen.add(key);
    return repeated && problem(at, message ?? 'is used twice');
  });
}

/** `fields` is a pattern such as `exec|httpGet`. */
export function atMostOne(parent: Cursor, fields: string): Outcome {
  const [first, second] = parent.all(fields);
  return second && problem(second, `cannot be combined with ${first?.name}`);
}

export function exactlyOne(parent: Cursor, fields: string): Outcome {
  if (parent.all(fields).length) return atMostOne(parent, fields);
  return problem(parent, `needs one of ${fields.replaceAll('|', ', ')}`);
}

/** A Kubernetes union: `field` is set exactly when the type has the one value that uses it. */
export function presentOnlyFor(field: Cursor, type: Cursor, value: string): Outcome {
  if (type.text === value) return present(field, `when ${type.name} is ${value}`);
  return absent(field, `unless ${type.name} is ${value}`);
}

export function quantityOf(at: Cursor): number {
  return typeof at.value === 'number' ? at.value : (parseQuantity(at.text) ?? 0);
}

export function notNegativeQuantity(at: Cursor): Outcome {
  return quantityOf(at) < 0 && problem(at, 'must not be negative');
}

export function positiveQuantity(at: Cursor): Outcome {
  return at.exists && quantityOf(at) <= 0 && problem(at, 'must be more than 0');
}

/** The number in `3` or `25%`. */
export function amountOf(at: Cursor, fallback = 0): number {
  return at.exists ? (typeof at.value === 'number' ? at.value : Number.parseInt(at.text, 10) || 0) : fallback;
}

export function countOrPercent(at: Cursor, maxPercent = Number.POSITIVE_INFINITY): Outcome {
  if (typeof at.value !== 'string') return atLeast(at, 0);
  if (!/^\d+%$/.test(at.value)) return problem(at, 'must be a number without quotes, or a percentage such as 25%');
  return amountOf(at) > maxPercent && problem(at, `must be at most ${maxPercent}%`);
}

import { getKey, isObject, type Json, type JsonObject } from '../../data/json.ts';
import { formatPath, type Path } from '../../data/path.ts';
import type { Field, Form } from '../field.ts';
import { isAuthMethod, isRandomKey, isSecretName, locatesSecret, standsForSecret } from './names.ts';
import { credentialSpans, type Span } from './spans.ts';

/** A text or a number that is a credential, or that holds some. */
export interface Credential {
  path: Path;
  /** Where they stand in the text. Absent when the whole value is one. */
  spans?: Span[];
}

export const NO_FORM: Form = { groups: [], presets: [] };

/**
 * The values that are credentials: marked in the schema, plainly named as one, or plainly holding one. A variable that
 * a credential's expression names is one too.
 */
export function findCredentials(form: Form, overrides: JsonObject): Credential[] {
  const marks = marksOf(form);
  const found = new Map<string, Credential>();
  const followed = new Set<string>();

  /** `before` is the item before this one in a list, or the name of the row whose value this is. */
  function visit(value: Json, path: Path, inherited: boolean, before?: Json): void {
    const mark = marks.size ? marks.get(patternOf(path)) : undefined;
    const marked = inherited || mark === true;
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) visit(item, [...path, index], marked, value[index - 1]);
    } else if (isObject(value)) {
      const rowName = getKey(value, 'name') ?? getKey(value, 'key');
      const isSecretObject = value.kind === 'Secret';
      for (const [key, item] of Object.entries(value)) {
        visit(
          item,
          [...path, key],
          marked || (isSecretObject && key === 'data'),
          key === 'value' ? rowName : undefined,
        );
      }
    } else if (value !== null && value !== '' && typeof value !== 'boolean') {
      const text = String(value);
      const isWhole = marked || (mark !== false && isNamed(path, text, before));
      const spans = isWhole ? undefined : spansOf(text, typeof path.at(-1) === 'number' ? before : undefined);
      if (spans?.length === 0) return;
      if (spans || !standsForSecret(text)) found.set(formatPath(path), spans ? { path, spans } : { path });
      followVariables(text);
    }
  }

  function followVariables(text: string): void {
    for (const [, name = ''] of text.matchAll(/\{\{\s*(\w+(?:\.\w+)*)/g)) {
      const path = name.split('.');
      const value = path.reduce<Json | undefined>(getKey, overrides);
      if (value === undefined || followed.has(name)) continue;
      followed.add(name);
      visit(value, path, true);
    }
  }

  visit(overrides, [], false);
  return [...found.values()];
}

function isNamed(path: Path, text: string, before: Json | undefined): boolean {
  const isItem = typeof path.at(-1) === 'number';
  const isFlagOrRow = typeof before === 'string' && (!isItem || (/^--[\w.-]+$/.test(before) && !text.startsWith('-')));
  if (isFlagOrRow && (isSecretName([before]) || isRandomKey(before, text))) return true;
  const key = String(path.findLast((step) => typeof step === 'string'));
  return isRandomKey(key, text) || (isSecretName(path) && !isAuthMethod(key, text) && !locatesSecret(key, text));
}

/** The credentials in a list item. One such as `admin:x` is recognised only by the flag in the item `before` it. */
function spansOf(text: string, before: Json | undefined): Span[] {
  if (typeof before !== 'string' || !/^--?[\w-]+$/.test(before) || text.startsWith('-')) return credentialSpans(text);
  const shift = before.length + 1;
  const behindFlag = credentialSpans(`${before} ${text}`).filter(({ start }) => start >= shift);
  return behindFlag.length
    ? behindFlag.map(({ start, end }) => ({ start: start - shift, end: end - shift }))
    : credentialSpans(text);
}

/** A path without its list indexes, so that a field of a row stands for every row. */
function patternOf(path: Path): string {
  return formatPath(path.filter((step) => typeof step === 'string'));
}

const MARKS = new WeakMap<Form, Map<string, boolean>>();

function marksOf(form: Form): Map<string, boolean> {
  const known = MARKS.get(form);
  if (known) return known;
  const marks = new Map<string, boolean>();
  function collect(fields: Field[], base: Path): void {
    for (const { path, secret, neverSecret, control } of fields) {
      const full = [...base, ...path];
      if (secret || neverSecret) marks.set(patternOf(full), secret);
      if (control.kind === 'object' || control.kind === 'rows')
        collect(control.fields, control.kind === 'rows' ? full : base);
      for (const { control: inner } of control.kind === 'variants' ? control.variants : []) {
        if ('fields' in inner) collect(inner.fields, full);
      }
    }
  }
  for (const group of form.groups) collect(group.fields, []);
  MARKS.set(form, marks);
  return marks;
}

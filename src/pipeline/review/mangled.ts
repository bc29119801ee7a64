/** Values that reach the output as other text than the user wrote. */
import type { Finding } from '../../data/finding.ts';
import { isObject, type Json } from '../../data/json.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { type Leaf, leavesOf, type PathSet } from '../../data/path-set.ts';
import { shellQuote } from '../../data/shell.ts';
import { misreadType } from '../../fields/check/types.ts';
import { printedOn, traceAt } from '../origins.ts';
import type { RenderedRun, Run } from '../run.ts';
import { type Line, printingLines, valuesOn } from './landing.ts';
import { findingOf, printedCollection, unquotedText } from './rules.ts';

/** How many values are examined. Each search walks the trace of the whole output. */
const MAX_SEARCHES = 100;
const MAX_LINES = 2000;
/** How much of a printed map or list is compared. Numbers and escapes further on may be spelled in other ways. */
const FORM_LENGTH = 24;
const MAY_HOLD_FORM = { go: /map\[|\[[^\s"'{[\]][^"'[\]]*\]/, python: /[[{]'|, '/ };

/**
 * Findings for unquoted values, such as `1.10`, that YAML reads as a number or a boolean and that are then printed as
 * text. It covers the values that no schema or default marks as text.
 */
export function unquotedFindings(run: RenderedRun, explained: PathSet): Finding[] {
  const { overrides = {}, written, loaded } = run;
  const { dialect, defaults } = loaded.addon;
  const misread = leavesOf(overrides, 'list-items').flatMap(({ path, value }) => {
    const isTyped = typeof value === 'boolean' || typeof value === 'number';
    if (!isTyped || typeof getAt(defaults, path) === typeof value || explained.covers(path)) return [];
    const problem = misreadType(value, ['string'], written.plainTextOf(path), dialect);
    return problem ? [{ path, value, problem }] : [];
  });
  return misread.slice(0, MAX_SEARCHES).flatMap(({ path, value, problem }) => {
    const asText = printingLines(run, path).find((line) => {
      const values = valuesOn(line);
      const isEncoded = line.section.parsed.manifests.some(({ kind }) => kind === 'Secret');
      const shows = (other: Json): boolean =>
        typeof other === 'string' && (isEncoded || other.toLowerCase().includes(String(value)));
      return !values.includes(value) && values.some(shows);
    });
    if (!asText) return [];
    const message = `${formatPath(path)} ${problem.message}.`;
    return findingOf(unquotedText, {
      ...problem,
      message,
      field: path,
      outputLine: asText.section.offset + asText.line,
    });
  });
}

/** How Go's `fmt` and Python's `str` print a value. */
const FORMS = {
  go(value: Json): string {
    if (Array.isArray(value)) return `[${value.map(FORMS.go).join(' ')}]`;
    if (!isObject(value)) return value === null ? '<nil>' : String(value);
    const keys = Object.keys(value).sort();
    return `map[${keys.map((key) => `${key}:${FORMS.go(value[key] ?? null)}`).join(' ')}]`;
  },
  python(value: Json): string {
    if (Array.isArray(value)) return `[${value.map(FORMS.python).join(', ')}]`;
    if (isObject(value))
      return `{${Object.entries(value)
        .map(([key, item]) => `'${key}': ${FORMS.python(item)}`)
        .join(', ')}}`;
    if (typeof value === 'boolean') return value ? 'True' : 'False';
    return typeof value === 'string' ? `'${value}'` : String(value ?? 'None');
  },
};

export function printedCollectionFindings(run: RenderedRun): Finding[] {
  const { dialect } = run.loaded.addon;
  const lines = run.sections
    .filter(({ part }) => part.use !== 'text' && part.spans.some(({ data }) => data))
    .flatMap((section) =>
      section.parsed.text
        .split('\n')
        .flatMap((text, index) => (MAY_HOLD_FORM[dialect].test(text) ? [{ section, line: index + 1, text }] : [])),
    );
  const found = new Map<string, Finding>();
  for (const { text, ...line } of lines.slice(0, MAX_LINES)) {
    const holders = printedOn(line.section, [line.line])
      .slice(0, MAX_SEARCHES)
      .flatMap((path) => path.map((_, end) => path.slice(0, end + 1)));
    const path = holders.sort((a, b) => a.length - b.length).find((holder) => isPrintedRaw(holder, text, line, run));
    if (path && !found.has(formatPath(path))) found.set(formatPath(path), describeCollection(path, line, run));
  }
  return [...found.values()];
}

function isPrintedRaw(path: Path, text: string, line: Line, { values, loaded }: RenderedRun): boolean {
  const value = getAt(values, path);
  if (typeof value !== 'object' || value === null) return false;
  const { dialect } = loaded.addon;
  const [first] = Array.isArray(value) ? [] : Object.keys(value);
  if (dialect === 'go' && isObject(value) && !text.includes(first === undefined ? 'map[]' : `${first}:`)) return false;
  const form = FORMS[dialect](value).slice(0, FORM_LENGTH);
  if (!text.includes(form) || !MAY_HOLD_FORM[dialect].test(`${form}]`) || form === JSON.stringify(value)) return false;
  // Printed bare, such a form is YAML too. It then means the same, except that Go's list has no commas.
  const isOneItem = dialect === 'go' && Array.isArray(value) && value.length > 1;
  return valuesOn(line).some(
    (other) => typeof other === 'string' && other.includes(isOneItem ? form.slice(1, -1) : form),
  );
}

function describeCollection(path: Path, { section, line }: Line, run: RenderedRun): Finding {
  const trace = traceAt(section, line);
  const language = run.loaded.addon.dialect === 'go' ? 'Go' : 'Python';
  const isList = Array.isArray(getAt(run.values, path));
  const sample = { Go: isList ? '[a b]' : 'map[a:b]', Python: isList ? "['a', 'b']" : "{'a': 'b'}" }[language];
  const printed = `is printed in ${language}'s own form, like ${sample}`;
  const whole = dottedArgument(path, run);
  const key = dottedKey(path, run)?.key;
  return findingOf(printedCollection, {
    message: whole
      ? `A dot split the key, so ${formatPath(path)} is a map, and ${printed}.`
      : `${formatPath(path)} is ${isList ? 'a list' : 'a map'} where the template expects text, so it ${printed}.`,
    ...(key && { fix: `If you mean the key ${key}, write it on one line, with its dots. Otherwise give a text.` }),
    ...(whole && { fix: `Put a backslash before each dot within the key: ${whole}.` }),
    field: path,
    outputLine: section.offset + line,
    template: trace?.file ? { file: trace.file, line: trace.line } : undefined,
  });
}

/** The key with dots that a map within a map may stand for, and the value of that key. */
function dottedKey(path: Path, { overrides }: Run): { key: string; leaf: Leaf } | undefined {
  const value = getAt(overrides, path);
  const [leaf] = isObject(value) ? leavesOf(value, 'whole-lists') : [];
  if (!leaf || typeof leaf.value === 'object' || path.length < 2) return undefined;
  return { key: [path.at(-1), ...leaf.path].join('.'), leaf };
}

/** Where `--set` made a map out of a key with dots: the argument that keeps the key whole. */
export function dottedArgument(path: Path, run: Run): string | undefined {
  const dotted = dottedKey(path, run);
  if (!dotted) return undefined;
  const { key, leaf } = dotted;
  if (!('flag' in (run.input.layers[run.written.layerOf([...path, ...leaf.path])] ?? {}))) return undefined;
  const assignment = `${formatPath([...path.slice(0, -1), key])}=${leaf.value}`;
  return `${typeof leaf.value === 'string' ? '--set' : '--set-string'} ${shellQuote(assignment)}`;
}

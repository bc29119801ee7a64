import { Optional } from '@marcbachmann/cel-js';
import { Duration } from '@marcbachmann/cel-js/evaluator';
import type { Matcher } from 're2js';
import { chargeTurns } from '../../../data/cel.ts';
import { parseDuration, SECOND } from '../../../template/go/time/duration.ts';
import { asPrefix, DNS_LABEL, DNS_NAME, LABEL_KEY, LABEL_VALUE, LETTER_DNS_LABEL } from '../../checks/formats.ts';
import { compilePattern, SCHEMA_FORMATS } from '../schema-values.ts';
import { define, defineNamespace, type Library, refuse } from './library.ts';

/** How many characters cost as much as one turn of a loop. */
const CHARACTERS_PER_TURN = 100;

class NamedFormat {
  constructor(readonly test: (text: string) => boolean) {}
}

const FORMATS = new Map(
  Object.entries({
    dns1123Label: DNS_LABEL.test,
    dns1123Subdomain: DNS_NAME.test,
    dns1035Label: LETTER_DNS_LABEL.test,
    dns1123LabelPrefix: asPrefix(DNS_LABEL).test,
    dns1123SubdomainPrefix: asPrefix(DNS_NAME).test,
    dns1035LabelPrefix: asPrefix(LETTER_DNS_LABEL).test,
    qualifiedName: LABEL_KEY.test,
    labelValue: LABEL_VALUE.test,
    uri: SCHEMA_FORMATS.get('uri'),
    uuid: SCHEMA_FORMATS.get('uuid'),
    byte: SCHEMA_FORMATS.get('byte'),
    date: SCHEMA_FORMATS.get('date'),
    datetime: SCHEMA_FORMATS.get('date-time'),
  }).flatMap(([name, test]) => (test ? [[name, new NamedFormat(test)] as const] : [])),
);

function matcherOf(text: string, pattern: string): Matcher {
  return (compilePattern(pattern) ?? refuse(`${JSON.stringify(pattern)} is not a regular expression`)).matcher(text);
}

export function matches(text: string, pattern: string): boolean {
  return matcherOf(text, pattern).find();
}

/** A negative `limit` means all. */
function findAll(text: string, pattern: string, limit = -1n): string[] {
  const matcher = matcherOf(text, pattern);
  const found: string[] = [];
  let end = -1;
  while ((limit < 0 || found.length < limit) && matcher.find()) {
    chargeTurns(1);
    // Go skips an empty match that touches the match before it.
    if (matcher.end() > end) found.push(matcher.group() ?? '');
    end = matcher.end();
  }
  return found;
}

function replace(text: string, old: string, replacement: string, limit = -1n): string {
  const pieces = old ? text.split(old) : ['', ...text, ''];
  chargeTurns((text.length + pieces.length * replacement.length) / CHARACTERS_PER_TURN);
  return pieces.reduce((all, piece, index) => all + (limit < 0 || index <= limit ? replacement : old) + piece);
}

function charAt(text: string, index: bigint): string {
  const characters = [...text, ''];
  return characters[Number(index)] ?? refuse(`index out of range: ${index}`);
}

/** Undefined for a text that Go's `time.ParseDuration` refuses. */
export function toDuration(text: string): Duration | undefined {
  const nanoseconds = parseDuration(text);
  return typeof nanoseconds === 'string' ? undefined : new Duration(nanoseconds / SECOND, Number(nanoseconds % SECOND));
}

/** Kubernetes's regex and format libraries, and what the CEL package lacks of cel-go's string extensions. */
export const text: Library = (environment) => {
  environment.registerType('NamedFormat', NamedFormat);
  defineNamespace(environment, 'format');
  for (const [name, format] of FORMATS)
    define(environment, { [`formatNamespace.${name}(): NamedFormat`]: () => format });
  define(environment, {
    'string.find(string): string': (subject: string, pattern: string) => findAll(subject, pattern, 1n)[0] ?? '',
    'string.findAll(string): list<string>': findAll,
    'string.findAll(string, int): list<string>': findAll,
    'string.replace(string, string): string': replace,
    'string.replace(string, string, int): string': replace,
    'string.charAt(int): string': charAt,
    'formatNamespace.named(string): optional<NamedFormat>': (_: unknown, name: string) =>
      Optional.of(FORMATS.get(name)),
    'NamedFormat.validate(string): optional<list<string>>': ({ test }: NamedFormat, subject: string) =>
      Optional.of(test(subject) ? undefined : ['does not have the format']),
  });
};

import { isObject, type Json } from '../../data/json.ts';
import type { YamlDialect } from '../../data/yaml/values.ts';
import { typesOf } from '../shape/schema.ts';
import type { Authority, Shape } from '../shape/shape.ts';
import { NUMERIC_FORMATS } from '../shape/well-known.ts';
import { checkFormat, measureFormat } from './formats.ts';
import { checkChoice, checkLimits } from './limits.ts';
import type { Problem } from './problem.ts';
import { convert, hasType, misreadType, wrongType } from './types.ts';

export interface Subject {
  shape: Shape;
  value: Json;
  dialect: YamlDialect;
  /** Whether the value is the result of an expression, so that the user did not choose its type. */
  computed: boolean;
  /** Its spelling, where it stands without quotes. */
  written(): string | undefined;
}

/** The first problem with a value itself, apart from what it holds. What rests on a guess is only a warning. */
export function checkValue(subject: Subject): Problem | undefined {
  const { shape, value } = subject;
  const [type, typeAuthority] = shape.lookUp('type');
  const types = typesOf({ type: type ?? null });
  const typeProblem = types.length ? checkDeclaredType(subject, types, typeAuthority) : checkLikelyType(subject);
  const typed = convert(value, types) ?? value;
  const formatAuthority = shape.schema['x-format'] ? shape.authority : 'guess';
  const formatProblem = shape.format ? checkFormat(shape.format, value) : undefined;
  // The format's advice beats "put it in quotes" where quotes would not help, as for a duration of a bare 30.
  const quotesAreNoCure = formatAuthority !== 'guess' && typeof typeProblem?.suggestion === 'string';
  if (formatProblem && (formatProblem.suggestion !== undefined || quotesAreNoCure))
    return weigh(formatProblem, formatAuthority);
  if (typeProblem) return typeProblem;
  const choiceAuthority = shape.implied.enum ? shape.lookUp('enum')[1] : shape.authority;
  const isTemplate = choiceAuthority === 'guess' && String(value).includes('{{');
  const skipsChoice = isTemplate || (value === '' && choiceAuthority !== 'schema');
  return (
    weigh(skipsChoice ? undefined : checkChoice(typed, shape.choices), choiceAuthority) ??
    // A guessed duration may be another program's, which also takes days.
    weigh(formatAuthority === 'guess' && shape.format === 'duration' ? undefined : formatProblem, formatAuthority) ??
    checkLimits(typed, shape.schema) ??
    checkLimits(measureFormat(shape.format, typed) ?? null, shape.schema)
  );
}

export function weigh(problem: Problem | undefined, authority: Authority): Problem | undefined {
  return problem && authority === 'guess' ? { ...problem, severity: 'warning' } : problem;
}

/** Helm and kOps hold values to their types. Ansible prints `"3"` and `3` alike. */
function checkDeclaredType(subject: Subject, types: string[], authority: Authority): Problem | undefined {
  const { shape, value, dialect } = subject;
  if (hasType(value, types)) {
    // Text that may also be a number, such as a variable or a tag, is still changed by being read as one.
    const isText = shape.format === 'image-tag' || (types[0] === 'string' && !NUMERIC_FORMATS.has(shape.format));
    return isText && typeof value !== 'string' ? misread(subject, ['string']) : undefined;
  }
  const isStrict = dialect === 'go' && authority === 'schema';
  if (!isStrict && convert(value, types) !== undefined) return misread(subject, types);
  // A guessed type is not enforced for an empty text or a value without a default, where charts often take a template.
  if (authority === 'guess' && (value === '' || (shape.default ?? null) === null)) return undefined;
  return weigh(wrongType(value, types, subject.written()), authority);
}

/** Checks a value without a schema against the type of its default. It warns only of types that seldom work. */
function checkLikelyType(subject: Subject): Problem | undefined {
  const { shape, value } = subject;
  const types = shape.format === 'image-tag' || /version$/i.test(shape.key) ? ['string'] : shape.likelyTypes;
  if (!types.length || shape.branches.length || hasType(value, types)) return undefined;
  if (convert(value, types) !== undefined) return misread(subject, types);
  const wantsMap = isObject(shape.default) && Object.keys(shape.default).length > 0;
  const isOdd = wantsMap || (typeof shape.default === 'boolean' && typeof value === 'object');
  return isOdd && value !== '' && value !== false ? weigh(wrongType(value, types, undefined), 'guess') : undefined;
}

function misread({ value, dialect, computed, written }: Subject, types: string[]): Problem | undefined {
  return computed || typeof value === 'object' ? undefined : misreadType(value, types, written(), dialect);
}

import { Environment, Optional } from '@marcbachmann/cel-js';
import { CEL_STRING, Meter } from '../../../data/cel.ts';
import { getKey, type Json, type JsonObject } from '../../../data/json.ts';
import { evaluateRule, MAX_RULE_LENGTH, toCel, type Variables } from './evaluate.ts';

const MAX_TURNS = 100_000;
const MAX_SHOWN = 200;
const TRANSITION = /\boldSelf\b/;
const FIELD_STEP = /\.([^.[]+)|\['([^']*)'\]/g;
const PARSER = new Environment({ enableOptionalTypes: true });

/** A rule of a CRD that is not known to hold. */
export interface RuleVerdict {
  /** Continues a sentence that starts with the field. */
  message: string;
  /** The keys from the value to the field that the rule blames. */
  keys: string[];
  /** True for a rule that cannot be evaluated here. It may well hold. */
  isUnchecked: boolean;
}

/**
 * The `x-kubernetes-validations` of a schema that are false, fail while they run, or cannot be evaluated. For an
 * `update`, only the rules that read `oldSelf` count. Otherwise those count that the server runs on a new object.
 */
export function judgeRules(value: Json, schema: JsonObject, update?: { old: Json | undefined }): RuleVerdict[] {
  const rules = schema['x-kubernetes-validations'];
  if (!Array.isArray(rules)) return [];
  const self = toCel(value, schema);
  const old = update?.old === undefined ? undefined : toCel(inOrderOf(value, update.old, schema), schema);
  const meter = new Meter(MAX_TURNS);
  return rules.flatMap((entry) => {
    const rule = getKey(entry, 'rule');
    if (typeof rule !== 'string') return [];
    const isOptional = getKey(entry, 'optionalOldSelf') === true;
    const applies = TRANSITION.test(rule) ? isOptional || old !== undefined : !update;
    const variables = { self, oldSelf: isOptional ? Optional.of(old) : (old ?? null) };
    return (applies && judgeRule(rule, entry, variables, meter)) || [];
  });
}

function judgeRule(rule: string, entry: Json, variables: Variables, meter: Meter): RuleVerdict | undefined {
  const { value, failure } = evaluateRule(rule, variables, meter);
  if (value === true) return undefined;
  const expression = getKey(entry, 'messageExpression');
  const computed =
    value === false && typeof expression === 'string' && evaluateRule(expression, variables, meter).value;
  const shown = String((typeof computed === 'string' && computed.trim()) || (getKey(entry, 'message') ?? rule))
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/\.$/, '');
  if (failure) return { message: `makes a rule of its CRD fail (${failure}): ${shown}`, keys: [], isUnchecked: false };
  if (value !== false) {
    const message = `is not checked against a rule of its CRD, which cannot be evaluated here: ${shown.slice(0, MAX_SHOWN)}`;
    return { message, keys: [], isUnchecked: true };
  }
  const steps = [...String(getKey(entry, 'fieldPath') ?? '').matchAll(FIELD_STEP)];
  const keys = steps.map(([, name, quoted]) => name ?? quoted ?? '');
  return { message: `breaks a rule of its CRD: ${shown}`, keys, isUnchecked: false };
}

/** To the server, a list of the type `set` or `map` equals one with the same items in another order. */
function inOrderOf(next: Json, old: Json, schema: JsonObject): Json {
  const isUnordered = schema['x-kubernetes-list-type'] === 'set' || schema['x-kubernetes-list-type'] === 'map';
  if (!isUnordered || !Array.isArray(next) || !Array.isArray(old)) return old;
  const places = new Map(next.map((item, index) => [JSON.stringify(item), index]));
  const placeOf = (item: Json): number => places.get(JSON.stringify(item)) ?? -1;
  return old.every((item) => placeOf(item) >= 0) ? old.toSorted((a, b) => placeOf(a) - placeOf(b)) : old;
}

/** Why the server could not compile a rule, as far as its syntax and the fields of `self` tell. */
export function explainRule(rule: string, schema: Json | undefined): string | undefined {
  // The library lacks raw strings and some of the syntax for optional values.
  if (rule.length > MAX_RULE_LENGTH || /[[{,]\s*\?|\b[rR]['"]|`/.test(rule)) return undefined;
  try {
    PARSER.parse(rule);
  } catch {
    return 'is not valid CEL';
  }
  const { valid, type } = /\b(self|oldSelf)\b|\w\(/.test(rule) ? { valid: true, type: 'bool' } : PARSER.check(rule);
  if (!valid || type !== 'bool') return 'must be a condition on self, such as self.size > 0';
  if (getKey(schema, 'additionalProperties') || getKey(schema, 'x-kubernetes-int-or-string')) return undefined;
  for (const [, field = ''] of rule.replace(CEL_STRING, '').matchAll(/(?<![\w.])self\.([A-Za-z\d]+)\b(?!\s*\()/g)) {
    const declared = getKey(getKey(schema, 'properties'), field) || /^(apiVersion|kind|metadata)$/.test(field);
    if (!declared) return `reads self.${field}, which the schema does not declare`;
  }
  return undefined;
}

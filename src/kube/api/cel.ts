import { Environment, Optional } from '@marcbachmann/cel-js';
import { CEL_STRING, guardCel, Meter, withGuards } from '../../data/cel.ts';
import { parseIp } from '../../data/ip.ts';
import { getKey, isObject, type Json, type JsonObject } from '../../data/json.ts';
import { compilePattern } from './schema-values.ts';

const MAX_TURNS = 100_000;

function matches(text: string, pattern: string): boolean {
  const compiled = compilePattern(pattern);
  if (!compiled) throw new SyntaxError('not a pattern');
  return compiled.matcher(text).find();
}

const PARSER = new Environment({ enableOptionalTypes: true });

const FUNCTIONS = new Environment({
  homogeneousAggregateLiterals: false,
  enableOptionalTypes: true,
  limits: { maxAstNodes: 1000 },
})
  .registerVariable('self', 'dyn')
  .registerVariable('oldSelf', 'dyn')
  .registerFunction('isIP(string): bool', (text: string) => parseIp(text) !== undefined);

const ENVIRONMENT = withGuards(FUNCTIONS, matches);

const TRANSITION = /\boldSelf\b/;
/** Rules that name escaped fields, or could grow their data without a bound. */
const SKIPPED = /__(dash|dot|slash|underscores)__|\bbind\s*\(|(\bmap\s*\([\s\S]*?){3}/;
const ESCAPED_KEYWORD = new RegExp(`${CEL_STRING.source}|\\.__(\\w+)__`, 'g');

function rewrite(rule: string): string {
  return guardCel(rule).replace(ESCAPED_KEYWORD, (token, keyword?: string) => (keyword ? `.${keyword}` : token));
}

function toCel(value: Json, schema: Json | undefined): unknown {
  if (Array.isArray(value)) return value.map((item) => toCel(item, getKey(schema, 'items')));
  if (isObject(value)) {
    const inner = (key: string): Json | undefined =>
      getKey(getKey(schema, 'properties'), key) ?? getKey(schema, 'additionalProperties');
    return new Map(Object.entries(value).map(([key, item]) => [key, toCel(item, inner(key))]));
  }
  if (typeof value === 'string' && /^date(-time)?$/.test(String(getKey(schema, 'format')))) return new Date(value);
  return Number.isInteger(value) && getKey(schema, 'type') !== 'number' ? BigInt(value as number) : value;
}

/**
 * A sentence for each `x-kubernetes-validations` rule that is false. One that cannot be evaluated here passes. For an
 * `update`, only the rules that read `oldSelf` are evaluated, and otherwise only the others.
 */
export function brokenRules(value: Json, schema: JsonObject, update?: { old: Json | undefined }): string[] {
  const rules = schema['x-kubernetes-validations'];
  if (!Array.isArray(rules)) return [];
  const self = toCel(value, schema);
  const meter = new Meter(MAX_TURNS);
  return rules.flatMap((entry) => {
    const rule = getKey(entry, 'rule');
    if (typeof rule !== 'string' || rule.length > 10_000 || SKIPPED.test(rule)) return [];
    const isOptional = getKey(entry, 'optionalOldSelf') === true;
    const applies = TRANSITION.test(rule) ? update && (isOptional || update.old !== undefined) : !update;
    if (!applies) return [];
    const old = update?.old === undefined ? undefined : toCel(update.old, schema);
    if (holds(rule, { self, oldSelf: isOptional ? Optional.of(old) : (old ?? null) }, meter)) return [];
    return `breaks a rule of its CRD: ${String(getKey(entry, 'message') ?? rule)
      .trim()
      .replace(/\.$/, '')}`;
  });
}

function holds(rule: string, variables: { self: unknown; oldSelf: unknown }, meter: Meter): boolean {
  try {
    return meter.run(rule, Object.values(variables), () => ENVIRONMENT.evaluate(rewrite(rule), variables)) !== false;
  } catch {
    return true;
  }
}

/** Why the server could not compile a rule, as far as its syntax and the fields of `self` tell. */
export function explainRule(rule: string, schema: Json | undefined): string | undefined {
  // The library lacks raw strings and some of the syntax for optional values.
  if (rule.length > 10_000 || /[[{,]\s*\?|\b[rR]['"]|`/.test(rule)) return undefined;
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

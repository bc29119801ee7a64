import { Environment } from '@marcbachmann/cel-js';
import { CEL_STRING, guardCel, type Meter, withGuards } from '../../data/cel.ts';
import { isObject, type Json } from '../../data/json.ts';
import { parseQuantity } from '../../data/quantity.ts';
import type { Shape } from '../shape/shape.ts';
import { parseDuration } from './formats.ts';
import { matchesPattern } from './pattern.ts';
import { convert } from './types.ts';

/** Rules come from untrusted schemas, and each loop within another multiplies the work. */
const MAX_NESTED_LOOPS = 3;
const MAX_LOOPS = 12;
const LOOP = /\.\s*(?:all|exists|exists_one|map|filter|bind)\s*\(/;

export interface Scope {
  self: unknown;
  values: unknown;
  kubeMinor: bigint;
}

/** Gives undefined where it cannot be evaluated, as when a value is absent. */
export type Expression = (scope: Scope, meter: Meter) => Json | undefined;

function known<T>(value: T | undefined): T {
  if (value === undefined) throw new RangeError('not a valid argument');
  return value;
}

function versionParts(version: unknown): number[] {
  const parts = known(/^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?/.exec(String(version)) ?? undefined);
  return parts.slice(1).map((part) => Number(part ?? 0));
}

function versionAtLeast(version: unknown, least: unknown): boolean {
  const bounds = versionParts(least);
  const differences = versionParts(version).map((part, at) => part - (bounds[at] ?? 0));
  return (differences.find((difference) => difference !== 0) ?? 0) >= 0;
}

const FUNCTIONS = new Environment({
  homogeneousAggregateLiterals: false,
  enableOptionalTypes: true,
  limits: { maxAstNodes: 1000, maxListElements: 64, maxMapEntries: 64 },
})
  .registerVariable('self', 'dyn')
  .registerVariable('values', 'dyn')
  .registerVariable('kubeMinor', 'int')
  .registerFunction('seconds(dyn): double', (text: unknown) => known(parseDuration(String(text))))
  .registerFunction('quantity(dyn): double', (text: unknown) => known(parseQuantity(String(text))))
  .registerFunction('versionAtLeast(dyn, dyn): bool', versionAtLeast)
  .registerFunction('minorOf(dyn): int', (version: unknown) => BigInt(known(versionParts(version)[1])));

const ENVIRONMENT = withGuards(FUNCTIONS, (text, pattern) => known(matchesPattern(pattern, text)));

/** The expression, or the reason why it is not valid. */
export function compile(source: string): Expression | string {
  if (source.split(LOOP).length > MAX_LOOPS + 1 || loopDepth(source) > MAX_NESTED_LOOPS) return 'it has too many loops';
  const linear = guardCel(source);
  const { valid, error } = ENVIRONMENT.check(linear);
  if (!valid) return error?.message.split('\n')[0] ?? 'it is not CEL';
  const run = ENVIRONMENT.parse(linear);
  return (scope, meter) => {
    try {
      return fromCel(meter.run(source, scope.values, () => run(scope)));
    } catch {
      return undefined;
    }
  };
}

function loopDepth(source: string): number {
  const code = source.replace(CEL_STRING, '');
  const open: boolean[] = [];
  let deepest = 0;
  for (const [token] of code.matchAll(new RegExp(`${LOOP.source}|[()]`, 'g'))) {
    if (token === ')') open.pop();
    else open.push(token !== '(');
    deepest = Math.max(deepest, open.filter(Boolean).length);
  }
  return deepest;
}

/** A value as rules see it: in the type that its schema asks for where it stands for one, and whole numbers as `int`. */
export function toCel(value: Json, shape: Shape | undefined): unknown {
  if (Array.isArray(value)) return value.map((item) => toCel(item, shape?.part('items')));
  if (isObject(value)) {
    const shapeOf = (key: string): Shape | undefined => shape?.children.get(key) ?? shape?.part('additionalProperties');
    return new Map(Object.entries(value).map(([key, item]) => [key, toCel(item, shapeOf(key))]));
  }
  const typed = convert(value, shape?.likelyTypes ?? []) ?? value;
  return Number.isInteger(typed) ? BigInt(typed as number) : typed;
}

function fromCel(value: unknown): Json {
  if (typeof value === 'bigint') return Number(value);
  if (Array.isArray(value)) return value.map(fromCel);
  if (typeof value !== 'object' || value === null) return value as Json;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, item]) => [String(key), fromCel(item)]));
}

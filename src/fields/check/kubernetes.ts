import { getKey, isObject, type Json } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { parseQuantity } from '../../data/quantity.ts';
import type { Problem } from './problem.ts';

type Placed = Problem & { at: Path };

/** What the API server asks of the parts of a Kubernetes shape together. `at` leads from the value to the part. */
export function checkKubernetesShape(format: string | undefined, value: Json): Placed[] {
  if (format === 'resources') return checkResources(value);
  return format === 'tolerations' && Array.isArray(value) ? value.flatMap(checkToleration) : [];
}

function checkResources(resources: Json): Placed[] {
  const amountAt = (path: Path): number => parseQuantity(String(getAt(resources, path) ?? '')) ?? Number.NaN;
  return ['requests', 'limits'].flatMap((side) => {
    const amounts = getKey(resources, side);
    return Object.keys(isObject(amounts) ? amounts : {}).flatMap((name): Placed[] => {
      const at = [side, name];
      const problem = { at, rule: 'value-range' };
      if (amountAt(at) < 0) return [{ ...problem, message: 'must not be negative', fix: 'Enter 0 or more.' }];
      if (!(amountAt(at) > amountAt(['limits', name]))) return [];
      const fix = 'Lower the request, or raise the limit.';
      const limit = ['limits', name];
      return [
        { ...problem, message: `is above its limit of ${getAt(resources, limit)}`, fix },
        { ...problem, at: limit, message: `is below its request of ${getAt(resources, at)}`, fix },
      ];
    });
  });
}

function checkToleration(toleration: Json, index: number): Placed[] {
  if (!isObject(toleration)) return [];
  const { key, operator, value, effect, tolerationSeconds } = toleration;
  const needs = (part: string, wanted: string, when: string): Placed[] => [
    {
      at: [index, part],
      rule: 'value-choice',
      message: `must be ${wanted} when ${when}`,
      fix: `Choose ${wanted}.`,
      suggestion: wanted,
    },
  ];
  if (!key && operator !== 'Exists') return needs('operator', 'Exists', 'there is no key');
  if (operator === 'Exists' && (value ?? '') !== '') return needs('operator', 'Equal', 'there is a value');
  return (tolerationSeconds ?? null) !== null && effect !== 'NoExecute'
    ? needs('effect', 'NoExecute', 'seconds are given')
    : [];
}

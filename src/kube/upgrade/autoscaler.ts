import type { JsonObject } from '../../data/json.ts';
import type { Cursor } from '../cursor.ts';
import type { Converter, Plan } from './plan.ts';

/** The old field, with the type and the field that it has under `target`. The first that is set counts. */
const TARGETS = [
  ['targetAverageUtilization', 'Utilization', 'averageUtilization'],
  ['averageValue', 'AverageValue', 'averageValue'],
  ['targetValue', 'Value', 'value'],
  ['targetAverageValue', 'AverageValue', 'averageValue'],
] as const;

function convertSource(plan: Plan, source: Cursor): void {
  const name = source.at('metricName');
  if (name.exists) {
    if (source.at('target').exists) plan.rename(source.at('target'), 'describedObject');
    const [selector] = source.all('selector|metricSelector');
    const metric: JsonObject = { name: name.value ?? null, ...(selector && { selector: selector.value ?? null }) };
    plan.rename(name, 'metric', metric);
    if (selector) plan.remove(selector);
  }
  const [old, type, field] = TARGETS.find(([key]) => source.at(key).exists) ?? [];
  if (!old) return;
  plan.rename(source.at(old), 'target', { type, [field]: source.at(old).value ?? null });
  for (const [key] of TARGETS) plan.remove(source.at(key));
}

export const convertAutoscaler: Converter = (plan, root, from) => {
  if (from !== 'autoscaling/v2beta1') return;
  for (const source of root.all('spec.metrics.*.resource|containerResource|pods|object|external')) {
    convertSource(plan, source);
  }
};

import type { JsonObject } from '../../data/json.ts';
import { Cursor } from '../cursor.ts';
import { upgradeApiVersion } from '../upgrade/api-versions.ts';
import { Misshapen, Plan } from '../upgrade/plan.ts';
import { NEWEST_MINOR } from '../versions.ts';
import { asObject } from './defaults.ts';

/** The same object under the newest version of its API, so that two versions of one kind can be compared. */
export function toNewestVersion(object: JsonObject): JsonObject {
  if (object.apiVersion === 'autoscaling/v1' && object.kind === 'HorizontalPodAutoscaler')
    return fromSimpleAutoscaler(object);
  const plan = new Plan(object, NEWEST_MINOR);
  try {
    upgradeApiVersion(plan, new Cursor(object));
  } catch (error) {
    if (error instanceof Misshapen) return object;
    throw error;
  }
  return plan.document as JsonObject;
}

/** autoscaling/v1 is not outdated, so no upgrade converts it; but `kubectl get` prints such an object as v2. */
function fromSimpleAutoscaler(autoscaler: JsonObject): JsonObject {
  const { targetCPUUtilizationPercentage: averageUtilization, ...spec } = asObject(autoscaler.spec);
  if (averageUtilization != null) {
    spec.metrics = [
      { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization } } },
    ];
  }
  return { ...autoscaler, apiVersion: 'autoscaling/v2', spec };
}

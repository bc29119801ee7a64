import { parseQuantity } from '../../data/quantity.ts';
import type { Cursor } from '../cursor.ts';
import type { Inventory } from '../relations/inventory.ts';
import type { Overview, Resources } from './overview.ts';

const RESOURCES = ['cpu', 'memory'] as const;

function amountAt(list: Cursor, resource: keyof Resources): number | undefined {
  const { value } = list.key(resource);
  const amount = typeof value === 'string' || typeof value === 'number' ? parseQuantity(String(value)) : undefined;
  return amount !== undefined && Number.isFinite(amount) ? Math.max(0, amount) : undefined;
}

/** The API server fills in an absent request from the limit. */
function requestOf(container: Cursor, resource: keyof Resources): number | undefined {
  return amountAt(container.at('resources.requests'), resource) ?? amountAt(container.at('resources.limits'), resource);
}

function isSidecar(initContainer: Cursor): boolean {
  return initContainer.at('restartPolicy').text === 'Always';
}

/** The most that a pod needs at any time: each init container runs beside the sidecars that started before it. */
function podRequest(spec: Cursor, resource: keyof Resources): number {
  let running = 0;
  let peak = 0;
  for (const container of spec.all('initContainers.*')) {
    const request = requestOf(container, resource) ?? 0;
    peak = Math.max(peak, running + request);
    if (isSidecar(container)) running += request;
  }
  for (const container of spec.all('containers.*')) running += requestOf(container, resource) ?? 0;
  const ofContainers = Math.max(peak, running) || amountAt(spec.at('resources.limits'), resource);
  const request = amountAt(spec.at('resources.requests'), resource) ?? ofContainers ?? 0;
  return request + (amountAt(spec.at('overhead'), resource) ?? 0);
}

export function sumRequests(inventory: Inventory): Overview['requests'] {
  const sums = { total: { cpu: 0, memory: 0 }, perNode: { cpu: 0, memory: 0 }, containersWithout: 0 };
  for (const workload of inventory.objects) {
    const spec = workload.pod?.at('spec');
    if (!spec) continue;
    const sum = workload.type === 'DaemonSet' ? sums.perNode : sums.total;
    for (const resource of RESOURCES) sum[resource] += podRequest(spec, resource) * inventory.replicasOf(workload);
    // Round to thousandths, the scheduler's unit, to remove floating-point errors such as that of 0.1 + 0.2.
    sum.cpu = Math.round(sum.cpu * 1000) / 1000;
    sums.containersWithout += [...spec.all('containers.*'), ...spec.all('initContainers.*').filter(isSidecar)].filter(
      (container) => RESOURCES.some((name) => (requestOf(container, name) ?? requestOf(spec, name)) === undefined),
    ).length;
  }
  return sums;
}

/** What the server allocates for a Service, keeps for it through an update, and takes from it with its type. */
import { type JsonObject, jsonEqual } from '../../data/json.ts';
import { asList, asObject } from './defaults.ts';

const isBalanced = (spec: JsonObject): boolean => spec.type === 'LoadBalancer';
const hasNodePorts = (spec: JsonObject): boolean => spec.type === 'NodePort' || isBalanced(spec);

export const hasClusterIp = (spec: JsonObject): boolean => spec.type !== 'ExternalName';
export const hasHealthCheck = (spec: JsonObject): boolean => isBalanced(spec) && spec.externalTrafficPolicy === 'Local';

/** A headless Service without a selector belongs to no IP family. */
export const hasEveryFamily = (spec: JsonObject): boolean => spec.clusterIP === 'None' && !spec.selector;

function isExternal(spec: JsonObject, minor: number): boolean {
  return hasNodePorts(spec) || (minor >= 29 && spec.type === 'ClusterIP' && spec.externalIPs !== undefined);
}

/** Each of these goes when the Service no longer needs it, unless the update also changes it. */
const DEPENDENT: [field: string, isNeeded: (spec: JsonObject, minor: number) => boolean][] = [
  ['clusterIP', hasClusterIp],
  ['clusterIPs', hasClusterIp],
  ['ipFamilies', hasClusterIp],
  ['ipFamilyPolicy', hasClusterIp],
  ['healthCheckNodePort', hasHealthCheck],
  ['allocateLoadBalancerNodePorts', isBalanced],
  ['loadBalancerClass', isBalanced],
  ['externalTrafficPolicy', isExternal],
];

export function prepareService(service: JsonObject, old: JsonObject | undefined, minor: number): void {
  const spec = asObject(service.spec);
  const was = asObject(old?.spec);
  if (isExternal(spec, minor)) spec.externalTrafficPolicy ??= 'Cluster';
  if (old) {
    keepAllocated(spec, was);
    for (const [field, isNeeded] of DEPENDENT) {
      if (isNeeded(was, minor) && !isNeeded(spec, minor) && jsonEqual(spec[field], was[field])) delete spec[field];
    }
  }
  if (hasClusterIp(spec)) chooseFamilies(spec, was);
}

function keepAllocated(spec: JsonObject, was: JsonObject): void {
  if (hasClusterIp(spec) && hasClusterIp(was) && was.clusterIP) spec.clusterIP ??= was.clusterIP;
  if (hasHealthCheck(spec) && was.healthCheckNodePort) spec.healthCheckNodePort ??= was.healthCheckNodePort;
  if (!hasNodePorts(was)) return;
  const [ports, oldPorts] = [asList(spec.ports).map(asObject), asList(was.ports).map(asObject)];
  if (hasNodePorts(spec)) {
    const taken = new Set(ports.map(({ nodePort }) => nodePort));
    const byName = new Map(oldPorts.map(({ name, nodePort }) => [name, nodePort]));
    for (const port of ports) if (!taken.has(byName.get(port.name))) port.nodePort ??= byName.get(port.name) ?? null;
  } else {
    const allocated = new Set(oldPorts.map(({ nodePort }) => nodePort));
    if (ports.every(({ nodePort }) => !nodePort || allocated.has(nodePort)))
      for (const port of ports) delete port.nodePort;
  }
}

/** Where no dump tells otherwise, the cluster is taken to have IPv4 addresses first. */
function chooseFamilies(spec: JsonObject, was: JsonObject): void {
  const addresses = asList(spec.clusterIPs);
  // The list only repeats `clusterIP`, unless the Service has two addresses.
  if (addresses.length === 1 && addresses[0] === spec.clusterIP) delete spec.clusterIPs;
  spec.ipFamilyPolicy ??= was.ipFamilyPolicy ?? (hasEveryFamily(spec) ? 'RequireDualStack' : 'SingleStack');
  const isDual = hasEveryFamily(spec) && spec.ipFamilyPolicy !== 'SingleStack';
  spec.ipFamilies ??= was.ipFamilies ?? [String(spec.clusterIP).includes(':') ? 'IPv6' : 'IPv4'];
  const families = asList(spec.ipFamilies);
  if (isDual && families.length === 1) spec.ipFamilies = [...families, families[0] === 'IPv4' ? 'IPv6' : 'IPv4'];
  if (spec.ipFamilyPolicy !== 'SingleStack' || was.ipFamilyPolicy === 'SingleStack') return;
  if (jsonEqual(families, was.ipFamilies)) spec.ipFamilies = families.slice(0, 1);
  if (jsonEqual(spec.clusterIPs, was.clusterIPs)) delete spec.clusterIPs;
}

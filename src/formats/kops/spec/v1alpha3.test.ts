import { expect, test } from 'vitest';
import type { JsonObject } from '../../../data/json.ts';
import { toV1alpha2 } from './v1alpha3.ts';

test.each<[string, JsonObject, JsonObject]>([
  [
    'Cluster',
    { cloudProvider: { gce: { project: 'p' } }, configStore: { base: 'gs://a' } },
    { cloudProvider: 'gce', project: 'p', configBase: 'gs://a' },
  ],
  [
    'Cluster',
    { cloudProvider: { azure: { tenantID: 't' } } },
    { cloudProvider: 'azure', cloudConfig: { azure: { tenantId: 't' } } },
  ],
  [
    'Cluster',
    { networking: { calico: {}, subnets: [{ name: 'a' }], topology: { dns: 'None' } } },
    { networking: { calico: {} }, subnets: [{ name: 'a' }], topology: { dns: { type: 'None' } } },
  ],
  [
    'Cluster',
    { networking: { cilium: { masquerade: false } } },
    { networking: { cilium: { disableMasquerade: true } } },
  ],
  ['Cluster', { externalDNS: { watchIngress: true } }, { externalDns: { watchIngress: true } }],
  [
    'InstanceGroup',
    { associatePublicIP: false, rootVolume: { size: 20, iops: 1 }, nodeLabels: { A: 'b' } },
    { associatePublicIp: false, rootVolumeSize: 20, rootVolumeIops: 1, nodeLabels: { A: 'b' } },
  ],
])('a v1alpha3 %s with %j', (kind, spec, want) => expect(toV1alpha2({ kind, spec }).spec).toEqual(want));

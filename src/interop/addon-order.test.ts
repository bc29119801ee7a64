import { expect, test } from 'vitest';
import { orderAddons } from './addon-order.ts';
import { addon, crd, custom, deployment, hook, object, webhook } from './bundle/install/testing.ts';

const web = addon('web', deployment('web'));
const optIn = { namespaceSelector: { matchLabels: { inject: 'on' } } };
const service = { namespace: 'b', name: 'answer' };

test.each([
  ['keeps the order of addons that need nothing', [web, addon('b', crd('Thing'))], ['web', 'b']],
  ['puts a CRD first', [addon('a', custom('Thing')), addon('b', crd('Thing'))], ['b', 'a: crd of b']],
  [
    'needs no CRD that the addon brings itself',
    [addon('a', crd('Thing'), custom('Thing')), addon('b', crd('Thing'))],
    ['a', 'b'],
  ],
  [
    'needs no CRD for a hook that never runs',
    [addon('a', hook('example.org/v1 Thing', 'one', 'pre-delete')), addon('b', crd('Thing'))],
    ['a', 'b'],
  ],
  [
    'tells a CRD with an admission webhook',
    [addon('a', custom('Thing')), addon('b', crd('Thing'), webhook('b', 'example.org', '*/*'))],
    ['b', 'a: api of b'],
  ],
  [
    'tells a CRD with a conversion webhook',
    [
      addon('a', custom('Thing')),
      addon('b', crd('Thing', { conversion: { strategy: 'Webhook', webhook: { clientConfig: { service } } } })),
    ],
    ['b', 'a: api of b'],
  ],
  [
    'tells an aggregated API',
    [
      addon('a', custom('Thing')),
      addon('b', object('apiregistration.k8s.io/v1 APIService', 'x', { spec: { group: 'example.org', service } })),
    ],
    ['b', 'a: api of b'],
  ],
  ['puts a namespace first', [web, addon('b', object('Namespace', 'web'))], ['b', 'web: namespace of b']],
  [
    'puts a webhook before the built-in kinds that it sees',
    [addon('a', object('networking.k8s.io/v1 Ingress', 'a')), web, addon('b', webhook('b', '*', 'ingresses'))],
    ['b', 'a: webhook of b', 'web'],
  ],
  ["counts a workload's pods", [web, addon('b', webhook('b', '', 'pods'))], ['b', 'web: webhook of b']],
  ['heeds the selector of namespaces', [web, addon('b', webhook('b', '', 'pods', optIn))], ['web', 'b']],
  [
    'reads the labels of a namespace',
    [
      addon('a', deployment('a'), object('Namespace', 'a', {}, { labels: { inject: 'on' } })),
      addon('b', webhook('b', '', 'pods', optIn)),
    ],
    ['b', 'a: webhook of b'],
  ],
  [
    'heeds the selector of objects',
    [web, addon('b', webhook('b', '*', '*', { objectSelector: { matchLabels: { app: 'other' } } }))],
    ['web', 'b'],
  ],
  [
    'breaks a circle at the least pressing need',
    [
      addon('monitor', crd('Monitor'), custom('Certificate')),
      addon('issuer', crd('Certificate'), custom('Monitor'), webhook('issuer', 'example.org', 'certificates')),
    ],
    ['issuer', 'monitor: api of issuer'],
  ],
  [
    'breaks a circle of equal needs in the given order',
    [addon('a', webhook('a', '*', '*')), addon('b', webhook('b', '*', '*'))],
    ['a', 'b: webhook of a'],
  ],
])('%s', (_name, addons, want) => {
  const lines = orderAddons(addons).map(({ addon: { key }, needs }) =>
    [key, ...needs.map((need) => `${need.reason} of ${need.key}`)].join(': '),
  );
  expect(lines).toEqual(want);
});

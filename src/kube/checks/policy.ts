import { isLabelKey } from '../../data/names.ts';
import type { Cursor } from '../cursor.ts';
import { type Check, each, type Problems } from './check.ts';
import {
  absent,
  atMostOne,
  countOrPercent,
  empty,
  notNegativeQuantity,
  oneOf,
  problem,
  required,
  unique,
} from './expect.ts';
import { DNS_LABEL, PREFIXED_KEY } from './formats.ts';
import { isContainerResource, isExtendedResource, millisOf } from './resources.ts';

const SYSTEM_PRIORITIES = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

const COUNTED =
  /^(pods|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims)$/;
const MEASURED = /^(((requests|limits)\.)?(cpu|memory|ephemeral-storage)|(requests\.)?hugepages-.*|requests\.storage)$/;
const SCOPE_RESOURCES = new Map([
  ['BestEffort', /^pods$/],
  ['VolumeAttributesClass', /^(persistentvolumeclaims|requests\.storage)$/],
]);
const OPPOSITE_SCOPES = ['Terminating', 'BestEffort'];

function isQuotaResource(name: string): boolean {
  return isLabelKey(name) && (name.includes('/') || COUNTED.test(name) || MEASURED.test(name));
}

function checkQuota(spec: Cursor): Problems {
  const scopes = spec.at('scopes');
  return [
    spec.all('hard.*').map((at) => [
      !isQuotaResource(at.name) && {
        at,
        ofKey: true,
        message: 'is not a resource that a quota can limit',
      },
      notNegativeQuantity(at),
      (COUNTED.test(at.name) || isExtendedResource(at.name)) &&
        millisOf(at) % 1000 !== 0 &&
        problem(at, 'must be a whole number'),
    ]),
    OPPOSITE_SCOPES.map(
      (scope) =>
        scopes.texts.includes(scope) &&
        scopes.texts.includes(`Not${scope}`) &&
        problem(scopes, `has both ${scope} and Not${scope}`),
    ),
    [...scopes.items, ...spec.all('scopeSelector.matchExpressions.*.scopeName')].map((scope) => {
      const fits = SCOPE_RESOURCES.get(scope.text) ?? /^(pods|((requests|limits)\.)?(cpu|memory))$/;
      const other = spec
        .all('hard.*')
        .find(({ name }) => (COUNTED.test(name) || MEASURED.test(name)) && !fits.test(name));
      return other && problem(scope, `does not apply to ${other.name}`);
    }),
    spec.all('scopeSelector.matchExpressions.*').map((expression) => {
      const operator = expression.at('operator');
      return [
        !expression.at('scopeName').text.endsWith('Class') && oneOf(operator, ['Exists']),
        operator.text.endsWith('In')
          ? required(expression.at('values'))
          : empty(expression.at('values'), 'with this operator'),
      ];
    }),
  ];
}

function checkLimit(limit: Cursor): Problems {
  const type = limit.at('type');
  const order = ['min', 'defaultRequest', 'default', 'max'];
  const isClaim = type.text === 'PersistentVolumeClaim';
  return [
    !PREFIXED_KEY.test(type.text) && oneOf(type, ['Pod', 'Container', 'PersistentVolumeClaim']),
    type.text === 'Pod' && limit.all('default|defaultRequest').map((at) => empty(at, 'for the type Pod')),
    isClaim && !limit.all('min|max.storage').length && problem(limit, 'needs min.storage or max.storage'),
    limit.all('min|defaultRequest|default|max|maxLimitRequestRatio.*').map((at) => [
      !(/^(Pod|Container)$/.test(type.text)
        ? isContainerResource(at.name)
        : at.name === 'storage' || isQuotaResource(at.name)) && {
        at,
        ofKey: true,
        message: 'is not a resource of this type',
      },
      at.parent.name === 'maxLimitRequestRatio'
        ? millisOf(at) < 1000 && problem(at, 'must be at least 1')
        : order
            .slice(order.indexOf(at.parent.name) + 1)
            .map((field) => limit.at(field).key(at.name))
            .map(
              (upper) =>
                upper.exists &&
                millisOf(at) > millisOf(upper) &&
                problem(at, `is above ${upper.parent.name}, ${upper.value}`),
            ),
    ]),
    limit.all('maxLimitRequestRatio.*').map((ratio) => {
      const [min, max] = [limit.at('min').key(ratio.name), limit.at('max').key(ratio.name)];
      return (
        min.exists &&
        max.exists &&
        millisOf(ratio) / 1000 > millisOf(max) / millisOf(min) &&
        problem(ratio, 'is above max divided by min')
      );
    }),
  ];
}

export const POLICY_CHECKS: Check[] = [
  {
    id: 'disruption-budget',
    severity: 'error',
    summary: 'A PodDisruptionBudget has `minAvailable` or `maxUnavailable`, as a count or a percentage.',
    fix: 'Keep one of the two, and set the other to null.',
    run: each('PodDisruptionBudgetSpec', (spec) => [
      atMostOne(spec, 'minAvailable|maxUnavailable'),
      spec.all('minAvailable|maxUnavailable').map((amount) => countOrPercent(amount, 100)),
    ]),
  },
  {
    id: 'priority-class',
    severity: 'error',
    summary: 'Names that start with `system-`, and values above one billion, belong to the two built-in classes.',
    fix: 'Choose another name and a value of at most 1000000000, or refer to a built-in class.',
    run: each('PriorityClass', (root) => {
      const [name, value] = [root.at('metadata.name'), root.at('value')];
      if (!name.text.startsWith('system-')) return value.number > 1e9 && problem(value, 'must be at most 1000000000');
      return SYSTEM_PRIORITIES.get(name.text) === value.number
        ? empty(root.at('globalDefault'), 'on a built-in class')
        : problem(name, 'must not start with "system-"');
    }),
  },
  {
    id: 'runtime-class',
    severity: 'error',
    summary: 'A RuntimeClass has a DNS label as its handler, and a valid overhead.',
    fix: 'Name the handler as the container runtime does, such as runsc.',
    run: each('RuntimeClass', (root) => [
      required(root.at('handler'), DNS_LABEL),
      root
        .all('overhead.podFixed.*')
        .map((at) => (isContainerResource(at.name) ? notNegativeQuantity(at) : absent(at, 'as overhead'))),
      unique(root.all('scheduling.tolerations.*'), (at) =>
        JSON.stringify(at.all('key|operator|value|effect').map(({ text }) => text)),
      ),
    ]),
  },
  {
    id: 'resource-quota',
    severity: 'error',
    summary: 'A ResourceQuota limits known resources, under scopes that apply to them.',
    fix: 'Correct the resource, its amount or the scope.',
    run: each('ResourceQuotaSpec', checkQuota),
  },
  {
    id: 'limit-range',
    severity: 'error',
    summary: 'A LimitRange has each type once, with `min` ≤ `defaultRequest` ≤ `default` ≤ `max`.',
    fix: 'Correct the amounts.',
    run: each('LimitRangeSpec', (spec) => [unique(spec.all('limits.*.type')), spec.all('limits.*').map(checkLimit)]),
  },
];

import type { Cursor } from '../cursor.ts';
import { type Check, each, type Problems } from './check.ts';
import {
  absent,
  atLeast,
  notNegativeQuantity,
  oneOf,
  oneOfIfPresent,
  positiveQuantity,
  present,
  problem,
  required,
  within,
} from './expect.ts';
import { DNS_LABEL, PATH_SEGMENT } from './formats.ts';
import { isContainerResource } from './resources.ts';

const SOURCES = new Map([
  ['Object', 'object'],
  ['Pods', 'pods'],
  ['Resource', 'resource'],
  ['External', 'external'],
  ['ContainerResource', 'containerResource'],
]);

/** The ways in which each source may state its target. */
const TARGETS: Record<string, string> = {
  object: 'value|averageValue',
  pods: 'averageValue',
  resource: 'averageUtilization|averageValue',
  containerResource: 'averageUtilization|averageValue',
  external: 'value|averageValue',
};

function checkReference(reference: Cursor, minor: number): Problems {
  const apiVersion = reference.at('apiVersion');
  const needsGroup = reference.name === 'scaleTargetRef' && reference.at('kind').text !== 'ReplicationController';
  return [
    required(reference.at('kind'), PATH_SEGMENT),
    required(reference.at('name'), PATH_SEGMENT),
    minor >= 34 &&
      !(needsGroup ? /^[^/]+\/[^/]*$/ : /^[^/]*\/?[^/]*$/).test(apiVersion.text) &&
      problem(apiVersion, 'must be a group and a version, such as apps/v1'),
  ];
}

function checkSource(source: Cursor, minor: number): Problems {
  const target = source.at('target');
  const ways = TARGETS[source.name] ?? '';
  const [first, second] = target.all(ways);
  const name = source.at('name');
  return [
    /resource$/i.test(source.name) ? required(name) : required(source.at('metric.name'), PATH_SEGMENT),
    source.name === 'object' && checkReference(source.at('describedObject'), minor),
    source.name === 'containerResource' && [
      required(source.at('container'), DNS_LABEL),
      name.filled && !isContainerResource(name.text) && problem(name, 'is not a resource of a container'),
    ],
    oneOf(target.at('type'), ['Utilization', 'Value', 'AverageValue']),
    target.all('value|averageValue').map(positiveQuantity),
    atLeast(target.at('averageUtilization'), 1),
    !first && problem(target, `needs ${ways.replace('|', ' or ')}`),
    second && source.name !== 'object' && absent(second, `beside ${first?.name}`),
  ];
}

export const AUTOSCALING_CHECKS: Check[] = [
  {
    id: 'hpa-range',
    severity: 'error',
    summary: 'A HorizontalPodAutoscaler names its target, and scales from at least 1 up to `maxReplicas`.',
    fix: 'Complete scaleTargetRef, and set 1 ≤ minReplicas ≤ maxReplicas.',
    run: each('HorizontalPodAutoscaler', (root, { minor }) => {
      const [min, max] = [root.at('spec.minReplicas'), root.at('spec.maxReplicas')];
      return [
        checkReference(root.at('spec.scaleTargetRef'), minor),
        atLeast(min, 1),
        present(max) ||
          atLeast(max, 1) ||
          (max.number < min.number && problem(max, `is below minReplicas, ${min.number}`)),
        atLeast(root.at('spec.targetCPUUtilizationPercentage'), 1),
      ];
    }),
  },
  {
    id: 'hpa-metric',
    severity: 'error',
    summary: 'A metric has the one source that its type names, with one positive target.',
    fix: 'Complete the metric, and remove the sources of other types.',
    run: each('MetricSpec', (metric, { version, minor }) => {
      const type = metric.at('type');
      const source = metric.key(SOURCES.get(type.text) ?? '');
      return (
        oneOf(type, [...SOURCES.keys()]) ||
        present(source, `for the type ${type.text}`) || [
          metric.items.map(
            (other) => ![source.name, 'type'].includes(other.name) && absent(other, `for the type ${type.text}`),
          ),
          version !== 'v2beta1' && checkSource(source, minor),
        ]
      );
    }),
  },
  {
    id: 'hpa-behavior',
    severity: 'error',
    summary: 'Scaling policies have a type, a positive value and a period of at most 30 minutes.',
    fix: 'Correct the policy.',
    run: each('HPAScalingRules', (rules) => [
      within(rules.at('stabilizationWindowSeconds'), 0, 3600),
      oneOfIfPresent(rules.at('selectPolicy'), ['Max', 'Min', 'Disabled']),
      notNegativeQuantity(rules.at('tolerance')),
      rules.all('policies').map((policies) => required(policies)),
      rules
        .all('policies.*')
        .map((policy) => [
          oneOf(policy.at('type'), ['Pods', 'Percent']),
          present(policy.at('value')) || atLeast(policy.at('value'), 1),
          present(policy.at('periodSeconds')) || within(policy.at('periodSeconds'), 1, 1800),
        ]),
    ]),
  },
];

import type { Cursor } from '../cursor.ts';
import { type Check, each, type Problems } from './check.ts';
import {
  atLeast,
  eachFormatted,
  empty,
  formatted,
  oneOf,
  optional,
  present,
  problem,
  required,
  unique,
  within,
} from './expect.ts';
import { DNS_LABEL, DNS_NAME, LABEL_KEY, LABEL_VALUE } from './formats.ts';

function checkToleration(toleration: Cursor): Problems {
  const [key, operator, value] = [toleration.at('key'), toleration.at('operator'), toleration.at('value')];
  const effect = toleration.at('effect');
  return [
    optional(key, LABEL_KEY),
    operator.filled && oneOf(operator, ['Equal', 'Exists']),
    operator.text === 'Exists'
      ? empty(value, 'with the operator Exists')
      : [formatted(value, LABEL_VALUE), !key.filled && problem(operator, 'must be Exists when there is no key')],
    toleration.at('tolerationSeconds').exists &&
      effect.text !== 'NoExecute' &&
      problem(effect, 'must be NoExecute when tolerationSeconds is set'),
  ];
}

function exactlyOneValue(values: Cursor): Problems {
  return values.items.length !== 1 && problem(values, 'must have exactly one item');
}

function checkNodeRequirement(requirement: Cursor, minor: number): Problems {
  const [key, operator, values] = [requirement.at('key'), requirement.at('operator'), requirement.at('values')];
  if (requirement.parent.name === 'matchFields') {
    return [
      oneOf(key, ['metadata.name']),
      oneOf(operator, ['In', 'NotIn']),
      exactlyOneValue(values),
      eachFormatted(values, DNS_NAME),
    ];
  }
  return [
    required(key, LABEL_KEY),
    oneOf(operator, ['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt']),
    /^(Not)?In$/.test(operator.text) && required(values),
    /^(Exists|DoesNotExist)$/.test(operator.text) && empty(values, `with the operator ${operator.text}`),
    /^(Gt|Lt)$/.test(operator.text) && exactlyOneValue(values),
    minor >= 33 && !requirement.path.includes('preference') && eachFormatted(values, LABEL_VALUE),
  ];
}

/** The keys whose values a selector takes from the pod's own labels. */
function checkLabelKeys(owner: Cursor, minor: number): Problems {
  const selected = [
    ...owner.all('labelSelector.matchLabels.*').map(({ name }) => name),
    ...owner.all('labelSelector.matchExpressions.*.key').map(({ text }) => text),
  ];

  const excluded = owner.at('mismatchLabelKeys').texts;
  return [
    owner
      .all('matchLabelKeys|mismatchLabelKeys')
      .map((keys) => [
        eachFormatted(keys, LABEL_KEY),
        !owner.at('labelSelector').exists && empty(keys, 'without a labelSelector'),
      ]),
    owner
      .all('matchLabelKeys.*')
      .map((key) => [
        excluded.includes(key.text) && problem(key, 'is also in mismatchLabelKeys'),
        minor < 34 &&
          owner.at('maxSkew').exists &&
          selected.includes(key.text) &&
          problem(key, 'is also in the labelSelector'),
      ]),
  ];
}

export const SCHEDULING_CHECKS: Check[] = [
  {
    id: 'toleration',
    severity: 'error',
    summary: 'The key, operator, value, effect and seconds of a toleration go together.',
    fix: 'Use Equal with a key and a value, or Exists without a value.',
    run: each('Toleration', checkToleration),
  },
  {
    id: 'node-affinity',
    severity: 'error',
    summary: 'A node selector has terms, and each requirement has the values that its operator takes.',
    fix: 'Correct the term, or remove the empty block.',
    run: ({ all, minor }) => [
      all('NodeSelector').map((selector) => required(selector.at('nodeSelectorTerms'))),
      all('NodeSelectorRequirement').map((requirement) => checkNodeRequirement(requirement, minor)),
    ],
  },
  {
    id: 'affinity-weight',
    severity: 'error',
    summary: 'A preferred affinity has a weight from 1 to 100.',
    fix: 'Set a weight from 1 to 100.',
    run: each(['PreferredSchedulingTerm', 'WeightedPodAffinityTerm'], (term) => [
      present(term.at('weight')),
      within(term.at('weight'), 1, 100),
    ]),
  },
  {
    id: 'pod-affinity',
    severity: 'error',
    summary: 'A pod affinity term has a topology key, and valid namespaces and label keys.',
    fix: 'Complete the term; a usual topologyKey is kubernetes.io/hostname.',
    run: ({ all, minor }) => [
      all('WeightedPodAffinityTerm').map((weighted) => present(weighted.at('podAffinityTerm'))),
      all('PodAffinityTerm').map((term) => [
        required(term.at('topologyKey'), LABEL_KEY),
        eachFormatted(term.at('namespaces'), DNS_LABEL),
        checkLabelKeys(term, minor),
      ]),
    ],
  },
  {
    id: 'topology-spread',
    severity: 'error',
    summary: 'A spread constraint has a positive skew, and is the only one for its key and action.',
    fix: 'Correct or remove the constraint.',
    run: each('PodSpec', (spec, { minor }) => {
      const constraints = spec.all('topologySpreadConstraints.*');
      const identity = (at: Cursor): string => `${at.at('topologyKey').text} ${at.at('whenUnsatisfiable').text}`;
      return [
        unique(constraints, identity, 'repeats a topologyKey with the same whenUnsatisfiable'),
        constraints.map((constraint) => [
          present(constraint.at('maxSkew')),
          constraint.all('maxSkew|minDomains').map((at) => atLeast(at, 1)),
          constraint.at('whenUnsatisfiable').text !== 'DoNotSchedule' &&
            empty(constraint.at('minDomains'), 'unless whenUnsatisfiable is DoNotSchedule'),
          checkLabelKeys(constraint, minor),
        ]),
      ];
    }),
  },
  {
    id: 'pod-gate',
    severity: 'error',
    summary: 'Readiness gates and scheduling gates have qualified names.',
    fix: 'Name it like example.com/ready.',
    run: each('PodSpec', (spec, { kind }) => [
      spec.all('readinessGates.*').map((gate) => required(gate.at('conditionType'), LABEL_KEY)),
      spec.all('schedulingGates.*').map((gate) => required(gate.at('name'), LABEL_KEY)),
      unique(spec.all('schedulingGates.*.name')),
      kind === 'Pod' && spec.at('schedulingGates').filled && empty(spec.at('nodeName'), 'beside schedulingGates'),
    ]),
  },
];

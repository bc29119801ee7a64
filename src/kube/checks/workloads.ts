import type { Cursor } from '../cursor.ts';
import { matchesLabels, matchesSelector } from '../selector.ts';
import { type Check, each, type Problems } from './check.ts';
import { absent, amountOf, atLeast, countOrPercent, oneOf, optional, problem, required } from './expect.ts';
import { DNS_LABEL } from './formats.ts';

const APPS_SPECS = ['DeploymentSpec', 'DaemonSetSpec', 'StatefulSetSpec', 'ReplicaSetSpec'];

export function checkSelectsTemplate(spec: Cursor): Problems {
  const [selector, labels] = [spec.at('selector'), spec.at('template.metadata.labels')];
  if (!selector.exists) return problem(selector, 'is required', "Add selector.matchLabels with the pod's labels.");
  if (matchesSelector(selector, labels)) return false;
  const wanted = selector.all('matchLabels.*').find((pair) => labels.key(pair.name).value !== pair.value);
  if (!wanted) return problem(labels, 'does not meet the matchExpressions of the selector');
  return problem(labels.key(wanted.name), `must be "${wanted.text}", as in the selector`);
}

function checkDeploymentStrategy(strategy: Cursor): Problems {
  const [surge, unavailable] = [strategy.at('rollingUpdate.maxSurge'), strategy.at('rollingUpdate.maxUnavailable')];
  if (strategy.at('type').text === 'Recreate') return absent(strategy.at('rollingUpdate'), 'when the type is Recreate');
  return (
    countOrPercent(surge) ||
    countOrPercent(unavailable, 100) ||
    (amountOf(surge, 1) === 0 &&
      amountOf(unavailable, 1) === 0 &&
      problem(unavailable, 'cannot be 0 when maxSurge is 0'))
  );
}

function checkDaemonSetStrategy(strategy: Cursor): Problems {
  if (strategy.at('type').text === 'OnDelete') return false;
  const [surge, unavailable] = [strategy.at('rollingUpdate.maxSurge'), strategy.at('rollingUpdate.maxUnavailable')];
  const [surges, drains] = [amountOf(surge) !== 0, amountOf(unavailable, 1) !== 0];
  return (
    countOrPercent(surge, 100) ||
    countOrPercent(unavailable, 100) ||
    (surges && drains && problem(surge, 'needs maxUnavailable: 0, whose default is 1')) ||
    (!surges && !drains && problem(unavailable, 'cannot be 0 when maxSurge is 0'))
  );
}

function checkStatefulSetStrategy(strategy: Cursor): Problems {
  if (strategy.at('type').text === 'OnDelete') return absent(strategy.at('rollingUpdate'), 'when the type is OnDelete');
  const unavailable = strategy.at('rollingUpdate.maxUnavailable');
  return [
    atLeast(strategy.at('rollingUpdate.partition'), 0),
    countOrPercent(unavailable, 100) || (amountOf(unavailable, 1) === 0 && problem(unavailable, 'cannot be 0')),
  ];
}

export const WORKLOAD_CHECKS: Check[] = [
  {
    id: 'workload-selector',
    severity: 'error',
    summary: 'A controller has a selector that is not empty and matches the labels of its pod template.',
    fix: "Make the selector and the pod's labels agree.",
    run: ({ all }) => [
      all(...APPS_SPECS).map(
        (spec) =>
          checkSelectsTemplate(spec) ||
          (!spec.at('selector').items.some((part) => part.filled) && problem(spec.at('selector'), 'must not be empty')),
      ),
      all('ReplicationControllerSpec').map((spec) => {
        const labels = spec.at('template.metadata.labels');
        return (
          required(labels) ||
          (!matchesLabels(spec.at('selector'), labels) && problem(labels, 'must match the selector'))
        );
      }),
    ],
  },
  {
    id: 'workload-template',
    severity: 'error',
    summary: 'A workload has a `spec` with a pod.',
    fix: 'Add the pod with its containers, and check the indentation.',
    run: ({ root, kind, all }) =>
      /^(Pod(Template)?|Deployment|(Daemon|Stateful|Replica)Set|ReplicationController|(Cron)?Job)$/.test(kind) &&
      !all('PodSpec').length &&
      problem(root.at('spec'), 'has no pod spec'),
  },
  {
    id: 'workload-count',
    severity: 'error',
    summary: 'Replicas, history limits and waiting times are not negative, and a rollout has time to get ready.',
    fix: 'Correct the number.',
    run: each([...APPS_SPECS, 'ReplicationControllerSpec'], (spec, { kind }) => {
      const [deadline, ready] = [spec.at('progressDeadlineSeconds'), spec.at('minReadySeconds')];
      const seconds = deadline.exists ? deadline.number : 600;
      return [
        spec.all('replicas|minReadySeconds').map((at) => atLeast(at, 0)),
        kind !== 'StatefulSet' && atLeast(spec.at('revisionHistoryLimit'), 0),
        atLeast(spec.at('ordinals.start'), 0),
        kind === 'Deployment' &&
          seconds <= ready.number &&
          (deadline.exists
            ? problem(deadline, `must be more than minReadySeconds, ${ready.number}`)
            : problem(ready, 'must be less than progressDeadlineSeconds, whose default is 600')),
      ];
    }),
  },
  {
    id: 'update-strategy',
    severity: 'error',
    summary: 'A rolling update has valid amounts that let it make progress, and fits the type of its strategy.',
    fix: 'Correct maxSurge and maxUnavailable, or set rollingUpdate to null.',
    run: ({ all }) => [
      all('DeploymentStrategy').map(checkDeploymentStrategy),
      all('DaemonSetUpdateStrategy').map(checkDaemonSetStrategy),
      all('StatefulSetUpdateStrategy').map(checkStatefulSetStrategy),
    ],
  },
  {
    id: 'stateful-set',
    severity: 'error',
    summary: 'A StatefulSet has a valid `serviceName` and retention policy.',
    fix: 'Correct the value.',
    run: each('StatefulSetSpec', (spec, { minor }) => [
      minor >= 33 && optional(spec.at('serviceName'), DNS_LABEL),
      spec
        .all('persistentVolumeClaimRetentionPolicy.*')
        .map((policy) => policy.filled && oneOf(policy, ['Retain', 'Delete'])),
    ]),
  },
];

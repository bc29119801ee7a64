import type { Cursor } from '../cursor.ts';
import { containersOf } from '../pod-spec.ts';
import { type Check, each, type Problems } from './check.ts';
import { explainSchedule } from './cron.ts';
import {
  absent,
  atLeast,
  atMostItems,
  empty,
  formatted,
  ifPresent,
  oneOf,
  present,
  problem,
  required,
  within,
} from './expect.ts';
import { DNS_LABEL, type Format, LABEL_KEY, maxLength, PREFIXED_PATH } from './formats.ts';
import { checkSelectsTemplate } from './workloads.ts';

const TIME_ZONE: Format = {
  noun: 'the name of a time zone, such as Europe/Berlin or Etc/UTC',
  test: (text) => {
    try {
      const known = new Intl.DateTimeFormat('en', { timeZone: text }).resolvedOptions().timeZone;
      // Intl also takes offsets and ignores case; the server does neither.
      const miscased = known !== text && known.toLowerCase() === text.toLowerCase();
      return /^[A-Z]/.test(text) && !miscased;
    } catch {
      return false;
    }
  },
};

function checkIndexes(spec: Cursor, minor: number): Problems {
  const [completions, failed] = [spec.at('completions'), spec.at('maxFailedIndexes')];
  if (spec.at('completionMode').text !== 'Indexed') {
    return spec
      .all('backoffLimitPerIndex|maxFailedIndexes|successPolicy')
      .map((at) => absent(at, 'unless completionMode is Indexed'));
  }
  const isJob = spec.path.length === 1;
  const name = spec.parent.at('metadata.name');
  // A Job with neither completions nor parallelism gets 1 of each.
  const count = completions.exists || spec.at('parallelism').exists || !isJob ? completions : completions.holding(1);
  return (
    present(count, 'when completionMode is Indexed') || [
      within(spec.at('parallelism'), 0, 100_000),
      failed.exists && [
        present(spec.at('backoffLimitPerIndex'), 'with maxFailedIndexes'),
        within(failed, 0, count.number),
      ],
      isJob &&
        minor >= 22 &&
        name.filled &&
        count.number > 0 &&
        !DNS_LABEL.test(`${name.text}-${count.number - 1}`) &&
        problem(name, 'must be a DNS label even with the last index added'),
      spec
        .all('successPolicy')
        .map((policy) => [
          required(policy.at('rules')),
          atMostItems(policy.at('rules'), 20),
          policy.all('rules.*').map((rule) => checkSuccessRule(rule, count.number)),
        ]),
    ]
  );
}

function checkSuccessRule(rule: Cursor, completions: number): Problems {
  const indexes = rule.at('succeededIndexes');
  const numbers = indexes.text.split(/[-,]/).map(Number);
  const valid =
    /^\d+(-\d+)?(,\d+(-\d+)?)*$/.test(indexes.text) &&
    numbers.every((n, at) => n < completions && n > (numbers[at - 1] ?? -1));
  return [
    !rule.filled && problem(rule, 'needs succeededIndexes or succeededCount'),
    indexes.filled && !valid && problem(indexes, `must be rising indexes below ${completions}, such as 0,2-3`),
    within(rule.at('succeededCount'), 0, completions),
  ];
}

function checkFailureRule(rule: Cursor, spec: Cursor, minor: number): Problems {
  const [codes, conditions] = [rule.at('onExitCodes'), rule.at('onPodConditions')];
  const values = codes.all('values.*');
  const names = containersOf(spec.at('template.spec')).map((container) => container.at('name').text);
  return [
    codes.exists === conditions.filled && problem(rule, 'needs either onExitCodes or onPodConditions'),
    rule.at('action').text === 'FailIndex' && present(spec.at('backoffLimitPerIndex'), 'for the action FailIndex'),
    codes.all('containerName').map((name) => oneOf(name, names)),
    values.map((value, index) => [
      value.number === 0 && codes.at('operator').text === 'In' && problem(value, 'is not a failure'),
      index > 0 &&
        value.number <= (values[index - 1]?.number ?? 0) &&
        problem(value, 'must be above the code before it'),
    ]),
    conditions.items.map((condition) => [
      required(condition.at('type'), LABEL_KEY),
      (condition.at('status').filled || (spec.path.length > 1 && minor < 35)) &&
        oneOf(condition.at('status'), ['True', 'False', 'Unknown']),
    ]),
  ];
}

export const JOB_CHECKS: Check[] = [
  {
    id: 'job-count',
    severity: 'error',
    summary: 'The counts, limits and deadlines of a Job or CronJob are not negative.',
    fix: 'Use 0 or more, or remove the field.',
    run: each(['JobSpec', 'CronJobSpec'], (spec) => spec.items.map((field) => atLeast(field, 0))),
  },
  {
    id: 'job-selector',
    severity: 'error',
    summary: 'A Job gets its selector from the server, unless `manualSelector` is on; a CronJob always does.',
    fix: 'Remove the selector.',
    run: each('JobSpec', (spec, { kind, root }) => {
      const [selector, manual] = [spec.at('selector'), spec.at('manualSelector')];
      if (kind === 'CronJob') return [absent(selector, 'in a CronJob'), empty(manual, 'in a CronJob')];
      if (manual.filled) return checkSelectsTemplate(spec);
      const name = spec.at('template.metadata.labels.job-name');
      return [
        selector.all('matchLabels.*').length > 0 && absent(selector, 'without manualSelector: true'),
        name.exists && oneOf(name, [root.at('metadata.name').text]),
      ];
    }),
  },
  {
    id: 'job-policy',
    severity: 'error',
    summary: 'The completion mode and the failure, success and replacement policies of a Job go together.',
    fix: 'Correct the setting, or remove it.',
    run: each('JobSpec', (spec, { minor }) => [
      checkIndexes(spec, minor),
      ifPresent(spec.at('managedBy'), PREFIXED_PATH) || formatted(spec.at('managedBy'), maxLength(63)),
      spec.at('podFailurePolicy').exists && [
        spec.at('template.spec.restartPolicy').text === 'OnFailure' &&
          problem(spec.at('template.spec.restartPolicy'), 'must be Never with a podFailurePolicy'),
        spec.all('podReplacementPolicy').map((policy) => oneOf(policy, ['Failed'])),
        atMostItems(spec.at('podFailurePolicy.rules'), 20),
        spec.all('podFailurePolicy.rules.*').map((rule) => checkFailureRule(rule, spec, minor)),
      ],
    ]),
  },
  {
    id: 'time-zone-in-schedule',
    severity: 'warning',
    summary: 'A time zone inside a schedule is unsupported, and refused from 1.29.',
    fix: 'Move the time zone to spec.timeZone (from Kubernetes 1.25).',
    run: each('CronJobSpec', (spec, { minor }) => {
      const schedule = spec.at('schedule');
      return minor >= 21 && minor < 29 && schedule.text.includes('TZ') && problem(schedule, 'names a time zone');
    }),
  },
  {
    id: 'cron-schedule',
    severity: 'error',
    summary: 'A CronJob has a five-field schedule or a shorthand, and names its time zone only in `timeZone`.',
    fix: 'Write a quoted schedule such as "0 3 * * 0". Sunday is 0.',
    run: each('CronJobSpec', (spec, { minor }) => {
      const [schedule, zone] = [spec.at('schedule'), spec.at('timeZone')];
      if (schedule.text.includes('TZ') && (minor >= 29 || zone.exists)) {
        return problem(schedule, 'must not name a time zone', 'Move the time zone to spec.timeZone.');
      }
      const reason = explainSchedule(minor < 21 ? schedule.text : schedule.text.replace(/^(CRON_)?TZ=\S* +/, ''));
      return [required(schedule) || (reason !== undefined && problem(schedule, reason)), ifPresent(zone, TIME_ZONE)];
    }),
  },
];

import { isDnsSubdomain } from '../../data/names.ts';
import type { Cursor } from '../cursor.ts';
import { type Check, each, type Problems } from './check.ts';
import {
  atMostItems,
  eachFormatted,
  empty,
  exactlyOne,
  ifPresent,
  oneOf,
  oneOfIfPresent,
  present,
  problem,
  required,
  unique,
  within,
} from './expect.ts';
import { DNS_NAME, type Format, LABEL_KEY, LETTER_DNS_LABEL } from './formats.ts';

const WEBHOOKS = ['MutatingWebhook', 'ValidatingWebhook'];

const WEBHOOK_NAME: Format = {
  noun: 'a lower-case DNS name of at least three parts, such as check.example.com',
  test: (text) => isDnsSubdomain(text) && text.split('.').length >= 3,
};
const WEBHOOK_URL: Format = {
  noun: 'an https URL without a user, a query or a fragment',
  test: (text) => /^https:\/\/[^/?#@\s]+(\/[^?#]*)?\??#?$/i.test(text),
};
const WEBHOOK_PATH: Format = {
  noun: 'a path that starts with "/" and has lower-case DNS names as its parts',
  test: (text) =>
    /^\/?$/.test(text) || (text.startsWith('/') && text.slice(1).replace(/\/$/, '').split('/').every(isDnsSubdomain)),
};

function checkService(service: Cursor): Problems {
  return [required(service.at('name')), required(service.at('namespace')), within(service.at('port'), 1, 65535)];
}

export function checkClientConfig(config: Cursor): Problems {
  return (
    exactlyOne(config, 'url|service') || [
      ifPresent(config.at('url'), WEBHOOK_URL),
      config.all('service').map((service) => [checkService(service), ifPresent(service.at('path'), WEBHOOK_PATH)]),
    ]
  );
}

export function checkReviewVersions(versions: Cursor): Problems {
  const known = versions.texts.some((version) => version === 'v1' || version === 'v1beta1');
  return (
    required(versions) || [
      unique(versions.items),
      eachFormatted(versions, LETTER_DNS_LABEL),
      !known && problem(versions, 'must have v1 or v1beta1'),
    ]
  );
}

function checkResources(resources: Cursor): Problems {
  const names = resources.texts;
  // The server holds `*` against other resources only if the last one without a subresource is not `*` itself.
  const hasWildcard = names.includes('*') && names.findLast((name) => !name.includes('/')) !== '*';
  return resources.items.map((resource, index) => {
    const [parent, child] = resource.text.split('/');
    const earlier = names.slice(0, index);
    const covered =
      child === undefined
        ? resource.text !== '*' && hasWildcard
        : earlier.includes(`${parent}/*`) || earlier.includes(`*/${child}`);
    const redundant = covered || (resource.text !== '*/*' && names.includes('*/*'));
    return required(resource) || (redundant && problem(resource, 'is already covered by a wildcard'));
  });
}

export const WEBHOOK_CHECKS: Check[] = [
  {
    id: 'webhook',
    severity: 'error',
    summary: 'A webhook has a qualified name of its own, no side effects, a known review version and at most 30 s.',
    fix: 'Correct it; most webhooks have sideEffects: None and admissionReviewVersions: [v1].',
    run: ({ all, version }) => {
      const isBeta = version !== 'v1';
      return [
        !isBeta && unique(all(...WEBHOOKS).map((webhook) => webhook.at('name'))),
        all(...WEBHOOKS).map((webhook) => [
          required(webhook.at('name'), WEBHOOK_NAME),
          !isBeta && oneOf(webhook.at('sideEffects'), ['None', 'NoneOnDryRun']),
          within(webhook.at('timeoutSeconds'), 1, 30),
          (!isBeta || webhook.at('admissionReviewVersions').filled) &&
            checkReviewVersions(webhook.at('admissionReviewVersions')),
          atMostItems(webhook.at('matchConditions'), 64),
          unique(webhook.all('matchConditions.*.name')),
          webhook
            .all('matchConditions.*')
            .map((match) => [required(match.at('name'), LABEL_KEY), required(match.at('expression'))]),
        ]),
      ];
    },
  },
  {
    id: 'webhook-client',
    severity: 'error',
    summary: 'A webhook is reached through either an https URL or a Service.',
    fix: 'Give clientConfig either a url, or a service with a name and a namespace.',
    run: each(WEBHOOKS, (webhook) => checkClientConfig(webhook.at('clientConfig'))),
  },
  {
    id: 'webhook-rule',
    severity: 'error',
    summary: 'An admission rule lists operations, groups, versions and resources, and nothing beside a wildcard.',
    fix: 'Complete the rule, and let "*" stand alone.',
    run: each(['RuleWithOperations', 'NamedRuleWithOperations'], (rule) => [
      ['operations', 'apiGroups', 'apiVersions']
        .map((field) => rule.at(field))
        .map(
          (list) =>
            required(list) ||
            (list.texts.includes('*') && list.texts.length > 1 && problem(list, 'has other items beside "*"')),
        ),
      rule.all('apiVersions.*').map((version) => required(version)),
      required(rule.at('resources')) || checkResources(rule.at('resources')),
      oneOfIfPresent(rule.at('scope'), ['Cluster', 'Namespaced', '*']),
    ]),
  },
  {
    id: 'api-service',
    severity: 'error',
    summary: 'An APIService is named `version.group`, has priorities in range, and either checks or skips TLS.',
    fix: 'Correct the value. With a caBundle, turn insecureSkipTLSVerify off.',
    run: each('APIService', (root) => {
      const spec = root.at('spec');
      const [group, version] = [spec.at('group'), spec.at('version')];
      return [
        oneOf(root.at('metadata.name'), [`${version.text}.${group.text}`]),
        (group.filled || version.text !== 'v1') && required(group, DNS_NAME),
        required(version, LETTER_DNS_LABEL),
        present(spec.at('groupPriorityMinimum')) || within(spec.at('groupPriorityMinimum'), 1, 20000),
        present(spec.at('versionPriority')) || within(spec.at('versionPriority'), 1, 1000),
        spec.at('service').exists
          ? [
              checkService(spec.at('service')),
              spec.at('caBundle').filled && empty(spec.at('insecureSkipTLSVerify'), 'beside a caBundle'),
            ]
          : spec.all('caBundle|insecureSkipTLSVerify').map((at) => empty(at, 'without a service')),
      ];
    }),
  },
];

import type { Cursor } from '../cursor.ts';
import { type Check, each, type Problems } from './check.ts';
import { empty, oneOf, problem, required } from './expect.ts';
import { DNS_NAME, PATH_SEGMENT } from './formats.ts';

const GROUP = 'rbac.authorization.k8s.io';

function checkSubject(subject: Cursor, ofCluster: boolean): Problems {
  const [kind, name, group] = [subject.at('kind'), subject.at('name'), subject.at('apiGroup')];
  if (kind.text !== 'ServiceAccount') {
    return [oneOf(kind, ['ServiceAccount', 'User', 'Group']), required(name), group.filled && oneOf(group, [GROUP])];
  }
  return [
    required(name, DNS_NAME),
    empty(group, 'for a ServiceAccount'),
    ofCluster && required(subject.at('namespace')),
  ];
}

export const RBAC_CHECKS: Check[] = [
  {
    id: 'rbac-rule',
    severity: 'error',
    summary: 'A rule has verbs, and either API groups with resources or, in a ClusterRole, `nonResourceURLs`.',
    fix: 'Complete the rule; the core API group is "". Give URLs a rule of their own in a ClusterRole.',
    run: ({ all, kind }) => [
      all('PolicyRule').map((rule) => {
        const urls = rule.at('nonResourceURLs');
        return [
          required(rule.at('verbs')),
          kind === 'Role' && empty(urls, 'in a Role'),
          urls.filled
            ? rule.all('apiGroups|resources|resourceNames').some((at) => at.filled) &&
              problem(urls, 'cannot share a rule with resources')
            : [required(rule.at('apiGroups')), required(rule.at('resources'))],
        ];
      }),
      all('AggregationRule').map((rule) => required(rule.at('clusterRoleSelectors'))),
    ],
  },
  {
    id: 'rbac-binding',
    severity: 'error',
    summary: 'A binding names a role that it may bind, and complete subjects.',
    fix: 'Correct the roleRef or the subject. A ServiceAccount has a namespace and no apiGroup.',
    run: each(['RoleBinding', 'ClusterRoleBinding'], (root, { kind }) => [
      root.at('roleRef.apiGroup').filled && oneOf(root.at('roleRef.apiGroup'), [GROUP]),
      oneOf(root.at('roleRef.kind'), kind === 'RoleBinding' ? ['Role', 'ClusterRole'] : ['ClusterRole']),
      required(root.at('roleRef.name'), PATH_SEGMENT),
      root.all('subjects.*').map((subject) => checkSubject(subject, kind === 'ClusterRoleBinding')),
    ]),
  },
];

import { isStrictSubset } from '../../data/ip.ts';
import type { Cursor } from '../cursor.ts';
import { type Check, each, type Problems, type Subject } from './check.ts';
import { portNumber, portNumberOrName } from './container.ts';
import {
  absent,
  atMostItems,
  eachFormatted,
  exactlyOne,
  formatted,
  ifPresent,
  oneOf,
  optional,
  present,
  problem,
  required,
  within,
} from './expect.ts';
import {
  ABSOLUTE_PATH,
  CIDR,
  DNS_LABEL,
  DNS_NAME,
  type Format,
  IP,
  LETTER_DNS_LABEL,
  maxLength,
  PATH_SEGMENT,
  PORT_NAME,
  PREFIXED_PATH,
  WILDCARD_DNS_NAME,
} from './formats.ts';

const LITERAL_PATH: Format = {
  noun: 'a path without "//", "%2F" or a part that is "." or ".."',
  test: (text) => !/\/\/|\/\.\.?(\/|$)|%2[fF]/.test(text),
};

function checkReference(reference: Cursor): Problems {
  return [
    ifPresent(reference.at('apiGroup'), DNS_NAME),
    required(reference.at('kind'), PATH_SEGMENT),
    required(reference.at('name'), PATH_SEGMENT),
  ];
}

function checkBackend(backend: Cursor, { version, minor }: Subject): Problems {
  const serviceName = minor < 36 ? LETTER_DNS_LABEL : DNS_LABEL;
  if (backend.at('resource').exists) {
    const others = backend.all('service|serviceName|servicePort');
    return [checkReference(backend.at('resource')), others.map((other) => absent(other, 'beside resource'))];
  }
  if (version !== 'v1')
    return [required(backend.at('serviceName'), serviceName), portNumberOrName(backend.at('servicePort'))];
  const [name, number] = [backend.at('service.port.name'), backend.at('service.port.number')];
  return (
    exactlyOne(backend, 'service|resource') || [
      required(backend.at('service.name'), serviceName),
      name.filled ? [formatted(name, PORT_NAME), number.filled && absent(number, 'beside a name')] : portNumber(number),
    ]
  );
}

export const NETWORK_CHECKS: Check[] = [
  {
    id: 'ingress-host',
    severity: 'error',
    summary: 'An Ingress has rules or a default backend; its hosts, class and TLS Secrets are DNS names.',
    fix: 'Use a host name without a scheme, port or path.',
    run: ({ root, kind, version, minor }) => {
      if (kind !== 'Ingress') return false;
      const spec = root.at('spec');
      const [className, annotated] = [
        spec.at('ingressClassName'),
        root.at('metadata.annotations').key('kubernetes.io/ingress.class'),
      ];
      return [
        !spec.all('defaultBackend|backend').length &&
          !spec.at('rules').filled &&
          problem(spec, 'needs rules or a default backend'),
        spec
          .all('rules.*.host')
          .map((host) =>
            IP.test(host.text) ? problem(host, 'must not be an IP address') : optional(host, WILDCARD_DNS_NAME),
          ),
        spec
          .all('tls.*')
          .map((tls) => [
            eachFormatted(tls.at('hosts'), WILDCARD_DNS_NAME),
            version === 'v1' && optional(tls.at('secretName'), DNS_NAME),
          ]),
        ifPresent(className, DNS_NAME),
        className.exists &&
          annotated.exists &&
          (minor < 27 || className.text !== annotated.text) && {
            ...problem(annotated, 'conflicts with spec.ingressClassName', 'Remove the annotation.'),
            isCreateOnly: true,
          },
      ];
    },
  },
  {
    id: 'ingress-path',
    severity: 'error',
    summary: 'An HTTP rule has paths; each has a `pathType` and starts with `/`.',
    fix: 'Write for example path: / with pathType: Prefix.',
    run: ({ all, version }) => [
      all('HTTPIngressRuleValue').map((http) => required(http.at('paths'))),
      all('HTTPIngressPath').map((entry) => {
        const [path, type] = [entry.at('path'), entry.at('pathType')];
        return [
          version === 'v1' && present(type),
          /^(Exact|Prefix)$/.test(type.text)
            ? required(path, ABSOLUTE_PATH) || formatted(path, LITERAL_PATH)
            : optional(path, ABSOLUTE_PATH),
        ];
      }),
    ],
  },
  {
    id: 'ingress-backend',
    severity: 'error',
    summary: 'Each path leads to a resource, or to a Service with one port.',
    fix: 'Name the Service, and its port by either number or name.',
    run: (subject) => [
      subject.all('HTTPIngressPath').map((path) => present(path.at('backend'))),
      subject.all('IngressBackend').map((backend) => checkBackend(backend, subject)),
    ],
  },
  {
    id: 'ingress-class',
    severity: 'error',
    summary: 'An IngressClass names its controller behind a domain, and its parameters completely.',
    fix: 'Name the controller like example.com/ingress, and complete the parameters.',
    run: each('IngressClass', (root) => [
      required(root.at('spec.controller'), PREFIXED_PATH) || formatted(root.at('spec.controller'), maxLength(250)),
      root.all('spec.parameters').map((parameters) => {
        const [scope, namespace] = [parameters.at('scope'), parameters.at('namespace')];
        return [
          checkReference(parameters),
          scope.exists && oneOf(scope, ['Cluster', 'Namespace']),
          scope.text === 'Namespace'
            ? required(namespace, DNS_LABEL)
            : absent(namespace, 'unless the scope is Namespace'),
        ];
      }),
    ]),
  },
  {
    id: 'network-policy-peer',
    severity: 'error',
    summary: 'A peer is selectors or an `ipBlock`, whose exceptions lie strictly inside its range.',
    fix: 'Correct the range, and give an ipBlock a list item of its own.',
    run: ({ all, minor }) => [
      all('NetworkPolicySpec').map((spec) => atMostItems(spec.at('policyTypes'), 2)),
      all('NetworkPolicyPeer').map((peer) => [
        !peer.filled && problem(peer, 'needs a podSelector, a namespaceSelector or an ipBlock'),
        peer.at('ipBlock').exists &&
          peer.all('podSelector|namespaceSelector').map((at) => absent(at, 'beside ipBlock')),
      ]),
      all('IPBlock').map((block) => {
        const cidr = block.at('cidr');
        const inside: Format = {
          noun: `a smaller range inside ${cidr.text}`,
          test: (text) => isStrictSubset(text, cidr.text) || (minor < 18 && text === cidr.text),
        };
        return required(cidr, CIDR) || eachFormatted(block.at('except'), inside);
      }),
    ],
  },
  {
    id: 'network-policy-port',
    severity: 'error',
    summary: 'A port of a NetworkPolicy is a name, a number or a rising range of numbers.',
    fix: 'Correct the port, or remove endPort.',
    run: each('NetworkPolicyPort', (entry) => {
      const [port, end] = [entry.at('port'), entry.at('endPort')];
      return [
        port.exists && portNumberOrName(port),
        typeof port.value === 'number' ? within(end, port.value, 65535) : absent(end, 'unless port is a number'),
      ];
    }),
  },
];

import { hasHostBits, isSpecialIp } from '../../data/ip.ts';
import type { Cursor } from '../cursor.ts';
import type { Check, Problems, Subject } from './check.ts';
import { portNumber, portNumberOrName, protocolOf } from './container.ts';
import {
  absent,
  atMostItems,
  eachFormatted,
  empty,
  formatted,
  ifPresent,
  oneOf,
  oneOfIfPresent,
  optional,
  problem,
  required,
  unique,
  within,
} from './expect.ts';
import { CIDR, DNS_LABEL, DNS_NAME, type Format, IP, LABEL_KEY } from './formats.ts';

const EXTERNAL_NAME: Format = { ...DNS_NAME, test: (text) => DNS_NAME.test(text.replace(/\.$/, '')) };
const PADDED_CIDR: Format = { ...CIDR, test: (text) => CIDR.test(text.trim()) };
const ROUTABLE_IP: Format = {
  noun: 'an IP address that is not unspecified, loopback or link-local',
  test: (text) => IP.test(text) && !isSpecialIp(text),
};

function addressOf(family: string, minor: number): Format {
  const { noun, test } = minor < 22 ? IP : ROUTABLE_IP;
  return { noun: noun.replace('IP', family), test: (text) => test(text) && text.includes(':') === (family === 'IPv6') };
}

function eachService(run: (spec: Cursor, type: string, subject: Subject) => Problems): Check['run'] {
  return (subject) => {
    const spec = subject.root.at('spec');
    return subject.kind === 'Service' && run(spec, spec.at('type').text || 'ClusterIP', subject);
  };
}

function isHeadless(spec: Cursor): boolean {
  return spec.at('clusterIP').text === 'None';
}

function checkPortNames(ports: Cursor[]): Problems {
  return ports.map((port) => {
    const name = port.at('name');
    return ports.length > 1 && !name.filled
      ? problem(name, 'is required when there are several ports')
      : optional(name, DNS_LABEL);
  });
}

function checkClusterIps(spec: Cursor, type: string, minor: number): Problems {
  const [first, all, families] = [spec.at('clusterIP'), spec.at('clusterIPs'), spec.at('ipFamilies')];
  if (type === 'ExternalName') {
    return spec
      .all('clusterIP|clusterIPs|ipFamilies|ipFamilyPolicy')
      .map((at) => empty(at, 'for the type ExternalName'));
  }
  const single = minor >= 21 && (spec.at('ipFamilyPolicy').text || 'SingleStack') === 'SingleStack';
  const selectorless = isHeadless(spec) && !spec.at('selector').filled && !spec.at('ipFamilyPolicy').exists;
  return [
    isHeadless(spec)
      ? type !== 'ClusterIP' && problem(first, `cannot be used with the type ${type}`)
      : optional(first, IP),
    all.filled && first.text !== all.texts[0] && problem(all, 'must start with the value of clusterIP'),
    all.items.slice(1).map((ip) => (isHeadless(spec) ? absent(ip, 'after None') : formatted(ip, IP))),
    unique(families.items),
    [all, families].map((list) => atMostItems(list, single && !selectorless ? 1 : 2)),
    families.items.map((family, index) => {
      const ip = all.texts[index] ?? (index ? '' : first.text);
      return IP.test(ip) && oneOf(family, [ip.includes(':') ? 'IPv6' : 'IPv4']);
    }),
  ];
}

function checkLoadBalancer(spec: Cursor, type: string): Problems {
  const ranges = spec.at('loadBalancerSourceRanges');
  const annotated = spec.parent
    .at('metadata.annotations')
    .key('service.beta.kubernetes.io/load-balancer-source-ranges');
  const when = 'unless the type is LoadBalancer';
  if (type !== 'LoadBalancer') {
    return [
      empty(ranges, when),
      [annotated, ...spec.all('allocateLoadBalancerNodePorts|loadBalancerClass')].map((at) => absent(at, when)),
    ];
  }
  return [
    eachFormatted(ranges, PADDED_CIDR),
    !ranges.filled &&
      annotated.text.trim() !== '' &&
      !annotated.text.split(',').every(PADDED_CIDR.test) &&
      problem(annotated, 'must be address ranges with commas between them'),
    ifPresent(spec.at('loadBalancerClass'), LABEL_KEY),
  ];
}

function checkTrafficPolicy(spec: Cursor, type: string, minor: number): Problems {
  const policy = spec.at('externalTrafficPolicy');
  const external =
    type === 'NodePort' ||
    type === 'LoadBalancer' ||
    (minor >= 29 && type === 'ClusterIP' && spec.at('externalIPs').filled);
  const health = spec.at('healthCheckNodePort');
  return [
    external ? policy.filled && oneOf(policy, ['Cluster', 'Local']) : empty(policy, `for the type ${type}`),
    type === 'LoadBalancer' && policy.text === 'Local'
      ? within(health, 0, 65535)
      : empty(health, 'unless the type is LoadBalancer and externalTrafficPolicy is Local'),
    oneOfIfPresent(
      spec.at('trafficDistribution'),
      minor < 34 ? ['PreferClose'] : ['PreferClose', 'PreferSameZone', 'PreferSameNode'],
    ),
    spec.at('sessionAffinity').text === 'ClientIP' &&
      within(spec.at('sessionAffinityConfig.clientIP.timeoutSeconds'), 1, 86400),
  ];
}

export const SERVICE_CHECKS: Check[] = [
  {
    id: 'service-port',
    severity: 'error',
    summary: 'A Service has ports, unless it is headless or an `ExternalName`; several ports differ and have names.',
    fix: 'Give each port a number and a name of its own.',
    run: eachService((spec, type, { minor }) => {
      const ports = spec.all('ports.*');
      const withProtocol = (at: Cursor): string => (at.filled ? `${at.number} ${protocolOf(at.parent)}` : '');
      return [
        !isHeadless(spec) && type !== 'ExternalName' && required(spec.at('ports')),
        checkPortNames(ports),
        unique(spec.all('ports.*.name')),
        unique(spec.all('ports.*.port'), withProtocol),
        unique(spec.all('ports.*.nodePort'), withProtocol),
        ports.map((port) => [
          portNumber(port.at('port')),
          port.at('targetPort').filled && portNumberOrName(port.at('targetPort')),
          ifPresent(port.at('appProtocol'), LABEL_KEY),
          type === 'ClusterIP' && empty(port.at('nodePort'), 'for the type ClusterIP'),
          type === 'LoadBalancer' &&
            minor < 24 &&
            protocolOf(port) !== protocolOf(ports[0] ?? port) &&
            problem(port.at('protocol'), 'must be the same for all ports of a load balancer before Kubernetes 1.24'),
        ]),
      ];
    }),
  },
  {
    id: 'node-port-range',
    severity: 'warning',
    summary: 'A node port is in the default range. A cluster may be configured with another.',
    fix: 'Pick a port from 30000 to 32767, or leave it empty.',
    run: eachService((spec) =>
      [...spec.all('ports.*.nodePort'), spec.at('healthCheckNodePort')].map(
        (port) =>
          port.filled && within(port, 30000, 32767) && problem(port, 'is outside the default range of node ports'),
      ),
    ),
  },
  {
    id: 'service-address',
    severity: 'error',
    summary: 'The cluster IPs, IP families, external IPs and external name of a Service fit its type.',
    fix: 'Correct or remove the address, or change the type.',
    run: eachService((spec, type, { minor }) => [
      checkClusterIps(spec, type, minor),
      eachFormatted(spec.at('externalIPs'), ROUTABLE_IP),
      type === 'ExternalName' && required(spec.at('externalName'), EXTERNAL_NAME),
    ]),
  },
  {
    id: 'service-traffic',
    severity: 'error',
    summary: 'Traffic policies, session affinity and load balancer options are valid and fit the type of the Service.',
    fix: 'Correct or remove the option, or change the type.',
    run: eachService((spec, type, { minor }) => [checkTrafficPolicy(spec, type, minor), checkLoadBalancer(spec, type)]),
  },
  {
    id: 'service-ignored-field',
    severity: 'warning',
    summary: 'A Service sets no field that its type ignores.',
    fix: 'Remove it, or change the type.',
    run: eachService((spec, type) => {
      const ignored = (at: Cursor, by: string): Problems =>
        at.filled && at.text !== 'None' && problem(at, `is ignored by ${by}`);
      return [
        isHeadless(spec) &&
          spec.all('loadBalancerIP|externalIPs|sessionAffinity').map((at) => ignored(at, 'a headless Service')),
        ignored(spec.at(type === 'ExternalName' ? 'externalIPs' : 'externalName'), `the type ${type}`),
      ];
    }),
  },
  {
    id: 'ambiguous-address',
    severity: 'warning',
    summary: 'An address has no leading zeros, and a range no bits behind its prefix; programs read those differently.',
    fix: 'Drop the zeros, and write the first address of the range, such as 192.0.2.0/24.',
    run: ({ all }) =>
      all('ServiceSpec', 'IPBlock', 'HostAlias', 'PodDNSConfig')
        .flatMap((owner) => [
          ...owner.all('clusterIP|loadBalancerIP|cidr|ip'),
          ...owner.all('externalIPs|loadBalancerSourceRanges|except|nameservers.*'),
        ])
        .map(
          (at) =>
            (/(^|[./])0\d/.test(at.text.replace(/^.*:/, ':')) || hasHostBits(at.text)) && problem(at, 'is ambiguous'),
        ),
  },
  {
    id: 'endpoints',
    severity: 'error',
    summary: 'Endpoints and EndpointSlices have routable addresses and valid ports.',
    fix: 'Correct the address or the port.',
    run: ({ all, root, minor }) => [
      all('EndpointSubset').map((subset) => [
        !subset.all('addresses|notReadyAddresses.*').length && problem(subset, 'needs addresses or notReadyAddresses'),
        checkPortNames(subset.all('ports.*')),
        subset.all('ports.*').map((port) => portNumber(port.at('port'))),
      ]),
      all('EndpointAddress').map((address) => [
        required(address.at('ip'), ROUTABLE_IP),
        optional(address.at('hostname'), DNS_LABEL),
      ]),
      all('Endpoint').map((endpoint) => [
        required(endpoint.at('addresses')),
        eachFormatted(
          endpoint.at('addresses'),
          root.at('addressType').text === 'FQDN' ? EXTERNAL_NAME : addressOf(root.at('addressType').text, minor),
        ),
        ifPresent(endpoint.at('hostname'), DNS_LABEL),
      ]),
      all('EndpointAddress', 'Endpoint').map((owner) => ifPresent(owner.at('nodeName'), DNS_NAME)),
      all('EndpointPort').map((port) => ifPresent(port.at('appProtocol'), LABEL_KEY)),
      all('EndpointSlice').map((slice) => [
        slice.all('ports.*.name').map((name) => optional(name, DNS_LABEL)),
        unique(
          slice.all('ports.*').map((port) => port.at('name')),
          (name) => `"${name.text}"`,
        ),
      ]),
    ],
  },
];

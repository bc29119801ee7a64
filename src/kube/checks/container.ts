import type { Cursor } from '../cursor.ts';
import { containersOf } from '../pod-spec.ts';
import { type Check, each, type Problems } from './check.ts';
import {
  absent,
  atLeast,
  atMostItems,
  exactlyOne,
  ifPresent,
  oneOf,
  oneOfIfPresent,
  optional,
  present,
  problem,
  required,
  unique,
  within,
} from './expect.ts';
import { DNS_LABEL, type Format, PORT_NAME } from './formats.ts';

const HEADER_NAME: Format = { noun: 'letters, digits and "-"', test: (text) => /^[-A-Za-z\d]+$/.test(text) };
const PROBES = 'livenessProbe|readinessProbe|startupProbe';

export function portNumber(at: Cursor): Problems {
  return at.exists ? within(at, 1, 65535) : present(at);
}

export function portNumberOrName(at: Cursor): Problems {
  if (/^\d+$/.test(at.text))
    return problem(at, 'is text, and so a port name, which needs a letter', 'Remove the quotes.');
  return typeof at.value === 'string' ? ifPresent(at, PORT_NAME) : portNumber(at);
}

export function protocolOf(port: Cursor): string {
  return port.at('protocol').text || 'TCP';
}

function isInit(container: Cursor): boolean {
  return container.parent.name === 'initContainers';
}

function checkHostPorts(containers: Cursor[], usesHostNetwork: boolean): Problems {
  const ports = containers.flatMap((container) => container.all('ports.*'));
  const taken = ports.map((port) =>
    port.at(!port.at('hostPort').filled && usesHostNetwork ? 'containerPort' : 'hostPort'),
  );
  const identity = (at: Cursor): string =>
    at.filled ? `${at.parent.at('hostIP').text} ${at.number} ${protocolOf(at.parent)}` : '';
  return unique(taken, identity, 'takes a port of the node twice');
}

export const CONTAINER_CHECKS: Check[] = [
  {
    id: 'container-name',
    severity: 'error',
    summary: 'Each container and init container has a DNS label of its own as its name.',
    fix: 'Give it a name of its own, such as metrics-server.',
    run: each('PodSpec', (spec) => {
      const names = containersOf(spec).map((container) => container.at('name'));
      return [names.map((name) => required(name, DNS_LABEL)), unique(names)];
    }),
  },
  {
    id: 'container-image',
    severity: 'error',
    summary: 'Each container has an image. In a Pod, it has no spaces around it.',
    fix: 'Set the image, such as registry.k8s.io/pause:3.10.',
    run: each('Container', (container, { kind }) => {
      const image = container.at('image');
      return (
        required(image) ||
        (kind === 'Pod' && image.text !== image.text.trim() && problem(image, 'has spaces around it'))
      );
    }),
  },
  {
    id: 'container-port',
    severity: 'error',
    summary: 'Container ports are from 1 to 65535, with short names that are unique in their container.',
    fix: 'Correct the number or the name of the port.',
    run: each('Container', (container) => [
      container
        .all('ports.*')
        .map((port) => [
          portNumber(port.at('containerPort')),
          within(port.at('hostPort'), 0, 65535),
          optional(port.at('name'), PORT_NAME),
        ]),
      unique(container.all('ports.*.name')),
    ]),
  },
  {
    id: 'host-port',
    severity: 'error',
    summary: 'A pod takes each port of the node once; with `hostNetwork`, `hostPort` equals `containerPort`.',
    fix: 'Change or remove the hostPort.',
    run: each('PodSpec', (spec, { kind, minor }) => {
      const hostNetwork = spec.at('hostNetwork').filled;
      // With `hostNetwork`, the server copies container ports to host ports. From 1.28 it does so only in a Pod, not in
      // a template.
      const defaulted = hostNetwork && (kind === 'Pod' || minor < 28);
      return [
        checkHostPorts(spec.all('containers.*'), defaulted),
        spec.all('initContainers.*').map((container) => checkHostPorts([container], defaulted)),
        hostNetwork &&
          spec.all('containers.*.ports.*.hostPort').map((hostPort) => {
            const { number } = hostPort.parent.at('containerPort');
            const message = `must equal the containerPort, ${number}, because hostNetwork is on`;
            return hostPort.filled && hostPort.number !== number && problem(hostPort, message);
          }),
      ];
    }),
  },
  {
    id: 'handler',
    severity: 'error',
    summary: 'A probe or lifecycle hook has exactly one complete action.',
    fix: 'Keep one action and complete it. To replace a default action, set that one to null.',
    run: ({ all, minor }) => [
      all('Probe').map((probe) => exactlyOne(probe, 'exec|httpGet|tcpSocket|grpc')),
      all('LifecycleHandler').map((hook) => exactlyOne(hook, 'exec|httpGet|tcpSocket|sleep')),
      all('ExecAction').map((action) => required(action.at('command'))),
      all('HTTPGetAction', 'TCPSocketAction', 'GRPCAction').map((action) => portNumberOrName(action.at('port'))),
      all('HTTPHeader').map((header) => required(header.at('name'), HEADER_NAME)),
      all('PodSpec').map((spec) => {
        const grace = spec.at('terminationGracePeriodSeconds');
        return containersOf(spec)
          .flatMap((container) => container.all('lifecycle.postStart|preStop.sleep'))
          .map((sleep) => sleep.at('seconds'))
          .map((seconds) =>
            within(seconds.holding(seconds.number), minor < 33 ? 1 : 0, grace.exists ? grace.number : 30),
          );
      }),
    ],
  },
  {
    id: 'probe-timing',
    severity: 'error',
    summary: 'Probe timings are not negative, and only a readiness probe may need several successes.',
    fix: 'Correct the number, or remove it to get the default.',
    run: each('Probe', (probe) => {
      const grace = probe.at('terminationGracePeriodSeconds');
      const successes = probe.at('successThreshold');
      return [
        probe
          .all('initialDelaySeconds|timeoutSeconds|periodSeconds|successThreshold|failureThreshold')
          .map((at) => atLeast(at, 0)),
        probe.name === 'readinessProbe'
          ? absent(grace, 'on a readiness probe')
          : [atLeast(grace, 1), successes.number > 1 && problem(successes, `must be 1 for a ${probe.name}`)],
      ];
    }),
  },
  {
    id: 'init-container',
    severity: 'error',
    summary: 'Only a sidecar, which is an init container with `restartPolicy: Always`, has probes and hooks.',
    fix: 'Remove it, or make the container a sidecar with restartPolicy: Always (from Kubernetes 1.29).',
    run: each(
      'Container',
      (container) =>
        isInit(container) &&
        container.at('restartPolicy').text !== 'Always' &&
        container.all(`lifecycle|${PROBES}`).map((at) => absent(at, 'on an init container that is no sidecar')),
    ),
  },
  {
    id: 'container-restart-policy',
    severity: 'error',
    summary: 'Before 1.34 only an init container has a `restartPolicy`, and it is `Always`.',
    fix: 'Remove it, or set the restartPolicy of the pod.',
    run: each('Container', (container, { minor }) => {
      const [policy, rules] = [container.at('restartPolicy'), container.at('restartPolicyRules')];
      // Kubernetes 1.34 accepts any value here.
      if (minor === 34) return false;
      if (minor < 34)
        return isInit(container) ? oneOfIfPresent(policy, ['Always']) : absent(policy, 'on a main container');
      return [
        oneOfIfPresent(policy, ['Always', 'OnFailure', 'Never']),
        rules.filled && present(policy, 'with restartPolicyRules'),
        atMostItems(rules, 20),
      ];
    }),
  },
  {
    id: 'resize-policy',
    severity: 'error',
    summary: 'A resize policy names `cpu` or `memory` once, and restarts nothing in a pod that never restarts.',
    fix: 'Correct or remove the entry.',
    run: each('Container', (container) => {
      const restarts = container.parent.parent.at('restartPolicy').text !== 'Never';
      return [
        unique(container.all('resizePolicy.*.resourceName')),
        container
          .all('resizePolicy.*')
          .map((policy) => [
            oneOf(policy.at('resourceName'), ['cpu', 'memory']),
            oneOf(policy.at('restartPolicy'), restarts ? ['NotRequired', 'RestartContainer'] : ['NotRequired']),
          ]),
      ];
    }),
  },
];

import type { Cursor } from '../cursor.ts';
import { containersOf } from '../pod-spec.ts';
import { type Check, each, type Problems } from './check.ts';
import {
  absent,
  empty,
  formatted,
  ifPresent,
  oneOf,
  oneOfIfPresent,
  presentOnlyFor,
  problem,
  required,
  unique,
  within,
} from './expect.ts';
import { DNS_NAME, type Format, RELATIVE_PATH } from './formats.ts';

const CONTEXTS = ['PodSecurityContext', 'SecurityContext'];
const LINUX_ONLY =
  'appArmorProfile|seLinuxOptions|seLinuxChangePolicy|seccompProfile|fsGroup|fsGroupChangePolicy|sysctls|runAsUser|' +
  'runAsGroup|supplementalGroups|supplementalGroupsPolicy|capabilities|readOnlyRootFilesystem|privileged|' +
  'allowPrivilegeEscalation|procMount';

const SYSCTL_NAME: Format = {
  noun: 'a kernel parameter such as net.core.somaxconn',
  test: (text) => text.length <= 253 && text.split(/[./]/).every((part) => /^[a-z\d]([-_a-z\d]*[a-z\d])?$/.test(part)),
};
const APPARMOR_NAME: Format = {
  noun: 'a profile name without spaces around it',
  test: (text) => text !== '' && text === text.trim() && text.length < 4096,
};
const WINDOWS_USER: Format = {
  noun: 'a Windows user, optionally behind a domain and "\\"',
  test: (text) => /^([^\\]+\\)?(?![. ]*$)[^"/\\:;|=,+*?<>@[\]]{1,104}$/.test(text),
};

function checkSysctls(spec: Cursor, minor: number): Problems {
  const names = spec.all('securityContext.sysctls.*').map((sysctl) => sysctl.at('name'));
  const shared = (name: Cursor, flag: string, prefix: RegExp): Problems =>
    minor >= 29 && spec.at(flag).filled && prefix.test(name.text) && problem(name, `cannot be set when ${flag} is on`);
  return [
    unique(names),
    names.map((name) => [
      required(name, SYSCTL_NAME),
      minor < 25 && name.text.includes('/') && problem(name, 'must use "." and not "/" before Kubernetes 1.25'),
      shared(name, 'hostNetwork', /^net[./]/),
      shared(name, 'hostIPC', /^(kernel[./](shm|msg|sem$)|fs[./]mqueue[./])/),
    ]),
  ];
}

function checkHostProcess(spec: Cursor): Problems {
  const ofPod = spec.at('securityContext.windowsOptions.hostProcess');
  const flags = containersOf(spec).map((container) => container.at('securityContext.windowsOptions.hostProcess'));
  const effective = flags.map((flag) => (flag.exists ? flag : ofPod));
  const first = effective.find((flag) => flag.filled);
  return [
    flags.map(
      (flag) => flag.exists && ofPod.exists && flag.value !== ofPod.value && problem(flag, "must equal the pod's"),
    ),
    first && !effective.every((flag) => flag.filled) && problem(first, 'must hold for every container of the pod'),
    first && !spec.at('hostNetwork').filled && problem(first, 'needs hostNetwork'),
  ];
}

export const SECURITY_CHECKS: Check[] = [
  {
    id: 'user-id',
    severity: 'error',
    summary: 'User and group ids are from 0 to 2147483647.',
    fix: 'Use an id such as 65534.',
    run: each(CONTEXTS, (context) =>
      [...context.all('runAsUser|runAsGroup|fsGroup'), ...context.all('supplementalGroups.*')].map((id) =>
        within(id, 0, 2 ** 31 - 1),
      ),
    ),
  },
  {
    id: 'privilege-escalation',
    severity: 'error',
    summary: 'A container that is privileged or adds `CAP_SYS_ADMIN` cannot forbid privilege escalation.',
    fix: 'Remove allowPrivilegeEscalation: false, or drop the privilege.',
    run: each('SecurityContext', (context) => {
      const escalation = context.at('allowPrivilegeEscalation');
      return (
        escalation.value === false && [
          context.at('privileged').filled && problem(escalation, 'cannot be combined with privileged: true'),
          context.at('capabilities.add').texts.includes('CAP_SYS_ADMIN') &&
            problem(escalation, 'cannot be combined with CAP_SYS_ADMIN'),
        ]
      );
    }),
  },
  {
    id: 'security-profile',
    severity: 'error',
    summary: 'A seccomp or AppArmor profile names a `localhostProfile` exactly when its type is `Localhost`.',
    fix: 'Set type: RuntimeDefault, or type: Localhost with a localhostProfile.',
    run: ({ all }) => [
      all('SeccompProfile', 'AppArmorProfile').map((profile) =>
        presentOnlyFor(profile.at('localhostProfile'), profile.at('type'), 'Localhost'),
      ),
      all('SeccompProfile').map((profile) => formatted(profile.at('localhostProfile'), RELATIVE_PATH)),
      all('AppArmorProfile').map((profile) => ifPresent(profile.at('localhostProfile'), APPARMOR_NAME)),
      all('PodSecurityContext').map((c) => oneOfIfPresent(c.at('seLinuxChangePolicy'), ['Recursive', 'MountOption'])),
    ],
  },
  {
    id: 'sysctl',
    severity: 'error',
    summary: 'A sysctl is named once, and does not belong to a namespace that the pod shares with the node.',
    fix: 'Correct or remove the sysctl.',
    run: each('PodSpec', (spec, { minor }) => checkSysctls(spec, minor)),
  },
  {
    id: 'host-namespace',
    severity: 'error',
    summary: 'Options for process and user namespaces go together with those that share the namespaces of the node.',
    fix: 'Turn one of the two off.',
    run: each('PodSpec', (spec, { minor }) => [
      spec.at('hostPID').filled && empty(spec.at('shareProcessNamespace'), 'when hostPID is on'),
      spec.at('hostUsers').value === false
        ? [
            spec.all('hostNetwork|hostPID|hostIPC'),
            minor >= 34 ? spec.all('containers|initContainers.*.volumeDevices') : [],
          ]
            .flat()
            .map((at) => empty(at, 'when hostUsers is false'))
        : spec
            .all('containers|initContainers.*.securityContext.procMount')
            .map((mount) => mount.text === 'Unmasked' && problem(mount, 'needs hostUsers: false')),
    ]),
  },
  {
    id: 'pod-os',
    severity: 'error',
    summary: 'A pod that names its operating system has only the options of that system, and valid Windows options.',
    fix: 'Remove the option, or correct os.name.',
    run: each('PodSpec', (spec, { minor }) => {
      const os = spec.at('os.name');
      const contexts = [spec, ...containersOf(spec)].flatMap((owner) => owner.all('securityContext'));
      const windows = contexts.flatMap((context) => context.all('windowsOptions'));
      return [
        spec.at('os').exists && oneOf(os, ['linux', 'windows']),
        os.text === 'linux' && windows.map((options) => absent(options, 'on Linux')),
        os.text === 'windows' && [
          [
            ...contexts.flatMap((context) => context.all(LINUX_ONLY)),
            ...spec.all('hostUsers|shareProcessNamespace|resources'),
          ].map((at) =>
            Array.isArray(at.value) && at.name === 'sysctls' ? empty(at, 'on Windows') : absent(at, 'on Windows'),
          ),
          spec.all('hostPID|hostIPC').map((at) => empty(at, 'on Windows')),
        ],
        windows.map((options) => [
          ifPresent(options.at('gmsaCredentialSpecName'), DNS_NAME),
          options.all('gmsaCredentialSpec').map((at) => required(at)),
          ifPresent(options.at('runAsUserName'), WINDOWS_USER),
        ]),
        minor >= 22 && checkHostProcess(spec),
      ];
    }),
  },
];

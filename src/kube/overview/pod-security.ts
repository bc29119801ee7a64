import type { Cursor } from '../cursor.ts';
import type { OverviewObject } from './overview.ts';
import { listed } from './words.ts';

interface Pod {
  spec: Cursor;
  annotations: Cursor[];
  containers: Cursor[];
  minor: number;
}

/** A level of the Pod Security Standards: a sentence for each way in which a pod fails it. */
type Level = (pod: Pod) => (string | false)[];

const BASELINE_CAPABILITIES =
  /^(AUDIT_WRITE|CHOWN|DAC_OVERRIDE|FOWNER|FSETID|KILL|MKNOD|NET_BIND_SERVICE|SETFCAP|SETGID|SETPCAP|SETUID|SYS_CHROOT)$/;
const RESTRICTED_VOLUME =
  /^(name|configMap|csi|downwardAPI|emptyDir|ephemeral|image|persistentVolumeClaim|projected|secret)$/;
const CONFINED = ['RuntimeDefault', 'Localhost'];

/** With the minor that first allowed each. */
const SAFE_SYSCTLS = new Map([
  ['kernel.shm_rmid_forced', 0],
  ['net.ipv4.ip_local_port_range', 0],
  ['net.ipv4.ip_unprivileged_port_start', 0],
  ['net.ipv4.ping_group_range', 0],
  ['net.ipv4.tcp_syncookies', 0],
  ['net.ipv4.ip_local_reserved_ports', 27],
  ['net.ipv4.tcp_fin_timeout', 29],
  ['net.ipv4.tcp_keepalive_intvl', 29],
  ['net.ipv4.tcp_keepalive_probes', 29],
  ['net.ipv4.tcp_keepalive_time', 29],
  ['net.ipv4.tcp_rmem', 32],
  ['net.ipv4.tcp_wmem', 32],
]);

/**
 * Builds a sentence that names the pod and the containers whose `securityContext` fails a test. `says` gives the rest
 * of the sentence.
 */
function blame(owners: Cursor[], fails: (context: Cursor) => boolean, says: (one: boolean) => string): string | false {
  const guilty = owners.filter((owner) => fails(owner.at('securityContext')));
  const names = guilty.filter(({ step }) => step !== 'spec').map((container) => container.at('name').text);
  const containers = names.length ? [`the container${names.length > 1 ? 's' : ''} ${listed(names)}`] : [];
  const subject = [...(names.length < guilty.length ? ['the pod'] : []), ...containers].join(' and ');
  return guilty.length > 0 && `T${subject.slice(1)} ${says(guilty.length === 1)}.`;
}

const sets = (what: string) => (one: boolean) => `${one ? 'sets' : 'set'} ${what}`;
const omits = (what: string) => (one: boolean) => `${one ? 'does' : 'do'} not ${what}`;

function uses(what: string, names: string[]): string | false {
  const distinct = [...new Set(names)];
  return (
    names.length > 0 && `The pod uses the ${what.replace('(s)', distinct.length > 1 ? 's' : '')} ${listed(distinct)}.`
  );
}

function addedCapabilities({ containers }: Pod, allowed: RegExp): string | false {
  const beyond = (context: Cursor): string[] =>
    context.at('capabilities.add').texts.filter((name) => !allowed.test(name));
  const names = [...new Set(containers.flatMap((container) => beyond(container.at('securityContext'))))];
  const what = `the ${names.length > 1 ? 'capabilities' : 'capability'} ${listed(names)}`;
  return blame(
    containers,
    (context) => beyond(context).length > 0,
    (one) => `${one ? 'adds' : 'add'} ${what}`,
  );
}

function isUnconfined(profile: Cursor): boolean {
  return profile.exists && !CONFINED.includes(profile.at('type').text);
}

function hasCustomSelinux(options: Cursor, minor: number): boolean {
  const types = [
    '',
    'container_t',
    'container_init_t',
    'container_kvm_t',
    ...(minor >= 31 ? ['container_engine_t'] : []),
  ];
  return !types.includes(options.at('type').text) || options.at('user').filled || options.at('role').filled;
}

/** Root in a user namespace is not root on the node, which the standards allow for since 1.35. */
function hasOwnUsers({ spec, minor }: Pod): boolean {
  return minor >= 35 && spec.at('hostUsers').value === false;
}

function unmaskedProc({ containers, minor }: Pod): string | false {
  // Earlier servers drop the field.
  if (minor < 33) return false;
  return blame(containers, (c) => !['', 'Default'].includes(c.at('procMount').text), sets('an unmasked procMount'));
}

const BASELINE: Level = (pod) => {
  const { spec, annotations, containers, minor } = pod;
  const all = [spec, ...containers];
  const shared = spec.all('hostNetwork|hostPID|hostIPC').filter((field) => field.filled);
  const ports = containers.flatMap((container) => container.all('ports.*.hostPort')).filter((port) => port.filled);
  const sysctls = spec.all('securityContext.sysctls.*.name').map(({ text }) => text);
  const probesHost = ({ parent }: Cursor): boolean =>
    [...parent.all('livenessProbe|readinessProbe|startupProbe'), ...parent.all('lifecycle.postStart|preStop')].some(
      (handler) => handler.all('httpGet|tcpSocket.host').some((host) => host.filled),
    );
  return [
    shared.length > 0 && `The pod sets ${listed(shared.map(({ name }) => name))}.`,
    blame(
      containers,
      (c) => c.at('privileged').filled,
      (one) => `${one ? 'is' : 'are'} privileged`,
    ),
    blame(all, (c) => c.at('windowsOptions.hostProcess').filled, sets('hostProcess')),
    addedCapabilities(pod, BASELINE_CAPABILITIES),
    uses(
      'hostPath volume(s)',
      spec.all('volumes.*.hostPath').map(({ parent }) => parent.at('name').text),
    ),
    uses(
      'host port(s)',
      ports.map(({ value }) => String(value)),
    ),
    uses(
      'unsafe sysctl(s)',
      sysctls.filter((name) => minor < (SAFE_SYSCTLS.get(name) ?? Number.POSITIVE_INFINITY)),
    ),
    minor >= 34 && blame(containers, probesHost, sets('a host in a probe or a hook')),
    blame(all, (c) => isUnconfined(c.at('seccompProfile')), sets('an unconfined seccompProfile')),
    minor >= 30 && blame(all, (c) => isUnconfined(c.at('appArmorProfile')), sets('an unconfined appArmorProfile')),
    annotations.some(
      ({ name, text }) =>
        name.startsWith('container.apparmor.security.beta.kubernetes.io/') &&
        !/^($|runtime\/default$|localhost\/)/.test(text),
    ) && 'The pod turns AppArmor off in an annotation.',
    blame(all, (c) => hasCustomSelinux(c.at('seLinuxOptions'), minor), sets('a custom SELinux user, role or type')),
    !hasOwnUsers(pod) && unmaskedProc(pod),
  ];
};

const RESTRICTED: Level = (pod) => {
  const { spec, containers, minor } = pod;
  const all = [spec, ...containers];
  const unset = (field: string) => (context: Cursor) =>
    !context.at(field).exists && !spec.at('securityContext').at(field).exists;
  const sources = spec.all('volumes.*.*').filter((source) => source.exists && !RESTRICTED_VOLUME.test(source.name));
  const asUser = [
    blame(all, (c) => c.at('runAsUser').value === 0, sets('runAsUser: 0')),
    blame(all, (c) => c.at('runAsNonRoot').value === false, sets('runAsNonRoot: false')),
    blame(containers, unset('runAsNonRoot'), omits('set runAsNonRoot: true')),
  ];
  const onLinux = [
    blame(
      containers,
      (c) => c.at('allowPrivilegeEscalation').value !== false,
      omits('set allowPrivilegeEscalation: false'),
    ),
    blame(containers, (c) => !c.at('capabilities.drop').texts.includes('ALL'), omits('drop ALL capabilities')),
    addedCapabilities(pod, /^NET_BIND_SERVICE$/),
    blame(containers, unset('seccompProfile'), omits('set a seccompProfile, such as RuntimeDefault')),
  ];
  return [
    ...(hasOwnUsers(pod) ? [unmaskedProc(pod)] : asUser),
    ...(minor >= 25 && spec.at('os.name').text === 'windows' ? [] : onLinux),
    uses(
      'volume type(s)',
      sources.map(({ name }) => name),
    ),
  ];
};

/** The strictest level that a pod template meets in a Kubernetes version, and what keeps it from the next. */
export function judgePodSecurity(template: Cursor, minor: number): NonNullable<OverviewObject['podSecurity']> {
  const spec = template.at('spec');
  const containers = spec.all('initContainers|containers|ephemeralContainers.*');
  const pod = { spec, containers, annotations: template.all('metadata.annotations.*'), minor };
  for (const [level, next] of [
    ['privileged', BASELINE],
    ['baseline', RESTRICTED],
  ] as const) {
    const reasons = next(pod).filter((reason) => reason !== false);
    if (reasons.length) return { level, reasons };
  }
  return { level: 'restricted', reasons: [] };
}

import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { Json, JsonObject } from '../../../src/data/json.ts';
import type { Path } from '../../../src/data/path.ts';
import { withValue } from '../../../src/data/update.ts';
import { readManifests } from '../../../src/kube/manifest.ts';
import { summarize } from '../../../src/kube/overview/summarize.ts';
import { isStandardObject } from '../../../src/kube/relations/standard-objects.ts';
import { Client } from '../kube/client.ts';
import type { Report, Suite } from '../suite.ts';

type Change = [Path, Json];

const RESTRICTED_POD: JsonObject = {
  metadata: { labels: { app: 'a' } },
  spec: {
    securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
    ...Object.fromEntries(
      ['containers', 'initContainers'].map((list) => {
        const securityContext = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };
        return [list, [{ name: list.toLowerCase(), image: 'a', securityContext }]];
      }),
    ),
  },
};

function under(base: Path, choices: Record<string, Json[]>): Change[] {
  return Object.entries(choices).flatMap(([key, values]) => values.map((value): Change => [[...base, key], value]));
}

const ANY_CONTEXT: Record<string, Json[]> = {
  runAsNonRoot: [null, true, false],
  runAsUser: [0, 1000],
  seccompProfile: [null, { type: 'Unconfined' }, { type: 'Localhost', localhostProfile: 'a' }],
  appArmorProfile: [{ type: 'Unconfined' }, { type: 'RuntimeDefault' }],
  seLinuxOptions: [{ type: 'container_engine_t' }, { type: 'spc_t' }, { user: 'a' }, { role: 'a' }, { level: 's0' }],
};
const SYSCTLS = ['kernel.shm_rmid_forced', 'kernel.msgmax', 'net.core.somaxconn'].concat(
  ['ip_local_reserved_ports', 'tcp_keepalive_time', 'tcp_rmem', 'tcp_notsent_lowat'].map((name) => `net.ipv4.${name}`),
);
const SOURCES: JsonObject[] = [
  {},
  { hostPath: { path: '/' } },
  { nfs: { server: 'a', path: '/' } },
  { csi: { driver: 'a' } },
];
const CAPABILITIES = ['NET_BIND_SERVICE', 'CHOWN', 'NET_RAW', 'CAP_CHOWN'];

const CHANGES: Change[] = [
  ...under(['metadata', 'annotations'], {
    'container.apparmor.security.beta.kubernetes.io/containers': ['unconfined', 'localhost/a'],
    'seccomp.security.alpha.kubernetes.io/pod': ['unconfined'],
  }),
  ...under(['spec'], {
    hostNetwork: [true, false],
    hostPID: [true],
    hostIPC: [true],
    hostUsers: [false],
    volumes: SOURCES.map((source) => [{ name: 'a', ...source }]),
  }),
  [
    ['spec'],
    { os: { name: 'windows' }, securityContext: { runAsNonRoot: true }, containers: [{ name: 'a', image: 'a' }] },
  ],
  ...under(['spec', 'securityContext'], { ...ANY_CONTEXT, sysctls: SYSCTLS.map((name) => [{ name, value: '1' }]) }),
  ...under(['spec', 'containers', 0], {
    ports: [0, 80].map((hostPort) => [{ containerPort: 80, hostPort }]),
    livenessProbe: ['', 'a.example'].map((host) => ({ tcpSocket: { port: 80, host } })),
    lifecycle: [{ preStop: { httpGet: { port: 80, host: 'a.example' } } }],
  }),
  ...['containers', 'initContainers'].flatMap((list) =>
    under(['spec', list, 0, 'securityContext'], {
      ...ANY_CONTEXT,
      allowPrivilegeEscalation: [null, true],
      privileged: [true, false],
      procMount: ['Default', 'Unmasked'],
      capabilities: [null, { drop: ['all'] }, ...CAPABILITIES.map((name) => ({ drop: ['ALL'], add: [name] }))],
    }),
  ),
];

/** The strictest level that admission has no warning for, or undefined where the object is not valid. */
async function levelOnServer(client: Client, object: Json): Promise<string | undefined> {
  for (const level of ['restricted', 'baseline']) {
    const path = `/apis/apps/v1/namespaces/warn-${level}/deployments?dryRun=All`;
    const { status, warnings } = await client.send('POST', path, object);
    if (status >= 300) return undefined;
    if (!warnings.some((warning) => warning.includes('would violate PodSecurity'))) return level;
  }
  return 'privileged';
}

async function comparePodSecurity(client: Client, minor: number, report: Report): Promise<void> {
  for (const level of ['restricted', 'baseline']) {
    const metadata = { name: `warn-${level}`, labels: { 'pod-security.kubernetes.io/warn': level } };
    await client.send('POST', '/api/v1/namespaces', { metadata });
  }
  const mixes = fc.array(fc.constantFrom(...CHANGES), { minLength: 2, maxLength: 4 });
  const levels = new Map<string, number>();
  const wrong: string[] = [];
  for (const changes of [...CHANGES.map((change) => [change]), ...fc.sample(mixes, { seed: 1, numRuns: 400 })]) {
    const template = changes.reduce<Json>((pod, [path, value]) => withValue(pod, path, value), RESTRICTED_POD);
    const spec = { selector: { matchLabels: { app: 'a' } }, template };
    const object = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'a' }, spec };
    const theirs = await levelOnServer(client, object);
    if (!theirs) continue;
    levels.set(theirs, (levels.get(theirs) ?? 0) + 1);
    const ours = summarize(readManifests(JSON.stringify(object)).manifests, 'default', minor).objects[0]?.podSecurity;
    if (ours?.level !== theirs) wrong.push(`${theirs}, not ${ours?.level}: ${JSON.stringify(changes)}`);
  }
  await report.check('each pod has the level that admission gives it', () => {
    assert.equal(levels.size, 3);
    assert(!wrong.length, wrong.join('\n'));
  });
  report.figure(
    `1.${minor}: ${[...levels].map(([level, count]) => `${count} ${level}`).join(', ')}; ${wrong.length} differ`,
  );
}

async function checkStandardObjects(client: Client, minor: number): Promise<void> {
  type Listed = { items: { metadata: { name: string; namespace?: string; labels?: Record<string, string> } }[] };
  for (const [type, path] of [
    ['ClusterRole', '/apis/rbac.authorization.k8s.io/v1/clusterroles'],
    ['Role', '/apis/rbac.authorization.k8s.io/v1/roles'],
    ['PriorityClass', '/apis/scheduling.k8s.io/v1/priorityclasses'],
  ] as const) {
    const own = (await client.get<Listed>(path)).items
      .map(({ metadata }) => metadata)
      // Other suites share the server.
      .filter(({ name, labels }) => labels?.['kubernetes.io/bootstrapping'] || name.startsWith('system-'));
    assert(own.length, `the server has no ${type}`);
    assert.deepEqual(
      own.filter(({ name, namespace = '' }) => !isStandardObject({ type, namespace, name }, minor)),
      [],
    );
  }
}

export const suite: Suite = {
  name: 'Pod Security levels and the objects of every cluster, against the API server',
  tools: [],
  needsServer: true,
  async run(report) {
    const client = new Client();
    try {
      const minor = await client.minor();
      if (minor < 23) report.unjudged('Pod Security', 'its admission came with Kubernetes 1.23');
      else await comparePodSecurity(client, minor, report);
      await report.check('what the server starts with counts as present', () => checkStandardObjects(client, minor));
    } finally {
      client.close();
    }
  },
};

/** Runs `apply.sh` against a stand-in for kubectl. What it does to a real server is compared with Helm in conformance. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import type { AddonObjects } from '../../addon-order.ts';
import { installFiles } from './files.ts';
import { planInstall } from './plan.ts';
import { addon, crd, custom, deployment, hook, object, SERVER, webhook } from './testing.ts';

const JOB = 'batch/v1 Job';
const root = mkdtempSync(join(tmpdir(), 'addonsmith-'));
afterAll(() => rmSync(root, { recursive: true }));

interface Setup {
  args?: string[];
  /** Branches of a `case "$*"` in the stand-in. */
  answers?: string;
  isClone?: boolean;
}

function run(addons: AddonObjects[], { args = [], answers = '', isClone = false }: Setup = {}) {
  const home = mkdtempSync(join(root, 'run '));
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text, { mode: 0o755 });
  };
  const files = installFiles(planInstall(addons), { minor: 34, crds: [] }, ({ kind }) => kind === 'Secret');
  for (const { path, text, secret } of files) if (!(secret && isClone)) write(`my bundle/${path}`, text);
  write('log', '');
  write('bin/sleep', '#!/bin/sh\n');
  write(
    'bin/kubectl',
    `#!/bin/sh
    printf '%s\\t' "$@" >>log; echo >>log
    case "$*" in ${answers} 'config current-context'*) echo staging ;; esac`,
  );
  // Nothing else is on PATH, so the script can lean on no other program.
  const options = { cwd: home, env: { PATH: join(home, 'bin') }, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync('/bin/sh', ['my bundle/apply.sh', ...args], options);
  const lines = readFileSync(join(home, 'log'), 'utf8').split('\t\n').slice(0, -1);
  const calls = lines.map((line) => line.split('\t'));
  /** The calls that change or await something, without their flags, and with each file as `KEY/kind-name`. */
  const steps = calls
    .filter(([verb]) => !['config', 'get', 'logs'].includes(verb ?? ''))
    .map((words) => words.filter((word) => !word.startsWith('-')).join(' '))
    .map((line) => line.replace(/my bundle\/\w+\/([^/]+)\/\d\d-(\S+)\.yaml/g, '$1/$2'));
  return { status, stdout, stderr, calls, steps };
}

const plain = [addon('default', object('ConfigMap', 'a'))];

describe('order', () => {
  const addons = [
    addon('user', custom('Thing')),
    addon('maker', crd('Thing'), webhook('maker', 'example.org', 'things'), deployment('other'), ...SERVER),
  ];
  const answers = `'get namespace user'*) echo namespace/user ;;`;
  const steps = [
    'create namespace maker',
    'apply maker/customresourcedefinition-things-example-org',
    'wait maker/customresourcedefinition-things-example-org',
    'apply maker/service-answer maker/deployment-other maker/deployment-answer maker/validatingwebhookconfiguration-maker',
    'rollout status maker/deployment-answer',
    'apply user/thing-one',
  ];

  test('is namespaces, CRDs, and each addon once the webhooks that see it are ready', () => {
    expect(run(addons, { answers })).toMatchObject({ status: 0, steps });
  });

  test('--no-wait still waits for the CRDs', () => {
    expect(run(addons, { answers, args: ['--no-wait'] }).steps).toEqual(steps.toSpliced(4, 1));
  });

  test("waits for an addon's own webhook before a hook that it sees", () => {
    const own = addon('default', webhook('default', '', 'secrets'), ...SERVER, hook('Secret', 'x', 'post-install'));
    expect(run([own]).steps.slice(1)).toEqual([
      'rollout status default/deployment-answer',
      'delete default/secret-x',
      'apply default/secret-x',
    ]);
  });

  test('tries again while a webhook does not answer, and gives up at the timeout', () => {
    const refusal = 'echo "failed calling webhook a.example.org" >&2; exit 1';
    const once = run(plain, { answers: `apply*) [ -e seen ] || { : >seen; ${refusal}; } ;;` });
    expect(once).toMatchObject({ status: 0, steps: Array(2).fill('apply default/configmap-a') });
    const always = run(plain, { answers: `apply*) ${refusal} ;;`, args: ['--timeout', '6s'] });
    expect(always).toMatchObject({ status: 1, steps: { length: 4 }, stderr: expect.stringContaining('a.example.org') });
  });

  test('stops at any other error', () => {
    const result = run([...plain, addon('kube-system', deployment('b'))], {
      answers: 'apply*) echo no >&2; exit 1 ;;',
    });
    expect(result).toMatchObject({ status: 1, stderr: 'no\n', steps: ['apply default/configmap-a'] });
  });
});

test.each([
  ['{"major":"1","minor":"31+","emulationMinor":"34"}', /made for Kubernetes 1\.34, and the cluster runs 1\.31\./],
  ['{\n  "major": "1",\n  "minor": "34"\n}', /^$/],
  ['{"major":"","minor":""}', /^$/],
])('warns only of another version than the target, for the answer %j', (version, warning) => {
  expect(run(plain, { answers: `'get --raw /version'*) echo '${version}' ;;` })).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(warning),
    steps: ['apply default/configmap-a'],
  });
});

describe('hooks', () => {
  const cleaned = { 'delete-policy': 'before-hook-creation,hook-succeeded' };
  const chart = addon(
    'default',
    hook('ServiceAccount', 'runner', 'pre-install,post-install', { weight: '-1', ...cleaned }),
    hook(JOB, 'setup', 'pre-install', cleaned),
    hook(JOB, 'migrate', 'pre-upgrade'),
    hook(JOB, 'wipe', 'pre-delete'),
    object('ConfigMap', 'a'),
  );
  const short = (setup: Setup, addons = [chart]) => run(addons, setup).steps.map((step) => step.replace(/ \S+-/, ' '));

  test('an install runs the install hooks', () => {
    expect(short({}).join()).toBe(
      'delete runner,apply runner,delete setup,apply setup,wait setup,delete setup,delete runner,' +
        'apply a,delete runner,apply runner,delete runner',
    );
  });

  test('--upgrade runs the upgrade hooks instead', () => {
    expect(short({ args: ['--upgrade'] }).join()).toBe('delete migrate,apply migrate,wait migrate,apply a');
  });

  test('--no-wait takes nothing away from a Job that may still run', () => {
    expect(short({ args: ['--no-wait'] }).join()).toBe('delete runner,apply runner,delete setup,apply setup,apply a');
  });

  test.each([
    ['fails', 'Job FailureTarget Failed', 1],
    ['never ends', 'Job ', 1],
    ['has gone', '', 0],
  ])('a Job that %s', (_name, state, status) => {
    const answers = `wait*) exit 1 ;; 'get --ignore-not-found'*) printf '${state}' ;;`;
    const result = run([chart], { answers, args: ['--timeout=9'] });
    expect(result.status).toBe(status);
    expect(result.steps.includes('apply default/configmap-a')).toBe(status === 0);
    expect(result.stderr.includes('66-job-setup.yaml did not succeed')).toBe(status === 1);
  });

  test('what holds data is not deleted to be created again', () => {
    const types = ['PersistentVolumeClaim', 'Namespace', 'apiextensions.k8s.io/v1 CustomResourceDefinition'];
    const addons = [addon('default', ...types.map((type) => hook(type, 'x', 'pre-upgrade')))];
    expect(short({ args: ['--upgrade'] }, addons)).toEqual(Array(3).fill('apply x'));
  });

  test('a name is not taken for a delete policy', () => {
    const named = hook('ConfigMap', 'hook-succeeded', 'pre-install');
    expect(run([addon('default', named)]).steps.at(-1)).toMatch(/^apply /);
  });

  test('a Job with a generated name is awaited by the name that it got', () => {
    const metadata = { generateName: 'once-', annotations: { 'helm.sh/hook': 'post-install' } };
    const answers = `create*) printf 'Job/once-x7 --namespace=default' ;;`;
    const { steps, calls } = run([addon('default', { ...object(JOB, ''), metadata })], { answers });
    expect(steps).toEqual([expect.stringMatching(/^create default\/job-once/), 'wait Job/once-x7']);
    expect(calls.at(-1)).toContain('--namespace=default');
  });

  test('a dry run runs none, and passes the flag on', () => {
    const { steps, calls } = run([chart], { args: ['--dry-run=server'] });
    expect(steps).toEqual(['apply default/configmap-a']);
    expect(calls.filter((words) => words.includes('--dry-run=server'))).toEqual([calls.at(-1)]);
  });
});

describe('options', () => {
  test.each([
    [[], 'staging'],
    [['--context', 'my prod'], 'my prod'],
    [['--context=$(x) "*'], '$(x) "*'],
  ])('%j uses and names the context %s', (args, context) => {
    const { stdout, calls } = run(plain, { args });
    expect(stdout).toContain(`Using the context ${context}.`);
    for (const words of calls.filter(([verb]) => verb !== 'config')) expect(words).toContain(`--context=${context}`);
  });

  test('every call gets the others as they were typed', () => {
    const args = ['--kubeconfig', "it's a $file *", '--as=`me`'];
    for (const words of run(plain, { args }).calls) expect(words.join('\t')).toContain(args.join('\t'));
  });

  test.each([
    [['--timeout=soon'], '--timeout takes'],
    [['--context'], 'needs a value'],
    [['-n', 'other'], 'names its namespace'],
  ])('%j is refused before any call', (args, message) => {
    expect(run(plain, { args })).toMatchObject({ status: 2, calls: [], stderr: expect.stringContaining(message) });
  });
});

test('a clone without its secret files is told so before anything is applied', () => {
  const addons = [addon('a', object('Secret', 'x'), deployment('a'))];
  expect(run(addons).status).toBe(0);
  const stderr = expect.stringMatching(/missing:\n {2}manifests\/a\/40-secret-x\.yaml\n.*\.gitignore/);
  expect(run(addons, { isClone: true })).toMatchObject({ status: 1, calls: [], stderr });
});

test('only what a server-side apply would refuse is applied client-side', () => {
  const twice = deployment('b', { env: [{ name: 'A' }, { name: 'A' }] });
  const applies = run([addon('default', deployment('a'), twice)]).calls.filter(([verb]) => verb === 'apply');
  expect(applies.map((words) => words.includes('--server-side'))).toEqual([true, false]);
});

test('names from manifests stay text', () => {
  const name = `'"; echo $(echo ran)\n--all`;
  const odd = addon('default', hook(`v1 ${name.replaceAll(' ', '')}`, name, 'pre-install'), {
    ...object('ConfigMap', name, {}, { namespace: name }),
  });
  const { status, stdout, calls } = run([odd]);
  expect(status).toBe(0);
  expect(stdout).not.toContain('ran');
  expect(calls.flat().filter((word) => !/^[\w ./=-]+$/.test(word) || word === '--all')).toEqual([]);
});

test('an addon that prints nothing gives a script that runs', () => {
  expect(run([addon('a')])).toMatchObject({ status: 0, steps: [] });
});

/** A project's folder as SOURCE, as a job in CI uses it. */
import { existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { DEMO_CHART } from '../engine/test-support.ts';
import { runCli } from './program.ts';
import { root, run, write } from './testing.ts';

const SPEC = `format: 2
kubeVersion: "1.34"
addons:
  web:
    source: ./charts/mine
    values: [values/web.yaml]
  api:
    source: ./charts/mine
environments:
  staging: {}
  prod:
    addons:
      web: {values: [prod/web.yaml]}
      api: {enabled: false}
`;

function project(name: string, files: Record<string, string | Uint8Array> = {}): string {
  for (const [path, text] of Object.entries(DEMO_CHART)) write(`${name}/charts/mine/${path}`, text);
  const all = {
    'addonsmith.yaml': SPEC,
    'values/web.yaml': 'replicas: 2\n',
    'prod/web.yaml': 'replicas: 5\n',
    ...files,
  };
  for (const [path, content] of Object.entries(all)) write(`${name}/${path}`, content);
  return join(root, name);
}

/** The project file, with another start of the entry for `api`. */
function withApi(start: string, replacement: string): Record<string, string> {
  return { 'addonsmith.yaml': SPEC.replace(`  api:\n    ${start}`, `  api:\n    ${replacement}`) };
}

const fine = project('fine');
const faulty = project('faulty, 100%', {
  'values/web.yaml': 'replcas: 2\n',
  'prod/web.yaml': '# Prod\npull: Sometimes\n',
});

describe('environments and addons', () => {
  test.each([
    [
      ['--env', 'staging'],
      ['web 2', 'api 1'],
    ],
    [['--env', 'prod'], ['web 5']],
    [['--env', 'staging', '--addon', 'api'], ['api 1']],
    [['--env', 'prod', '--set', 'replicas=7'], ['web 7']],
    [['--env', 'staging', '--addon', 'api', '-f', write('nine.yaml', 'replicas: 9')], ['api 9']],
  ])('render %j', async (args, wanted) => {
    const { out } = await run(['render', fine, ...args]);
    expect(
      [...out.matchAll(/name: (\w+)\nspec:\n {2}replicas: (\d)/g)].map(([, name, count]) => `${name} ${count}`),
    ).toEqual(wanted);
  });

  test.each([
    [['render', fine], 'Choose one with --env: staging, prod'],
    [['bundle', fine, '-o', '-'], 'Choose one with --env'],
    [['check', fine, '--env', 'dev'], 'no environment dev. It has staging, prod'],
    [['check', fine, '--addon', 'db'], 'no addon db. It has web, api'],
    [['render', fine, '--env', 'prod', '--addon', 'api'], 'api is switched off in prod'],
    [['check', fine, '--set', 'a=1'], 'Choose one with --addon: web, api'],
    [['check', fine, '--format', 'xml'], 'sarif'],
  ])('%j is refused', async (args, message) => {
    expect(await run(args)).toEqual({ status: 2, out: '', err: expect.stringContaining(message) });
  });

  test('a link with --addon carries no other addon', async () => {
    const link = await run(['link', fine, '--addon', 'api']);
    const args = ['--env', 'staging'];
    expect((await run(['render', link.out, ...args])).out).toBe(
      (await run(['render', fine, ...args, '--addon', 'api'])).out,
    );
  });
});

describe('a project that cannot be read', () => {
  const outside = project('outside', { 'addonsmith.yaml': SPEC.replace('values/web', 'linked') });
  symlinkSync(write('elsewhere.yaml', 'a: 1'), join(outside, 'linked.yaml'));
  const changed = (name: string, from: string, to: string): string =>
    project(name, { 'addonsmith.yaml': SPEC.replace(from, to) });

  test.each([
    [
      'a missing file',
      changed('missing', 'values/web', 'values/gone'),
      /missing\/addonsmith.yaml:6: .*gone.yaml does not exist/,
    ],
    ['a path that leaves the folder', changed('leaving', 'values/web', '../elsewhere'), /leaving\/addonsmith.yaml:6: /],
    ['a link that leaves the folder', outside, /linked.yaml: this symbolic link leads out/],
    ['a newer format', changed('newer', 'format: 2', 'format: 3'), /newer/],
    [
      'Windows-1252',
      project('ansi', { 'prod/web.yaml': Buffer.from('\nimage: é', 'latin1') }),
      /ansi\/prod\/web.yaml:2: .*1252/,
    ],
  ])('%s', async (_name, folder, message) => {
    expect(await run(['check', folder])).toEqual({ status: 2, out: '', err: expect.stringMatching(message) });
  });
});

describe('check', () => {
  const check = (...args: string[]): ReturnType<typeof run> =>
    run(['check', faulty, ...args], '', { GITHUB_WORKSPACE: root });

  test('covers every environment', async () => {
    const { status, out } = await check('--json');
    const typo = { rule: 'unknown-value', addon: 'web', file: join(faulty, 'values/web.yaml'), line: 1 };
    expect(status).toBe(1);
    expect(JSON.parse(out).findings).toMatchObject([
      { ...typo, environment: 'staging' },
      { severity: 'error', addon: 'web', environment: 'prod', field: 'pull' },
      { ...typo, environment: 'prod' },
    ]);
    expect((await check('--format', 'json')).out).toBe(out);
  });

  test('prints a finding once for all its environments, and says where the value is set', async () => {
    const { out } = await check();
    expect(out).toContain('env:   staging, prod\n');
    expect(out).toContain(`field: pull, set in ${join(faulty, 'prod/web.yaml')}:2\n`);
    expect(out).toMatch(/1 error, 1 warning\.\n$/);
  });

  test.each([
    [['--env', 'staging'], 0],
    [['--env', 'staging', '--fail-on', 'warning'], 1],
    [['--addon', 'api', '--fail-on', 'warning'], 0],
  ])('%j ends with %i', async (args, status) => {
    expect((await check(...args)).status).toBe(status);
  });

  test("SARIF points at the user's own lines", async () => {
    const [{ results, tool }] = JSON.parse((await check('--format', 'sarif')).out).runs;
    const at = (path: string, startLine: number): unknown => [
      { physicalLocation: { artifactLocation: { uri: `faulty%2C%20100%25/${path}` }, region: { startLine } } },
    ];
    expect(results).toMatchObject([
      { level: 'warning', ruleId: 'unknown-value', locations: at('values/web.yaml', 1) },
      { level: 'error', ruleId: tool.driver.rules[1].id, ruleIndex: 1, locations: at('prod/web.yaml', 2) },
    ]);
  });

  test('a workflow command is one line, whatever the path and the message hold', async () => {
    expect((await check('--format', 'github')).out.split('\n')).toEqual([
      expect.stringMatching(
        /^::warning file=faulty%2C 100%25\/values\/web.yaml,line=1,title=unknown-value::web in staging, prod: .*%0A/,
      ),
      expect.stringMatching(/^::error file=faulty%2C 100%25\/prod\/web.yaml,line=2,/),
      '',
    ]);
  });

  test.each([
    [
      'its template',
      { 'charts/mine/templates/bad.yaml': '\n{{ fail "no" }}' },
      'charts/mine/templates/bad.yaml,line=2',
    ],
    ['its addon', withApi('source: ./charts/mine', 'source: mine'), 'addonsmith.yaml,line=7'],
    [
      'its argument',
      withApi('source:', 'values:\n    - set:\n      - replicas=1\n      - pull=Sometimes\n    source:'),
      'addonsmith.yaml,line=11',
    ],
    [
      'an argument that cannot be read',
      withApi('source:', 'values: [{set: [a]}]\n    source:'),
      'addonsmith.yaml,line=8',
    ],
    ['its setting', withApi('source:', 'namespace: A_B\n    source:'), 'addonsmith.yaml,line=8'],
    ['an unknown key', withApi('source:', 'valuez: []\n    source:'), 'addonsmith.yaml,line=8'],
  ])('a finding without a line of values points at %s', async (name, files, place) => {
    const folder = project(name, files);
    const { out } = await run(['check', folder, '--format', 'github'], '', { GITHUB_WORKSPACE: folder });
    expect(out).toContain(` file=${place},`);
  });

  test('shows its progress on a terminal, and clears it', async () => {
    const shown: string[] = [];
    const silent = {
      stdin: () => Readable.from([]),
      stdout() {},
      stderr() {},
      env: {},
      builtins: new Map(),
      appFolder: '',
    };
    await runCli(['check', fine], { ...silent, progress: (text) => shown.push(text) });
    expect(shown).toEqual([
      'Checking web in staging (1 of 3)',
      'Checking api in staging (2 of 3)',
      'Checking web in prod (3 of 3)',
      '',
    ]);
  });
});

test('generated keys stay the same from run to run, through a file that git ignores', async () => {
  const random = 'apiVersion: v1\nkind: Secret\nmetadata: {name: key}\nstringData: {key: {{ randAlpha 20 }}}\n';
  const folder = project('random', { 'charts/mine/templates/key.yaml': random, '.gitignore': 'dist' });
  const first = await run(['render', folder, '--env', 'prod']);
  expect(await run(['render', folder, '--env', 'prod'])).toEqual({ status: 0, out: first.out, err: '' });
  expect(readFileSync(join(folder, '.gitignore'), 'utf8')).toBe('dist\n/addonsmith.secrets.yaml\n');
  expect(statSync(join(folder, 'addonsmith.secrets.yaml')).mode & 0o777).toBe(0o600);
  await run(['render', fine, '--env', 'prod']);
  expect(existsSync(join(fine, 'addonsmith.secrets.yaml'))).toBe(false);
});

/** Installs the packed tarball, or with `git` the checkout's HEAD by URL, outside the checkout, and tries the command. */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FOLDER_PARAMETER, type FolderState, ROUTES, TOKEN_HEADER } from '../src/engine/helper-protocol.ts';

const checkout = resolve(import.meta.dirname, '..');
const folder = mkdtempSync(join(tmpdir(), 'addonsmith-package-'));
const run = (command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd: folder, encoding: 'utf8' });

function pack(): string {
  run('npm', 'pack', checkout, '--ignore-scripts', '--silent');
  return `./${readdirSync(folder).find((name) => name.endsWith('.tgz'))}`;
}

const PROJECT = {
  'addonsmith.yaml': `format: 2
kubeVersion: "1.34"
addons:
  metrics-server: {source: metrics-server}
environments:
  staging: {}
  prod:
    addons:
      metrics-server: {values: [prod.yaml]}
`,
  'prod.yaml': 'metrics_server_replicas: 3\n',
};

function checkProject(command: string): void {
  mkdirSync(join(folder, 'project'));
  for (const [name, text] of Object.entries(PROJECT)) writeFileSync(join(folder, 'project', name), text);
  assert.match(run(command, 'render', 'project', '--env', 'prod'), /^ {2}replicas: 3$/m);
  assert.match(run(command, 'render', 'project', '--env', 'staging'), /^ {2}replicas: 1$/m);
  // Each of these ends with status 0, or `run` throws.
  run(command, 'check', 'project');
  assert.match(run(command, 'diff', 'project', '--env', 'prod', '--against-env', 'staging', '--json'), /"update"/);
  run(command, 'export', 'project', '--to', 'helmfile', '-o', 'exported');
  assert.match(readFileSync(join(folder, 'exported/helmfile.yaml.gotmpl'), 'utf8'), /prod/);
}

async function checkServe(command: string): Promise<void> {
  const server = spawn(command, ['serve', 'project', '--port', '0'], { cwd: folder });
  try {
    const url = new URL(/http:\S+/.exec(String(await once(server.stdout, 'data')))?.[0] ?? '');
    const headers = { origin: url.origin, [TOKEN_HEADER]: url.searchParams.get(FOLDER_PARAMETER) ?? '' };
    const answer = await fetch(new URL(ROUTES.readFolder, url), { method: 'POST', headers, body: '{}' });
    const { files } = (await answer.json()) as FolderState;
    assert.deepEqual(files.map(([path]) => path).sort(), Object.keys(PROJECT));
    const script = /src="(.*?\.js)"/.exec(await (await fetch(url)).text())?.[1] ?? 'no script';
    assert.match(await (await fetch(new URL(script, url))).text(), /Addonsmith/);
  } finally {
    server.kill();
  }
}

try {
  writeFileSync(join(folder, 'package.json'), '{}');
  run(
    'npm',
    'install',
    '--no-audit',
    '--no-fund',
    process.argv[2] === 'git' ? `git+${pathToFileURL(checkout)}` : pack(),
  );
  const command = join(folder, 'node_modules/.bin/addonsmith');
  const [first] = JSON.parse(run(command, 'list', '--json')) as { id: string }[];
  assert.match(run(command, 'render', first?.id ?? ''), /^kind: /m);
  const notices = (build: string): string =>
    readFileSync(join(folder, 'node_modules/addonsmith/dist', build, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  assert.match(notices('cli'), /^commander \d/m);
  // One package each from the page, a worker and the fonts.
  for (const name of ['react', 're2js', '@fontsource-variable/inter'])
    assert.ok(notices('app').includes(`\n${name} `), name);
  checkProject(command);
  await checkServe(command);
  console.log('The installed package lists and renders, and checks, compares, exports and serves a project.');
} finally {
  rmSync(folder, { recursive: true, force: true });
}

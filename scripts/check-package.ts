/** Installs the packed tarball, or with `git` the checkout's HEAD by URL, outside the checkout, and tries the command. */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const checkout = resolve(import.meta.dirname, '..');
const folder = mkdtempSync(join(tmpdir(), 'addonsmith-package-'));
const run = (command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd: folder, encoding: 'utf8' });

function pack(): string {
  run('npm', 'pack', checkout, '--ignore-scripts', '--silent');
  return `./${readdirSync(folder).find((name) => name.endsWith('.tgz'))}`;
}

async function checkServe(command: string): Promise<void> {
  const server = spawn(command, ['serve', '--port', '0'], { cwd: folder });
  try {
    const url = /http:\S+/.exec(String(await once(server.stdout, 'data')))?.[0] ?? '';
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
  await checkServe(command);
  console.log('The installed package lists, renders and serves.');
} finally {
  rmSync(folder, { recursive: true, force: true });
}

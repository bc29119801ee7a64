import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { readFiles } from '../../../src/cli/read-files.ts';
import type { Files, TextFile } from '../../../src/data/files.ts';
import type { AddonSettings, Part, RenderInput } from '../../../src/formats/addon.ts';

export function inputOf(files: TextFile[], kubeVersion = '1.34.0', settings: AddonSettings = {}): RenderInput {
  return { layers: files, settings, kubeVersion, seed: new Uint8Array(32) };
}

/** A part without the two lines that a role puts above each manifest. */
export function bodyOf({ text }: Part): string {
  return text.replace(/^---\n# Source: .*\n/, '');
}

/** A role ends every part with a line end, so that the next one starts on a line of its own. */
export function withLineEnd(text: string): string {
  return text.endsWith('\n') ? text : `${text}\n`;
}

export function readRoles(checkout: string): Files {
  return new Map([...readFiles(join(checkout, 'roles'))].map(([path, bytes]) => [`roles/${path}`, bytes]));
}

export async function inScratch(run: (folder: string) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'addonsmith-ansible-'));
  try {
    await run(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function writeInto(folder: string, name: string, content: string | Uint8Array): void {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
}

/** Runs the plays on this machine only, without the caller's configuration or variables for `lookup('env')`. Gives the log. */
export function runPlays(folder: string, plays: object[], inventory: string): string {
  writeInto(folder, 'plays.json', JSON.stringify(plays.map((play) => ({ gather_facts: false, ...play }))));
  writeInto(
    folder,
    'ansible.cfg',
    '[defaults]\nforce_valid_group_names=ignore\nforks=2\n[connection]\npipelining=True\n',
  );
  const local = ['-e', 'ansible_connection=local', '-e', 'ansible_python_interpreter={{ansible_playbook_python}}'];
  const { PATH, PYTHONPATH, ANSIBLE_COLLECTIONS_PATH } = process.env;
  const { status, stdout, stderr } = spawnSync('ansible-playbook', ['-i', inventory, ...local, 'plays.json'], {
    cwd: folder,
    env: { PATH, PYTHONPATH, ANSIBLE_COLLECTIONS_PATH, HOME: folder, LC_ALL: 'C.UTF-8' },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  if (status !== 0) throw new Error(`ansible-playbook failed:\n${stderr.slice(-1500)}\n${stdout.slice(-1500)}`);
  return stdout;
}

/** A task that logs a template's output, for `loggedOutputs`. `name` is an expression. */
export function logTemplate(label: string, name: string): object {
  const output = `lookup('template', ${name}, convert_data=false) | b64encode`;
  return { debug: { msg: `OUTPUT ${label} {{ ${name} }} {{ ${output} }}.` }, ignore_errors: true };
}

export function loggedOutputs(log: string): { label: string; name: string; text: string }[] {
  return [...log.matchAll(/"OUTPUT (\S+) (\S+) ([\w+/=]*)\."/g)].map(([, label = '', name = '', encoded = '']) => ({
    label,
    name,
    text: Buffer.from(encoded, 'base64').toString(),
  }));
}

/** Runs the command within a test, on files in a folder that goes when the tests end. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll } from 'vitest';
import { isolatedEnvironment } from '../../scripts/charts/publish.ts';
import { BUILTINS } from '../sources/builtins.ts';
import { GUIDE_TEXTS } from '../sources/guide-texts.ts';
import { runCli } from './program.ts';

export const root = mkdtempSync(join(tmpdir(), 'addonsmith-'));
const servers = new AbortController();
afterAll(() => {
  servers.abort();
  rmSync(root, { recursive: true });
});

export function write(path: string, content: string | Uint8Array): string {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
  return join(root, path);
}

export async function run(
  args: string[],
  input = '',
  env = isolatedEnvironment(root),
): Promise<{ status: number; out: string; err: string }> {
  const printed = { out: '', err: '' };
  const status = await runCli(args, {
    stdin: () => Readable.from([Buffer.from(input)]),
    stdout: (data) => (printed.out += data),
    stderr: (text) => (printed.err += text),
    env,
    builtins: BUILTINS,
    guides: GUIDE_TEXTS,
    appFolder: join(root, 'app'),
    signal: servers.signal,
  });
  return { status, ...printed };
}

import { Readable } from 'node:stream';
import { runCli } from '../../src/cli/program.ts';

/** Runs `addonsmith render` in this process, without the built-ins. */
export async function render(args: string[]): Promise<{ status: number; out: string; err: string }> {
  const printed = { out: '', err: '' };
  const status = await runCli(['render', ...args], {
    stdin: () => Readable.from([]),
    stdout: (data) => (printed.out += data),
    stderr: (text) => (printed.err += text),
    env: {},
    builtins: new Map(),
    appFolder: '',
  });
  return { status, ...printed };
}

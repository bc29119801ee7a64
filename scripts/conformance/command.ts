import { Readable } from 'node:stream';
import { runCli } from '../../src/cli/program.ts';

interface Printed {
  status: number;
  out: string;
  err: string;
}

export function render(args: string[]): Promise<Printed> {
  return runCommand(['render', ...args]);
}

/** Runs one command line in this process, without the built-ins. */
export async function runCommand(args: string[], input = ''): Promise<Printed> {
  const printed = { out: '', err: '' };
  const status = await runCli(args, {
    stdin: () => Readable.from([Buffer.from(input)]),
    stdout: (data) => (printed.out += data),
    stderr: (text) => (printed.err += text),
    env: {},
    builtins: new Map(),
    appFolder: '',
  });
  return { status, ...printed };
}

import { fstatSync, writeFileSync } from 'node:fs';
import { WriteStream } from 'node:tty';
import { BUILTINS } from '../sources/builtins.ts';
import { GUIDE_TEXTS } from '../sources/guide-texts.ts';
import { runCli } from './program.ts';
import { EXIT, printable } from './runtime.ts';

function failToWrite(error: NodeJS.ErrnoException): void {
  // A reader such as `head` may stop listening. That is its choice, and no failure.
  if (error.code === 'EPIPE') return;
  process.stderr.write(`addonsmith: the output cannot be written: ${error.message}\n`);
  process.exit(EXIT.usage);
}

/** Node's stream takes a short write to a file for success, so a disk that fills would cut the output unnoticed. */
function writeToFile(data: string | Uint8Array): void {
  try {
    writeFileSync(process.stdout.fd, data);
  } catch (error) {
    failToWrite(error as NodeJS.ErrnoException);
  }
}

function showProgress(text: string): void {
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
  process.stderr.write(printable(text).slice(0, (process.stderr.columns || 80) - 1));
}

/** Runs this process's command line, and gives the exit status. `appFolder` holds the built app. */
export function main(appFolder: string): Promise<number> {
  process.stdout.on('error', failToWrite);
  process.stderr.on('error', () => {});
  return runCli(process.argv.slice(2), {
    stdin: () => process.stdin,
    stdout: fstatSync(process.stdout.fd).isFile() ? writeToFile : (data) => process.stdout.write(data),
    stderr: (text) => process.stderr.write(text),
    progress: process.stderr.isTTY && process.env.TERM !== 'dumb' ? showProgress : undefined,
    hasColors: (process.stdout.isTTY || 'FORCE_COLOR' in process.env) && WriteStream.prototype.hasColors(),
    env: process.env,
    builtins: BUILTINS,
    guides: GUIDE_TEXTS,
    appFolder,
  });
}

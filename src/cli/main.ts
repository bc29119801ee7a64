#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { BUILTINS } from '../sources/builtins.ts';
import { runCli } from './program.ts';

// A reader such as `head` may stop listening. That is its choice, and no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  process.stderr.write(`addonsmith: the output cannot be written: ${error.message}\n`);
  process.exit(2);
});
process.stderr.on('error', () => {});

// Setting the status, and never calling `exit`, lets a long output drain first.
process.exitCode = await runCli(process.argv.slice(2), {
  stdin: () => process.stdin,
  stdout: (data) => process.stdout.write(data),
  stderr: (text) => process.stderr.write(text),
  builtins: BUILTINS,
  appFolder: fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url)),
});

#!/usr/bin/env node
/** The installed command. It is built as CommonJS, which Node starts sooner than a module, and runs the built `main.ts`. */
import { join } from 'node:path';
import { loadScript } from './code-cache.ts';

// Each of these uses another part of the code, so each has its own cache.
const CACHED_COMMANDS = ['list', 'render', 'check', 'diff', 'bundle', 'export', 'link', 'import'];

const command = CACHED_COMMANDS.find((name) => name === process.argv[2]) ?? 'other';
const cacheFile = process.env.NODE_DISABLE_COMPILE_CACHE ? undefined : join(__dirname, `${command}.cache`);
const script = loadScript<typeof import('./main.ts')>(join(__dirname, 'main.js'), require, cacheFile);

script.exports.main(join(__dirname, '../app')).then((status) => {
  // Setting the status, and never calling `exit`, lets a long output drain first.
  process.exitCode = status;
  script.saveCache();
});

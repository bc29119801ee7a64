import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { loadScript } from './code-cache.ts';

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'addonsmith-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

/** Runs a script that gives a word, as one run of the command would. */
function run(word: string, cacheName = 'main.cache'): { word: string; wasCached: boolean } {
  const file = join(folder, 'main.js');
  writeFileSync(file, `exports.say = () => require('node:path').basename('/${word}');`);
  const script = loadScript<{ say(): string }>(file, createRequire(import.meta.url), join(folder, cacheName));
  const said = script.exports.say();
  script.saveCache();
  return { word: said, wasCached: script.wasCached };
}

test('the second run takes the code of the first, and no other file is left', () => {
  expect([run('één'), run('één')]).toEqual([
    { word: 'één', wasCached: false },
    { word: 'één', wasCached: true },
  ]);
  expect(readdirSync(folder).sort()).toEqual(['main.cache', 'main.js']);
});

test('a changed script of the same length does not get the old code', () => {
  run('old');
  expect(run('new')).toEqual({ word: 'new', wasCached: false });
});

test.each<[string, (bytes: Buffer) => Uint8Array]>([
  ['empty', () => new Uint8Array()],
  ['cut off', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['damaged', (bytes) => bytes.map((byte, index) => (index === bytes.length >> 1 ? ~byte : byte))],
])('a cache that is %s is replaced', (_name, spoil) => {
  run('word');
  const cache = join(folder, 'main.cache');
  writeFileSync(cache, spoil(readFileSync(cache)));
  expect([run('word'), run('word').wasCached]).toEqual([{ word: 'word', wasCached: false }, true]);
});

test('a cache that cannot be written is done without', () => {
  expect(run('word', 'absent/main.cache')).toEqual({ word: 'word', wasCached: false });
});

import { equal } from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { runCli } from '../../../src/cli/program.ts';
import { unpackArchive } from '../../../src/data/archive.ts';
import { decodeText } from '../../../src/data/text.ts';
import { readManifests } from '../../../src/kube/manifest.ts';
import { makesServerDial } from './cases.ts';

export function refuseWebhooks(text: string): void {
  const found = /Webhook|APIService/.test(text) && readManifests(text).manifests.find(makesServerDial);
  if (found) throw new Error(`${found.kind}/${found.name} must not be stored in the throwaway server`);
}

/** Runs `addonsmith bundle` with these arguments, and unpacks the zip into a new folder. */
export async function unpackBundle(args: string[], folder: string): Promise<string> {
  let told = '';
  const status = await runCli(['bundle', ...args, '--offline', '-o', `${folder}.zip`], {
    stdin: () => Readable.from([]),
    stdout: () => {},
    stderr: (text) => (told += text),
    builtins: new Map(),
    appFolder: '',
    env: {},
  });
  equal(status, 0, told);
  for (const [path, bytes] of unpackArchive(readFileSync(`${folder}.zip`))) {
    if (/^(manifests|hooks)\//.test(path)) refuseWebhooks(decodeText(bytes));
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

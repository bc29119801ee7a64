/** `kubectl` against the throwaway server, for many objects at a time. */
import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { JsonObject } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';

/** Without these flags kubectl parses the OpenAPI document again for each object. It then patches by its Go types, as Helm does. */
export const APPLY = ['apply', '--validate=false', '--openapi-patch=false'];

export function kubectl(args: string[], input?: string): SpawnSyncReturns<string> {
  if (!process.env.ADDONSMITH_APISERVER) throw new Error('no throwaway API server was started');
  return spawnSync('kubectl', args, { input, encoding: 'utf8', maxBuffer: 2 ** 30 });
}

/** False for an object that would make the server call out to an address, such as a webhook configuration. */
export function isSafeToStore(object: JsonObject): boolean {
  const converts = getAt(object, ['spec', 'conversion', 'strategy']) === 'Webhook';
  return !converts && !/^(APIService|(Mutating|Validating)WebhookConfiguration)$/.test(String(object.kind));
}

export function asStream(items: readonly JsonObject[]): string {
  return items.map((item) => JSON.stringify(item)).join('\n');
}

/** Runs a command on the objects, and gives what it prints for each. Throws unless it succeeds for all. */
export function forEach(args: string[], objects: readonly JsonObject[]): JsonObject[] {
  if (!objects.length) return [];
  const { status, stdout, stderr } = kubectl(
    [...args, '-f', '-', '-o', 'json', '--show-managed-fields'],
    asStream(objects),
  );
  if (status !== 0) throw new Error(`kubectl ${args.join(' ')}: ${stderr.slice(0, 2000)}`);
  const printed = JSON.parse(stdout);
  return printed.items ?? [printed];
}

/** For each object, what `kubectl apply` would store, or else the message with which it fails. Nothing is stored. */
export function tryToApply(objects: readonly JsonObject[]): (JsonObject | string)[] {
  const folder = mkdtempSync(join(tmpdir(), 'addonsmith-'));
  try {
    // kubectl names the file in an error only if there are several errors, so we add two files that always fail.
    const texts = [...objects.map((object) => JSON.stringify(object)), '{}', '{}'];
    for (const [index, text] of texts.entries()) writeFileSync(join(folder, `object-${index}.json`), text);
    const dryRun = [...APPLY, '--dry-run=server'];
    const errors = new Map<number, string>();
    for (const [line, index] of kubectl([...dryRun, '-f', folder]).stderr.matchAll(/object-(\d+)\.json.*/g)) {
      errors.set(Number(index), line);
    }
    const results = forEach(
      dryRun,
      objects.filter((_, index) => !errors.has(index)),
    ).reverse();
    return objects.map((_, index) => errors.get(index) ?? (results.pop() as JsonObject));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

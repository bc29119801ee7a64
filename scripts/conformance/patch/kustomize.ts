import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { JsonObject } from '../../../src/data/json.ts';
import type { PatchCase } from '../../../src/kube/edit/fixtures/cases.ts';
import { readManifests } from '../../../src/kube/manifest.ts';

/**
 * What `kubectl kustomize` makes of the cases, or its error. Each case is a kustomization of its own within one build,
 * since most of a build's time goes into reading the API's schema. No two cases may have the same object.
 */
export function buildWithKustomize(cases: readonly PatchCase[]): JsonObject[] | string {
  const root = mkdtempSync(join(tmpdir(), 'addonsmith-patch-'));
  try {
    for (const [index, { manifests, patches = [], images = [] }] of cases.entries()) {
      mkdirSync(join(root, `case-${index}`));
      const entries = patches.map(({ text, ...rest }, at) => {
        writeFileSync(join(root, `case-${index}`, `patch-${at}.yaml`), text);
        return { path: `patch-${at}.yaml`, ...rest };
      });
      writeFileSync(join(root, `case-${index}`, 'all.yaml'), manifests);
      writeFileSync(
        join(root, `case-${index}`, 'kustomization.yaml'),
        JSON.stringify({ resources: ['all.yaml'], patches: entries, images }),
      );
    }
    writeFileSync(
      join(root, 'kustomization.yaml'),
      JSON.stringify({ resources: cases.map((_, index) => `case-${index}`) }),
    );
    const { status, stdout, stderr } = spawnSync('kubectl', ['kustomize', root], {
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    return status === 0 ? readManifests(stdout).manifests.map(({ object }) => object) : stderr.trim().slice(-400);
  } finally {
    rmSync(root, { recursive: true });
  }
}

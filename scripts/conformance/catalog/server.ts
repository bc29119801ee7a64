import { spawnSync } from 'node:child_process';
import type { JsonObject } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';
import { withValue } from '../../../src/data/update.ts';
import type { Manifest } from '../../../src/kube/manifest.ts';

const APPLY = ['apply', '--server-side', '--force-conflicts', '--validate=strict'];

/** Upstream CRDs draw warnings, such as for formats that the server does not know, so only a refusal throws. */
function send(args: string[], objects: readonly JsonObject[]): void {
  if (!objects.length) return;
  const input = objects.map((object) => JSON.stringify(object)).join('\n');
  const { status, stderr } = spawnSync('kubectl', [...args, '-f', '-'], { input, encoding: 'utf8', maxBuffer: 1e8 });
  if (status !== 0) throw new Error(stderr.replace(/^Warning:.*\n/gm, '').trim());
}

/**
 * Stores the namespaces that the objects need, and the CRDs among them whose kinds are in use, so that custom objects
 * are judged by their real schemas. Returns a function that removes those CRDs again.
 */
export function prepareServer(manifests: readonly Manifest[]): () => void {
  const namespaces = new Set(manifests.flatMap(({ namespace }) => namespace ?? []));
  send(
    APPLY,
    [...namespaces].map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })),
  );
  const used = new Set(manifests.map(({ apiVersion, kind }) => `${kind}.${apiVersion.split('/')[0]}`));
  const byKind = new Map(
    manifests
      .filter(({ kind }) => kind === 'CustomResourceDefinition')
      .map(({ object }) => [`${getAt(object, ['spec', 'names', 'kind'])}.${getAt(object, ['spec', 'group'])}`, object]),
  );
  // The server would call a conversion webhook, and nothing here answers one.
  const crds = [...byKind]
    .filter(([kind]) => used.has(kind))
    .map(([, crd]) => withValue(crd, ['spec', 'conversion'], { strategy: 'None' }) as JsonObject);
  send(APPLY, crds);
  send(['wait', '--for=condition=Established'], crds);
  return () => send(['delete'], crds);
}

/**
 * Remembers the objects that passed, because the presets of a chart share most objects, including all the large CRDs.
 */
const accepted = new Set<string>();

/** Throws with the server's reasons unless it would accept every object. */
export function dryRun(manifests: readonly Manifest[]): void {
  const unseen = manifests.map(({ object }) => object).filter((object) => !accepted.has(JSON.stringify(object)));
  send([...APPLY, '--dry-run=server'], unseen);
  for (const object of unseen) accepted.add(JSON.stringify(object));
}

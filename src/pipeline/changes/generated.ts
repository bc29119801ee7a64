/** Finds the keys of Secrets that an upgrade would generate anew, by rendering once more from another seed. */

import { sha256 } from '@noble/hashes/sha2.js';
import type { Cluster } from '../../data/cluster.ts';
import { InputError } from '../../data/input-error.ts';
import type { Json, JsonObject } from '../../data/json.ts';
import { listSome } from '../../data/list-some.ts';
import { getAt } from '../../data/path.ts';
import type { ChangeFinding } from '../../kube/change/change.ts';
import { findingOn, type Pair, titleOf } from '../../kube/change/pair.ts';
import { secretRegenerated } from '../../kube/change/rules.ts';
import { store } from '../../kube/change/store.ts';
import { type Manifest, readManifests } from '../../kube/manifest.ts';
import { TemplateError } from '../../template/errors.ts';
import type { RenderedRun } from '../run.ts';
import { sideOf } from './side.ts';

function secretsFromOtherSeed({ loaded, input }: RenderedRun, cluster: Cluster): Manifest[] {
  try {
    const { parts } = loaded.addon.render({ ...input, seed: sha256(input.seed), cluster });
    return parts.filter(({ text }) => text.includes('Secret')).flatMap(({ text }) => readManifests(text).manifests);
  } catch (error) {
    // Some charts refuse an upgrade that would lose a password, so there is nothing to warn of.
    if (error instanceof TemplateError || error instanceof InputError) return [];
    throw error;
  }
}

/** `secrets` exist on both sides, and `cluster` holds the old ones for the chart to look up. */
export function regeneratedSecrets(run: RenderedRun, secrets: readonly Pair[], cluster: Cluster): ChangeFinding[] {
  const others = secretsFromOtherSeed(run, cluster).filter(({ kind }) => kind === 'Secret');
  const dataOf = (manifest: Manifest | undefined): Json | undefined =>
    manifest && store(manifest.object, { minor: run.target.minor, schema: undefined }).data;
  return secrets.flatMap(({ before, after, change }) => {
    const other = others.find(({ name }) => name === change.name);
    const patching = after && sideOf(run).sections.get(after.manifest)?.parsed.patching;
    const unpatched = patching?.unpatched.manifests.find(({ kind, name }) => kind === 'Secret' && name === change.name);
    const [old, now, next, rendered] = [before?.manifest, after?.manifest, other, unpatched ?? after?.manifest].map(
      dataOf,
    );
    // A key that the second render prints otherwise comes from the seed or from the cluster, unless a patch sets it.
    const generated = Object.keys((next ?? {}) as JsonObject).filter(
      (key) =>
        getAt(old, [key]) !== undefined &&
        getAt(now, [key]) === getAt(rendered, [key]) &&
        getAt(next, [key]) !== getAt(now, [key]),
    );
    const isKeptIn = (data: Json | undefined, key: string): boolean => getAt(data, [key]) === getAt(old, [key]);
    const anew = generated.filter((key) => !isKeptIn(next, key));
    const lookedUp = generated.filter((key) => isKeptIn(next, key));
    const say = (keys: string[], rest: string, fix?: string): ChangeFinding[] =>
      keys.length
        ? [
            findingOn(
              change,
              secretRegenerated,
              `${titleOf(change)} gets a newly generated ${listSome(keys)} ${rest}.`,
              fix,
            ),
          ]
        : [];
    return [
      ...say(anew, 'at each helm upgrade, which locks out whatever has the old one'),
      ...say(
        lookedUp,
        'if these manifests are applied as they are',
        'helm upgrade looks up the old one and keeps it. So does a comparison with a dump of the cluster.',
      ),
    ];
  });
}

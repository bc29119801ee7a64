import { sha256 } from '@noble/hashes/sha2.js';
import type { Cluster } from '../data/cluster.ts';
import { encodeText } from '../data/text.ts';
import type { Addon, RenderInput } from '../formats/addon.ts';
import type { Installation } from '../project/resolve.ts';
import { extraApiVersions } from './shared-apis.ts';
import { parseTarget } from './target.ts';

/**
 * What the addon's format gets for an installation. Each installation draws from a seed of its own, so that neither two
 * copies of a chart nor two environments share their generated keys.
 */
export function renderInput(installation: Installation): RenderInput {
  const { key, environment, kubeVersion, layers, settings, seed } = installation;
  return {
    layers,
    settings: { ...settings, apiVersions: extraApiVersions(installation) },
    kubeVersion: parseTarget(kubeVersion).full,
    seed: sha256(encodeText(JSON.stringify([seed, environment ?? '', key]))),
  };
}

/** The input for a cluster of which there is a dump. A chart then finds the APIs that the dump shows in use. */
export function inCluster(
  input: RenderInput,
  { defaultNamespace = '' }: Addon,
  cluster: Cluster | undefined,
): RenderInput {
  if (!cluster) return input;
  const { settings, kubeVersion } = input;
  const release = { name: settings.release ?? '', namespace: settings.namespace || defaultNamespace };
  const served = cluster.apiVersionsFor(release, parseTarget(kubeVersion).minor);
  return { ...input, cluster, settings: { ...settings, apiVersions: [...(settings.apiVersions ?? []), ...served] } };
}

import type { JsonObject } from '../../data/json.ts';
import { getAt } from '../../data/path.ts';
import { pathBefore } from '../../kube/edit/align.ts';
import { credentialsInObject } from '../../project/secrets/in-patches.ts';
import type { Patching, Section } from '../sections.ts';

const FOUND = new WeakMap<Patching, string[]>();

/**
 * The credentials that patches wrote into a section's objects. The patched objects are searched, because a patch alone
 * does not tell what a path such as `/env/3/value` is.
 */
export function patchedCredentials({ parsed: { patching } }: Section): string[] {
  if (!patching) return [];
  const found =
    FOUND.get(patching) ??
    patching.unpatched.manifests.flatMap((manifest, index) => {
      const revisions = patching.revisions[index] ?? [];
      return revisions.flatMap(({ step, object }, at) =>
        step.key === 'patches' && object ? newCredentials(revisions[at - 1]?.object ?? manifest.object, object) : [],
      );
    });
  FOUND.set(patching, found);
  return found;
}

function newCredentials(before: JsonObject, after: JsonObject): string[] {
  // The keys of a schema describe values, and hold none.
  if (after.kind === 'CustomResourceDefinition') return [];
  return credentialsInObject(after).flatMap(({ path, texts }) => {
    const earlier = pathBefore(before, after, path);
    return earlier && getAt(before, earlier) === getAt(after, path) ? [] : texts;
  });
}

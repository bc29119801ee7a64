import { InputError } from '../data/input-error.ts';
import type { Manifest } from '../kube/manifest.ts';
import type { RenderedRun } from '../pipeline/run.ts';
import { sharedApisUsed } from '../pipeline/shared-apis.ts';
import type { AddonObjects } from './addon-order.ts';

/** Every object that an addon prints, hooks included. Throws an `InputError` where it prints what cannot be read. */
export function objectsOf(run: RenderedRun): AddonObjects {
  const { installation, loaded, sections, rendering } = run;
  const { key } = installation;
  const manifests = sections.flatMap(({ part, parsed, offset }): readonly Manifest[] => {
    if (parsed.unreadable && part.use === 'manifest') {
      const line = offset + (parsed.unreadable.outputLine ?? 1);
      throw new InputError(`line ${line} of the manifests of ${key} would be lost: ${parsed.unreadable.message}`);
    }
    return parsed.manifests;
  });
  const looksFor = [...new Set(sharedApisUsed(run).map(({ addon }) => addon))];
  return { key, namespace: rendering.namespace, isRelease: loaded.addon.isChart, manifests, looksFor };
}

import { shellQuote } from '../../data/shell.ts';
import { Cursor } from '../cursor.ts';
import { objectId } from '../identity.ts';
import { containersOf, podTemplateOf } from '../pod-spec.ts';
import { findReferences, type Reference } from '../relations/references.ts';
import type { ChangeFinding } from './change.ts';
import { findingOn, type Pair, titleOf } from './pair.ts';
import { configNotPickedUp } from './rules.ts';

/** Annotations that ask a controller to restart a workload when its configuration changes. */
const RELOADER = /reloader\.stakater\.com\/|^wave\.pusher\.com\//;

function changedKeys({ outcome, change }: Pair): string[] {
  if (change.action !== 'update' || (change.kind !== 'ConfigMap' && change.kind !== 'Secret')) return [];
  return (outcome?.edits ?? []).flatMap(({ steps: [field, key] }) =>
    field === 'data' || field === 'binaryData' ? [String(key)] : [],
  );
}

/** How a pod reads one of the keys: `fixed` when it starts, or from `files` that the kubelet keeps up to date. */
function readingOf({ verb, at }: Reference, keys: string[], spec: Cursor): 'fixed' | 'files' | undefined {
  const named = [...at.parent.all('key'), ...at.parent.all('items.*.key')];
  if (named.length && !named.some(({ text }) => keys.includes(text))) return undefined;
  if (verb !== 'mounts') return /^env/.test(String(at.path[spec.path.length + 2])) ? 'fixed' : undefined;
  const volume = spec.at('volumes').items[Number(at.path[spec.path.length + 1])]?.at('name').text;
  const mounts = containersOf(spec)
    .flatMap((container) => container.all('volumeMounts.*'))
    .filter((mount) => mount.at('name').text === volume);
  const reads = mounts.filter(
    (mount) => !mount.at('subPath').filled || named.length > 0 || keys.includes(mount.at('subPath').text),
  );
  if (!reads.length) return undefined;
  return reads.some((mount) => mount.at('subPath').filled) ? 'fixed' : 'files';
}

/** A finding for each workload that reads a changed ConfigMap or Secret, and does not restart. */
export function staleConfig(pairs: readonly Pair[]): ChangeFinding[] {
  const changed = new Map(pairs.filter((pair) => changedKeys(pair).length).map((pair) => [pair.change.id, pair]));
  if (!changed.size) return [];
  return pairs.flatMap(({ identity, before, after, change }) => {
    if (!before || !after || change.restarts || change.action === 'refused') return [];
    const root = new Cursor(after.manifest.object);
    const pod = /^(Deployment|DaemonSet|StatefulSet)$/.test(identity.type) ? podTemplateOf(root) : undefined;
    if (!pod || root.all('metadata.annotations.*').some(({ name }) => RELOADER.test(name))) return [];
    const readings = new Map<Pair, 'fixed' | 'files'>();
    for (const reference of findReferences(identity.type, root, pod)) {
      const config = changed.get(objectId({ ...identity, type: reference.type, name: reference.at.text }));
      const reading = config && readingOf(reference, changedKeys(config), pod.at('spec'));
      if (reading && readings.get(config) !== 'fixed') readings.set(config, reading);
    }
    return [...readings].map(([config, reading]): ChangeFinding => {
      const effect =
        reading === 'fixed'
          ? 'reads it only at its start, so its pods keep the old content'
          : 'sees the new files only if its program reloads them';
      const message = `${titleOf(config.change)} changes, but ${titleOf(change)} does not restart and ${effect}.`;
      const fix = `After the apply, run kubectl rollout restart ${shellQuote(`${change.kind.toLowerCase()}/${change.name}`)} -n ${shellQuote(change.namespace)}.`;
      return {
        ...findingOn(config.change, configNotPickedUp, message, fix),
        line: config.change.differences.at(-1)?.line,
      };
    });
  });
}

import type { Files } from '../../data/files.ts';
import type { Engine, Omission } from '../../engine/protocol.ts';
import type { Slot } from '../../pipeline/evaluator.ts';
import type { Library } from '../../sources/library.ts';
import { type Redacted, redact } from '../secrets/redact.ts';
import { redactedDocument } from './document.ts';
import { encodeLink } from './link.ts';

export function makeLink(kubeVersion: string, slots: readonly Slot[], library: Library): ReturnType<Engine['link']> {
  const addons = slots.map((slot) => redact(slot));
  const shareableFiles = ({ entry: { source }, omitted }: Redacted): Files | undefined =>
    source.kind === 'files' && !omitted.some(({ kind }) => kind === 'files') ? library.filesOf(source) : undefined;
  const { fragment, carried } = encodeLink(
    redactedDocument(kubeVersion, addons),
    addons.flatMap((addon) => shareableFiles(addon) ?? []),
  );
  const omitted = addons.flatMap((addon): Omission[] => {
    const others = addon.omitted.filter(({ kind }) => kind !== 'files');
    const isWhole = addon.entry.source.kind === 'builtin' || carried.some((files) => files === shareableFiles(addon));
    return isWhole ? others : [...others, { key: addon.entry.key, kind: 'files' }];
  });
  return { fragment, omitted };
}

export function makeStored(
  kubeVersion: string,
  slots: readonly Slot[],
  lastParsed: Record<string, string>,
): ReturnType<Engine['store']> {
  const earlier = new Map(Object.entries(lastParsed));
  const addons = slots.map((slot) => redact(slot, earlier.get(slot.entry.key)));
  return {
    text: JSON.stringify(redactedDocument(kubeVersion, addons)),
    omitted: addons.flatMap(({ omitted }) => omitted),
  };
}

import { isInCrds, type Member } from '../../kube/change/pair.ts';
import type { Manifest } from '../../kube/manifest.ts';
import type { RenderedRun } from '../run.ts';
import type { Section } from '../sections.ts';

/** The objects that one run sends to the cluster, and where it prints them. */
export interface Side {
  members: Member[];
  sections: ReadonlyMap<Manifest, Section>;
}

const SIDES = new WeakMap<RenderedRun, Side>();

export function sideOf(run: RenderedRun | undefined): Side {
  const known = run && SIDES.get(run);
  if (known) return known;
  const applied = (run?.sections ?? []).filter(({ part }) => part.use === 'manifest');
  const sections = new Map(
    applied.flatMap((section) => section.parsed.manifests.map((manifest) => [manifest, section] as const)),
  );
  const side = {
    sections,
    members: [...sections].map(([manifest, { part }]) => ({ manifest, isCrdFile: isInCrds(part.file) })),
  };
  if (run) SIDES.set(run, side);
  return side;
}

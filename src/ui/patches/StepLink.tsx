import type { ReactElement } from 'react';
import type { PatchPlace } from '../../data/finding.ts';
import { goToPatch } from '../state/navigation.ts';
import { useStore } from '../state/store.ts';
import { stepLabel } from './actions.ts';

/** Leads to a line of a patch, to an entry of the images, or to the mirror. */
export function StepLink({ place }: { place: PatchPlace }): ReactElement {
  return (
    <button type="button" className="link" onClick={() => goToPatch(place)}>
      {useStore((state) => stepLabel(state, place))}
    </button>
  );
}

import { create } from 'zustand';
import type { Wait } from '../../fields/infer/waits.ts';
import type { Inference } from '../../pipeline/inference.ts';
import { local } from '../persistence/web-storage.ts';

const DENSITY_KEY = 'addonsmith-density';

/** What only the form shows. It is apart from the page's store, so that a keystroke runs none of its selectors. */
interface FormState {
  /** This and `waits` are for the addon on screen, and undefined until the background worker has answered. */
  inference: Inference | undefined;
  /** By `formatPath`. */
  waits: ReadonlyMap<string, Wait[]> | undefined;
  compact: boolean;
}

export const useFormStore = create<FormState>(() => ({
  inference: undefined,
  waits: undefined,
  compact: local.read(DENSITY_KEY) === 'compact',
}));

export function setCompact(compact: boolean): void {
  local.write(DENSITY_KEY, compact ? 'compact' : undefined);
  useFormStore.setState({ compact });
}

import { create } from 'zustand';
import { currentKey, currentOutput } from '../state/selectors.ts';
import { getState, type State, useStore } from '../state/store.ts';

export const OUTLINE_ID = 'object-outline';
export const OUTLINE_BUTTON_ID = 'object-outline-button';
/** An addon with more objects than this shows its outline unasked, and starts with most groups folded. */
const MANY_OBJECTS = 24;

/** What only the outline shows. It is apart from the page's store, so that a keystroke runs none of its selectors. */
interface OutlineState {
  /** Whether the pane has room for the outline beside the text. Otherwise it opens over the text. */
  docks: boolean;
  /** By addon key: whether the user has opened or closed the outline beside the text. */
  docked: ReadonlyMap<string, boolean>;
  floating: boolean;
  /** Set when the user opens the outline, and cleared once its search has the focus. */
  wantsFocus: boolean;
  /** By addon key and node id: the groups that the user has folded or unfolded. */
  groups: ReadonlyMap<string, boolean>;
  /** Indexes of the objects in which the focused field has lines. */
  traced: readonly number[];
}

export const useOutlineStore = create<OutlineState>(() => ({
  docks: false,
  docked: new Map(),
  floating: false,
  wantsFocus: false,
  groups: new Map(),
  traced: [],
}));

/**
 * Until the objects are parsed, the number of pieces stands in, so that the outline does not open late and shift the
 * text.
 */
export function hasManyObjects(state: State): boolean {
  const output = currentOutput(state);
  return output !== undefined && (output.objects.length || output.pieces.length) > MANY_OBJECTS;
}

export function useOutlineOpen(): boolean {
  const [key, many] = [useStore(currentKey), useStore(hasManyObjects)];
  return useOutlineStore(({ docks, docked, floating }) => (docks ? (docked.get(key) ?? many) : floating));
}

export function setOutlineOpen(open: boolean): void {
  useOutlineStore.setState(({ docks, docked }) => ({
    wantsFocus: open,
    ...(docks ? { docked: new Map(docked).set(currentKey(getState()), open) } : { floating: open }),
  }));
}

export function setGroupOpen(id: string, open: boolean): void {
  useOutlineStore.setState(({ groups }) => ({ groups: new Map(groups).set(id, open) }));
}

export function setTracedObjects(traced: readonly number[]): void {
  if (traced.join() !== useOutlineStore.getState().traced.join()) useOutlineStore.setState({ traced });
}

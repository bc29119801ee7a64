import { useRef } from 'react';
import { type State, useStore } from './store.ts';

/** Selects plain data that is built anew each time, and renders again only when its content differs. */
export function useDerived<T>(select: (state: State) => T): T {
  const last = useRef<{ json: string; value: T }>(undefined);
  return useStore((state) => {
    const value = select(state);
    const json = JSON.stringify(value);
    if (last.current?.json !== json) last.current = { json, value };
    return last.current.value;
  });
}

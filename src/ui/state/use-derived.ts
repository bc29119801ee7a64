import { useRef } from 'react';
import { type State, useStore } from './store.ts';

/**
 * Selects plain data that is built anew each time, and renders again only when its content differs.
 * With `inputsOf`, it is not even built while the inputs stay the same.
 */
export function useDerived<T>(select: (state: State) => T, inputsOf = (state: State): unknown[] => [state]): T {
  const last = useRef<{ inputs: unknown[]; json: string; value: T }>(undefined);
  return useStore((state) => {
    const inputs = inputsOf(state);
    if (last.current?.inputs.every((input, index) => input === inputs[index])) return last.current.value;
    const value = select(state);
    const json = JSON.stringify(value);
    last.current = { inputs, json, value: last.current && last.current.json === json ? last.current.value : value };
    return last.current.value;
  });
}

import type { ReactElement } from 'react';
import { goToLine } from '../state/navigation.ts';
import { currentObject, currentOutput } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';

export function ObjectPicker(): ReactElement | null {
  const names = useDerived(
    (state) =>
      currentOutput(state)?.objects.map(
        ({ kind, name, applied }) => `${kind}/${name}${applied ? '' : ' (not applied)'}`,
      ) ?? [],
    (state) => [currentOutput(state)],
  );
  const index = useStore((state) => {
    const object = currentObject(state);
    return object && currentOutput(state)?.objects.indexOf(object);
  });
  if (!names.length) return null;
  return (
    <select
      className="quiet"
      aria-label="Go to object"
      value={index}
      onChange={({ target }) => {
        const object = currentOutput(useStore.getState())?.objects[Number(target.value)];
        if (object) goToLine(object.line, { focus: false });
      }}
    >
      {names.map((name, position) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two objects may share a name, and options hold no state
        <option key={position} value={position}>
          {name}
        </option>
      ))}
    </select>
  );
}

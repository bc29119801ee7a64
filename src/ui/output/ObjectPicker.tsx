import type { ReactElement } from 'react';
import { goToLine } from '../state/navigation.ts';
import { currentObject, currentOutput } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';

/** The list holds the page of the present object, and the one on either side. */
const PAGE = 500;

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
  const first = Math.max(0, Math.floor((index ?? 0) / PAGE) - 1) * PAGE;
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
      {names.slice(first, first + 3 * PAGE).map((name, position) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two objects may share a name, and options hold no state
        <option key={position} value={first + position}>
          {name}
        </option>
      ))}
    </select>
  );
}

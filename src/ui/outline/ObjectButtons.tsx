import { Focus, ListTree } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../components/IconButton.tsx';
import { plural } from '../components/plural.ts';
import { showAlone } from '../state/navigation.ts';
import { currentObject, currentOutput, soleMark } from '../state/selectors.ts';
import { getState, useStore } from '../state/store.ts';
import { OUTLINE_BUTTON_ID, setOutlineOpen, useOutlineOpen } from './outline-store.ts';

/** Names the object that the preview is at, opens the outline, and switches to that object alone. */
export function ObjectButtons(): ReactElement | null {
  const count = useStore((state) => currentOutput(state)?.objects.length ?? 0);
  const title = useStore((state) => {
    const object = currentObject(state) ?? soleMark(state)?.object;
    return object && `${object.kind}/${object.name}`;
  });
  const isAlone = useStore((state) => soleMark(state) !== undefined);
  const open = useOutlineOpen();
  if (!count) return null;
  const nameAt = (title?.indexOf('/') ?? 0) + 1;
  return (
    <div className="object-buttons">
      <button
        type="button"
        id={OUTLINE_BUTTON_ID}
        className="current-object"
        aria-expanded={open}
        title={`${title}\n${open ? 'Hide' : 'Show'} the outline of ${plural(count, 'object')}`}
        onClick={() => setOutlineOpen(!open)}
      >
        <ListTree aria-hidden />
        <span className="visually-hidden">Outline, at </span>
        <span className="current-title">
          <span>{title?.slice(0, nameAt)}</span>
          <span className="current-name">
            <bdi>{title?.slice(nameAt)}</bdi>
          </span>
        </span>
      </button>
      {(count > 1 || isAlone) && (
        <IconButton
          icon={Focus}
          label="One object at a time"
          aria-pressed={isAlone}
          onClick={() => showAlone(isAlone ? undefined : currentObject(getState()))}
        />
      )}
    </div>
  );
}

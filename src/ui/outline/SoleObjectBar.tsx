import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import type { OutputObject } from '../../pipeline/result.ts';
import { IconButton } from '../components/IconButton.tsx';
import { plural } from '../components/plural.ts';
import { showAlone } from '../state/navigation.ts';
import { buildTree, outlineOrder } from './tree.ts';

interface SoleObjectBarProps {
  objects: readonly OutputObject[];
  object: OutputObject;
}

/** Says that the other objects are hidden, and steps through them in the outline's order. */
export function SoleObjectBar({ objects, object }: SoleObjectBarProps): ReactElement {
  const order = useMemo(() => outlineOrder(buildTree(objects)), [objects]);
  const place = order.indexOf(objects.indexOf(object));
  const step = (by: number): void => showAlone(objects[order.at((place + by) % order.length) ?? 0]);
  return (
    <div className="sole-object">
      <IconButton icon={ChevronLeft} label="Previous object" onClick={() => step(-1)} />
      <IconButton icon={ChevronRight} label="Next object" onClick={() => step(1)} />
      <span>
        {place + 1} of {plural(order.length, 'object')}
      </span>
      <button type="button" className="link" onClick={() => showAlone(undefined)}>
        Show all
      </button>
    </div>
  );
}

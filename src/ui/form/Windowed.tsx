import { type ReactElement, type ReactNode, startTransition, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { Field, Form } from '../../fields/field.ts';
import { childrenOf, leavesOf } from '../../fields/form/tree.ts';
import { useStore } from '../state/store.ts';
import { positionOf } from './field-tree.ts';

/** How many fields are mounted at a time, so that no step blocks typing or scrolling. */
const BATCH = 10;
const PINNED_BATCHES = 2;
/** What a row and a folded section are thought to take until they have been drawn. */
const [ROW_HEIGHT, FOLD_HEIGHT] = [58, 32];

interface WindowedProps {
  form: Form;
  fields: Field[];
  /** Whether the first batch stays mounted even off screen, so that the browser's search and scripts find it. */
  pinned: boolean;
  children: (field: Field) => ReactNode;
}

/** A list of which only the part near the screen is mounted. */
export function Windowed({ form, fields, pinned, children }: WindowedProps): ReactElement {
  // Batches go by position in the unfiltered form, so a field stays mounted and focused while others are filtered.
  const batches = useMemo(() => {
    const byNumber = new Map<number, Field[]>();
    for (const field of fields) {
      const number = Math.floor(positionOf(form, field) / BATCH);
      byNumber.set(number, [...(byNumber.get(number) ?? []), field]);
    }
    return [...byNumber];
  }, [form, fields]);
  return (
    <>
      {batches.map(([number, members], index) => (
        <Batch key={number} fields={members} pinned={pinned && index < PINNED_BATCHES}>
          {children}
        </Batch>
      ))}
    </>
  );
}

function Batch({ fields, pinned, children }: Omit<WindowedProps, 'form'>): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  /** The height to reserve while the batch is off screen. Undefined while it is near the screen. */
  const [away, setAway] = useState<number | undefined>(() =>
    fields.reduce((height, field) => height + (childrenOf(field) ? FOLD_HEIGHT : ROW_HEIGHT), 0),
  );
  // A batch that the user has worked in stays mounted, because it may hold half-typed text.
  const [used, setUsed] = useState(false);
  const sought = useStore(
    ({ destination }) => destination?.kind === 'field' && leavesOf(fields).includes(destination.field),
  );

  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    const { top, bottom } = element.getBoundingClientRect();
    if (top < innerHeight && bottom > 0) setAway(undefined);
    const observer = new IntersectionObserver(
      (entries) => {
        const { isIntersecting, boundingClientRect } = entries.at(-1) as IntersectionObserverEntry;
        // A pane that is hidden has no size.
        if (boundingClientRect.width)
          startTransition(() => setAway(isIntersecting ? undefined : boundingClientRect.height));
      },
      { root: element.closest('.form-scroll'), rootMargin: '100%' },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const mounted = away === undefined || pinned || used || sought;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notices the focus of the controls inside
    <div ref={box} style={mounted ? undefined : { height: away }} onFocus={() => setUsed(true)}>
      {mounted && fields.map(children)}
    </div>
  );
}

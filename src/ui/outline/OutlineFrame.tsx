import { type ReactElement, type ReactNode, useLayoutEffect, useRef } from 'react';
import { ObjectOutline } from './ObjectOutline.tsx';
import { OUTLINE_BUTTON_ID, OUTLINE_ID, setOutlineOpen, useOutlineOpen, useOutlineStore } from './outline-store.ts';
import './outline.css';

/** The width in pixels from which the text stays readable beside the outline. */
const DOCKS_FROM = 660;

/** Puts the outline of the objects beside the manifests or, where there is no room, over them. */
export function OutlineFrame({ addonKey, children }: { addonKey: string; children: ReactNode }): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const docks = useOutlineStore((state) => state.docks);
  const open = useOutlineOpen();

  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    const measure = (): void => useOutlineStore.setState({ docks: element.offsetWidth >= DOCKS_FROM });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (docks || !open) return;
    const ended = new AbortController();
    const closeIfOutside = ({ target }: Event): void => {
      if (target instanceof Element && !target.closest(`#${OUTLINE_ID}, #${OUTLINE_BUTTON_ID}`)) setOutlineOpen(false);
    };
    for (const type of ['pointerdown', 'focusin']) addEventListener(type, closeIfOutside, { signal: ended.signal });
    return () => ended.abort();
  }, [docks, open]);

  return (
    <div ref={frame} className="outline-frame">
      {open && (
        <nav id={OUTLINE_ID} className="object-outline" aria-label="Objects" data-floating={!docks || undefined}>
          <ObjectOutline addonKey={addonKey} />
        </nav>
      )}
      <div className="outline-text">{children}</div>
    </div>
  );
}

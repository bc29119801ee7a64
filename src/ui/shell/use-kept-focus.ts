import { useEffect } from 'react';
import { subscribe } from '../state/store.ts';

/** Where the focus goes, in order of preference: the selected addon, its tab, or the button that adds one. */
const HOMES = ['.addon[aria-current="true"]', '.input [role="tab"][aria-selected="true"]', 'main button'];

/** Adding or removing an addon may unmount the focused control. This then moves the focus to the addon on screen. */
export function useKeptFocus(): void {
  useEffect(
    () =>
      subscribe(({ project }, { project: before }) => {
        if (!project || !before || project.spec.addons === before.spec.addons) return;
        if (Object.keys(project.spec.addons).length === Object.keys(before.spec.addons).length) return;
        // By then the page is drawn anew, and a dialog or a menu has given the focus back if it could.
        requestAnimationFrame(() => setTimeout(focusHome));
      }),
    [],
  );
}

function focusHome(): void {
  if (document.activeElement !== document.body) return;
  HOMES.map((selector) => document.querySelector<HTMLElement>(selector))
    .find(Boolean)
    ?.focus();
}

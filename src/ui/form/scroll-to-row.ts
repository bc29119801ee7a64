const SETTLE_MS = 1000;
const USER_MOVES = ['wheel', 'touchstart', 'pointerdown', 'keydown'];

/** Centres a row, and keeps it there while the fields around it are mounted and take their real heights. */
export function scrollToRow(row: HTMLElement): void {
  const centre = (): void => row.scrollIntoView({ block: 'center' });
  centre();
  const observer = new ResizeObserver(centre);
  for (const section of row.closest('.form-scroll')?.children ?? []) observer.observe(section);

  const settled = new AbortController();
  const stop = (): void => {
    observer.disconnect();
    settled.abort();
  };
  setTimeout(stop, SETTLE_MS);
  for (const type of USER_MOVES) addEventListener(type, stop, { capture: true, passive: true, signal: settled.signal });
}

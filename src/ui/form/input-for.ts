import { formatPath, type Path } from '../../data/path.ts';

/** The input of a field's row that is to blame for a path: its faulty key, its value, or else the nearest there is. */
export function inputFor(row: Element, path: Path): HTMLElement | undefined {
  const name = CSS.escape(formatPath(path));
  const selectors = [
    `[data-key-of="${name}"][aria-invalid]`,
    `[name="${name}"]`,
    '[aria-invalid]',
    'input, select, textarea, .rows > button',
  ];
  return selectors.map((selector) => row.querySelector<HTMLElement>(selector)).find(Boolean) ?? undefined;
}

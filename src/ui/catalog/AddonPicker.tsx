import { type KeyboardEvent, lazy, type ReactElement, useRef, useState } from 'react';
import { Boundary } from '../components/Boundary.tsx';
import { VERBATIM } from '../components/verbatim.ts';

const CatalogList = lazy(() => import('./CatalogList.tsx'));

/** The search field takes keys at once, while the catalogue's code is still loading. */
export function AddonPicker({ onBack }: { onBack: () => void }): ReactElement {
  const [query, setQuery] = useState('');
  const field = useRef<HTMLInputElement>(null);

  function handleKey(event: KeyboardEvent<HTMLElement>): void {
    const { key, target, currentTarget } = event;
    const rows = [...currentTarget.querySelectorAll<HTMLElement>('[data-row]')];
    const at = rows.findIndex((row) => row === target || row.nextElementSibling === target);
    const isInField = target === field.current;
    const beside = { ArrowRight: rows[at]?.nextElementSibling, ArrowLeft: rows[at] }[key];
    if (key === 'ArrowDown') rows[Math.min(at + 1, rows.length - 1)]?.focus();
    else if (key === 'ArrowUp') (rows[at - 1] ?? field.current)?.focus();
    else if (beside instanceof HTMLButtonElement) beside.focus();
    else if (key === 'Enter' && isInField && query.trim()) rows[0]?.click();
    else {
      // Typing goes on in the field, wherever the focus is.
      if (/^(\S|Backspace)$/.test(key) && !event.ctrlKey && !event.metaKey) field.current?.focus();
      return;
    }
    event.preventDefault();
  }

  return (
    <search className="catalog" onKeyDown={handleKey}>
      <input
        {...VERBATIM}
        ref={field}
        data-autofocus
        type="search"
        aria-label="Search the catalogue"
        placeholder="Search by name or purpose, or paste a chart's address"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <Boundary>
        <CatalogList query={query} onBack={onBack} />
      </Boundary>
    </search>
  );
}

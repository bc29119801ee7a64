import { type KeyboardEvent, lazy, type ReactElement, useCallback, useRef, useState } from 'react';
import { Boundary } from '../components/Boundary.tsx';
import { VERBATIM } from '../components/verbatim.ts';

const CatalogList = lazy(() => import('./CatalogList.tsx'));

interface AddonPickerProps {
  initialQuery?: string;
  /** Leads back to this search from a dialog that a row opened. */
  onBack: (query: string) => void;
}

/** The search field takes keys at once, while the catalogue's code is still loading. */
export function AddonPicker({ initialQuery = '', onBack }: AddonPickerProps): ReactElement {
  const [query, setQuery] = useState(initialQuery);
  const field = useRef<HTMLInputElement>(null);
  /** Whether Enter was pressed before there were rows. It then applies to the first row as soon as that is shown. */
  const isEnterPending = useRef(false);
  const applyPendingEnter = useCallback(() => {
    if (!isEnterPending.current) return;
    isEnterPending.current = false;
    field.current?.parentElement?.querySelector<HTMLElement>('[data-row]')?.click();
  }, []);

  function handleKey(event: KeyboardEvent<HTMLElement>): void {
    const { key, target, currentTarget } = event;
    const rows = [...currentTarget.querySelectorAll<HTMLElement>('[data-row]')];
    const at = rows.findIndex((row) => row === target || row.nextElementSibling === target);
    const isInField = target === field.current;
    const beside = { ArrowRight: rows[at]?.nextElementSibling, ArrowLeft: rows[at] }[key];
    if (key === 'ArrowDown') rows[Math.min(at + 1, rows.length - 1)]?.focus();
    else if (key === 'ArrowUp') (rows[at - 1] ?? field.current)?.focus();
    else if (beside instanceof HTMLButtonElement) beside.focus();
    else if (key === 'Enter' && isInField && query.trim()) {
      isEnterPending.current = !rows.length;
      rows[0]?.click();
    } else {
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
        onChange={({ target }) => {
          isEnterPending.current = false;
          setQuery(target.value);
        }}
      />
      <Boundary>
        <CatalogList query={query} onBack={() => onBack(query)} onShown={applyPendingEnter} />
      </Boundary>
    </search>
  );
}

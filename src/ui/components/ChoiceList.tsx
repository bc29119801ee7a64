import { type ReactElement, useState } from 'react';
import { matchesSearch } from './search.ts';
import { VERBATIM } from './verbatim.ts';

interface ChoiceListProps {
  choices: { id: string; title: string; detail: string; tag?: string }[];
  onChoose: (id: string) => void;
}

/** Short lists need no filter. */
const FILTER_FROM = 8;

export function ChoiceList({ choices, onChoose }: ChoiceListProps): ReactElement {
  const [filter, setFilter] = useState('');
  const shown = choices.filter(({ title, detail }) => matchesSearch(`${title} ${detail}`, filter));
  return (
    <>
      {choices.length >= FILTER_FROM && (
        <input
          {...VERBATIM}
          data-autofocus
          type="search"
          aria-label="Filter"
          placeholder={`Filter ${choices.length} choices`}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <ul className="choices">
        {shown.map(({ id, title, detail, tag }) => (
          <li key={id}>
            <button type="button" data-autofocus onClick={() => onChoose(id)}>
              <strong>{title}</strong>
              {tag && <span className="tag">{tag}</span>}
              <span className="help">{detail}</span>
            </button>
          </li>
        ))}
      </ul>
      {!shown.length && <p className="help">Nothing matches.</p>}
    </>
  );
}

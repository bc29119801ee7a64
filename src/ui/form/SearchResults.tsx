import { Fragment, type ReactElement, useMemo, useState } from 'react';
import type { FieldGroup } from '../../fields/field.ts';
import { FieldRow } from './FieldRow.tsx';
import { type FieldLocation, fieldKey } from './field-tree.ts';
import { rankMatches } from './search.ts';

/** How many matches of a search show before the user asks for more. */
const PAGE = 15;

/** The fields that a search found, best first, each under the place where the form has it. */
export function SearchResults({ groups, search }: { groups: FieldGroup[]; search: string }): ReactElement {
  const matches = useMemo(() => rankMatches(groups, search), [groups, search]);
  const [more, setMore] = useState({ search, limit: PAGE });
  const limit = more.search === search ? more.limit : PAGE;
  return (
    <>
      {matches.slice(0, limit).map((match, index) => (
        <Fragment key={fieldKey(match.field)}>
          {placeOf(match) !== placeOf(matches[index - 1]) && <h3 className="match-place">{placeOf(match)}</h3>}
          <FieldRow field={match.field} />
        </Fragment>
      ))}
      {matches.length > limit && (
        <button type="button" className="button show-more" onClick={() => setMore({ search, limit: limit + 2 * PAGE })}>
          Show more of the {matches.length - limit} other matches
        </button>
      )}
    </>
  );
}

function placeOf(match: FieldLocation | undefined): string | undefined {
  return match && [...new Set([match.group.title, ...match.parents.map(({ label }) => label)])].join(' › ');
}

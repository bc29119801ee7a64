import { ChevronDown } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { UrlDialog } from '../open/UrlDialog.tsx';
import { addAddon } from '../state/addons.ts';
import { closeDialog, openDialog } from '../state/dialogs.ts';
import { attempt } from '../state/notices.ts';
import { addChart } from './add-chart.ts';
import { FetchStatus } from './FetchStatus.tsx';
import { GROUPS, OFFERS, type Offer } from './offers.ts';
import { StarterDialog } from './StarterDialog.tsx';
import { search } from './search.ts';
import { useFetching } from './use-fetching.ts';
import { VersionDialog } from './VersionDialog.tsx';

interface CatalogListProps {
  query: string;
  /** Leads back here from a dialog that a row opened. */
  onBack: () => void;
  /** Called once the rows are on screen. */
  onShown: () => void;
}

/** All that can be added, by purpose or, during a search, the best match first. `data-row` marks each row's button. */
export default function CatalogList({ query, onBack, onShown }: CatalogListProps): ReactElement {
  const [purpose, setPurpose] = useState<string>();
  const [chosen, setChosen] = useState<Offer>();
  const [fetching, start] = useFetching();
  useEffect(onShown, [onShown]);
  const typed = query.trim();
  const isAddress = /^\w+:\/\//.test(typed);
  const found = isAddress ? [] : search(OFFERS, typed);
  const sections = typed
    ? [{ title: 'Matches', offers: found }]
    : GROUPS.filter((title) => title === (purpose ?? title)).map((title) => ({
        title,
        offers: OFFERS.filter(({ group }) => group === title),
      }));

  function add(offer: Offer): void {
    if (offer.kind === 'set') {
      openDialog(<StarterDialog set={offer.set} onBack={onBack} />);
    } else if (offer.kind === 'builtin') {
      closeDialog();
      void attempt('The addon could not be added.', () => addAddon({ kind: 'builtin', id: offer.id }));
    } else {
      const request = { source: offer.key };
      setChosen(offer);
      start({ ...request, version: offer.entry.version }, (options) => addChart(request, options));
    }
  }

  return (
    <>
      <fieldset className="catalog-purposes" aria-label="Purpose" disabled={typed !== ''}>
        {[undefined, ...GROUPS].map((title) => (
          <button
            key={title ?? ''}
            type="button"
            aria-pressed={title === (typed ? undefined : purpose)}
            onClick={() => setPurpose(title)}
          >
            {title ?? 'All'}
          </button>
        ))}
      </fieldset>
      <div className="catalog-list" key={`${typed}/${purpose}`} data-searching={typed !== ''}>
        {sections.map(({ title, offers }) => (
          <section key={title} aria-label={title}>
            {!typed && <h3>{title}</h3>}
            <ul>
              {offers.map((offer) => (
                <Row key={offer.key} offer={offer} onAdd={() => add(offer)} onBack={onBack} />
              ))}
            </ul>
          </section>
        ))}
        {!found.length && (
          <button
            type="button"
            className="offer"
            data-row
            onClick={() => openDialog(isAddress ? <UrlDialog initialUrl={typed} isAsked /> : <UrlDialog />)}
          >
            <strong>Open a chart by its address…</strong>
            <span className="help">
              {isAddress ? typed : 'Nothing in the catalogue matches. Any published chart gets a form too.'}
            </span>
          </button>
        )}
      </div>
      <span className="visually-hidden" role="status">
        {typed && `${found.length} found`}
      </span>
      {fetching && fetching.status !== 'cancelled' && (
        <div className="catalog-status">
          {fetching.status === 'failed' && <strong>{chosen?.title} could not be added</strong>}
          <FetchStatus fetching={fetching} />
        </div>
      )}
    </>
  );
}

function Row({ offer, onAdd, onBack }: { offer: Offer; onAdd: () => void; onBack: () => void }): ReactElement {
  const entry = offer.kind === 'chart' ? offer.entry : undefined;
  return (
    <li>
      <button type="button" className="offer" data-row onClick={onAdd}>
        <strong>{offer.title}</strong> {entry && entry.id !== offer.title.toLowerCase() && <code>{entry.id}</code>}
        {offer.tags.map((tag) => (
          <span key={tag} className="tag">
            {tag}
          </span>
        ))}
        {entry?.retired && <span className="tag retired">retired</span>}
        <span className="help">{entry?.retired ?? offer.description}</span>
      </button>
      {entry && (
        <button
          type="button"
          className="chart-version"
          aria-label={`${entry.version}: choose another version of ${entry.title}`}
          onClick={() =>
            openDialog(<VersionDialog name={entry.title} request={{ source: offer.key }} onBack={onBack} />)
          }
        >
          {entry.version} <ChevronDown aria-hidden />
        </button>
      )}
    </li>
  );
}

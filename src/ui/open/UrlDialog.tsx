import { lazy, type ReactElement, useState } from 'react';
import { Boundary } from '../components/Boundary.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { VERBATIM } from '../components/verbatim.ts';

const AddressContents = lazy(() => import('../catalog/AddressContents.tsx'));

interface UrlDialogProps {
  initialUrl?: string;
  /** Whether the user has asked for `initialUrl` already, by typing it elsewhere. */
  isAsked?: boolean;
}

/** Opens a chart by the address of its repository, registry or archive. Nothing is fetched before the user asks. */
export function UrlDialog({ initialUrl = '', isAsked }: UrlDialogProps): ReactElement {
  const [typed, setTyped] = useState(initialUrl);
  const [asked, setAsked] = useState(isAsked ? { address: initialUrl, attempt: 0 } : undefined);
  return (
    <Dialog title="Open a chart by its address">
      <form
        className="inline-form"
        onSubmit={(event) => {
          event.preventDefault();
          const address = /^(\w+:\/\/|catalog:)/.test(typed.trim()) ? typed.trim() : `https://${typed.trim()}`;
          setAsked({ address, attempt: (asked?.attempt ?? 0) + 1 });
        }}
      >
        <input
          {...VERBATIM}
          data-autofocus
          type="text"
          inputMode="url"
          aria-label="Address of a chart repository or archive"
          placeholder="https://charts.example.com, oci://…, or …/chart-1.2.3.tgz"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <button type="submit" className="button primary" disabled={!typed.trim()}>
          Fetch
        </button>
      </form>
      {asked ? (
        <Boundary key={asked.attempt}>
          <AddressContents source={asked.address} />
        </Boundary>
      ) : (
        <p className="help">Only the chart is fetched. None of your values are sent.</p>
      )}
    </Dialog>
  );
}

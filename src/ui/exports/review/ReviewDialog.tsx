import { type ReactElement, useEffect, useState } from 'react';
import { withMark } from '../../../project/secrets/marks.ts';
import { Dialog } from '../../components/Dialog.tsx';
import { plural } from '../../components/plural.ts';
import { VERBATIM } from '../../components/verbatim.ts';
import { closeDialog, openDialog } from '../../state/dialogs.ts';
import { commit } from '../../state/history.ts';
import { messageOf } from '../../state/notices.ts';
import { useStore } from '../../state/store.ts';
import { makeLink, share } from '../share.ts';
import { contentsOf, type Group, type LinkContents, type Row } from './contents.ts';
import './review.css';

/** How many rows are shown for each addon. The others can be found by searching. */
const MAX_ROWS = 200;

export function openReview(): void {
  openDialog(<ReviewDialog />);
}

/** Shows exactly what a link to the project carries, and lets the user mark any value as secret or as not. */
function ReviewDialog(): ReactElement {
  const project = useStore((state) => state.project);
  const [contents, setContents] = useState<LinkContents>();
  const [failure, setFailure] = useState<string>();
  const [query, setQuery] = useState('');
  const [isChanged, setChanged] = useState(false);

  useEffect(() => {
    if (!project) return;
    let isCurrent = true;
    makeLink()
      .then(contentsOf)
      .then(
        (made) => isCurrent && setContents(made),
        (error) => isCurrent && setFailure(messageOf(error)),
      );
    return () => {
      isCurrent = false;
    };
  }, [project]);

  function copy(): void {
    closeDialog();
    void share();
  }

  const rows = contents?.groups.flatMap((group) => group.rows) ?? [];
  const actions = (
    <>
      <span className="review-state" role="status">
        {isChanged ? 'The link that you copied lacks these changes.' : ''}
      </span>
      <button type="button" className="button primary" onClick={copy}>
        Copy link
      </button>
    </>
  );
  return (
    <Dialog title="What the link carries" actions={actions}>
      <p className="help">
        No search finds every credential. Tick what is secret: it stays out of links, and is treated as a credential
        when the project is saved. Your marks are kept with the project.
      </p>
      {failure && <p role="alert">{failure}</p>}
      {!contents && !failure && <progress aria-label="Reading the link" />}
      {rows.length > 12 && (
        <input
          type="search"
          aria-label="Search the values"
          placeholder="Search the values"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          {...VERBATIM}
        />
      )}
      {contents && !rows.length && <p>The link names the addons, and no value is set.</p>}
      {contents?.groups.map((group) => (
        <GroupTable key={JSON.stringify(group.place)} group={group} query={query} onMark={() => setChanged(true)} />
      ))}
      {contents && (
        <details className="review-files">
          <summary>The whole text, with comments ({plural(contents.files.length, 'file')})</summary>
          {contents.files.map(({ name, text }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: Two addons may each have a file of one name.
            <figure key={index}>
              <figcaption>{name}</figcaption>
              <pre>{text}</pre>
            </figure>
          ))}
        </details>
      )}
    </Dialog>
  );
}

function GroupTable({
  group,
  query,
  onMark,
}: {
  group: Group;
  query: string;
  onMark: () => void;
}): ReactElement | null {
  const { place } = group;
  const wanted = query.trim().toLowerCase();
  const rows = group.rows.filter(({ label, text }) => `${label} ${text}`.toLowerCase().includes(wanted));
  if (!rows.length) return null;
  function mark(name: string, isSecret: boolean): void {
    commit((project) => withMark(project, place, name, isSecret));
    onMark();
  }
  return (
    <table className="review-table">
      <thead>
        <tr>
          <th scope="col">{place.environment === undefined ? place.key : `${place.key} in ${place.environment}`}</th>
          <th scope="col">In the link</th>
          <th scope="col">Secret</th>
        </tr>
      </thead>
      <tbody>
        {rows.slice(0, MAX_ROWS).map((row, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: Two layers may set one value.
          <ValueRow key={`${row.name} ${index}`} row={row} onMark={(isSecret) => mark(row.name, isSecret)} />
        ))}
        {rows.length > MAX_ROWS && (
          <tr>
            <td colSpan={3}>{(rows.length - MAX_ROWS).toLocaleString('en')} more. Search to see them.</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function ValueRow({ row, onMark }: { row: Row; onMark: (isSecret: boolean) => void }): ReactElement {
  // The checkbox is updated optimistically, until the row of the regenerated link arrives.
  const [clicked, setClicked] = useState<{ on: Row; isSecret: boolean }>();
  return (
    <tr>
      <th scope="row">{row.label}</th>
      <td>
        {row.isLeftOut && !row.isPartial ? <del>{row.text}</del> : <code>{row.text}</code>}
        {row.reason && (
          <span className="review-reason">{`${row.isPartial ? 'Partly left' : 'Left'} out: ${row.reason}`}</span>
        )}
      </td>
      <td>
        {row.canMark && (
          <input
            type="checkbox"
            aria-label={`${row.label} is secret`}
            checked={clicked?.on === row ? clicked.isSecret : row.isLeftOut}
            onChange={({ target }) => {
              setClicked({ on: row, isSecret: target.checked });
              onMark(target.checked);
            }}
          />
        )}
      </td>
    </tr>
  );
}

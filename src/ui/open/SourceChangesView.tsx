import type { ReactElement } from 'react';
import type { Json } from '../../data/json.ts';
import { formatPath } from '../../data/path.ts';
import type { SourceChanges } from '../../sources/compare.ts';
import { plural } from '../components/plural.ts';
import { withFullStop } from '../components/sentence.ts';

/** What another version of an addon means for the user's overrides, and which defaults it changes. */
export function SourceChangesView({ changes }: { changes: SourceChanges }): ReactElement {
  const { obsolete, retyped, failure, defaults } = changes;
  const show = (value: Json | undefined): string => (value === undefined ? '—' : JSON.stringify(value));
  return (
    <>
      {failure && <p className="message error">It does not render with your values: {withFullStop(failure)}</p>}
      {retyped.map(({ field, was, is }) => (
        <p key={formatPath(field)} className="message warning">
          You set {formatPath(field)} to {was}, but it is now {is}.
        </p>
      ))}
      {obsolete.length > 0 && (
        <p className="message warning">These overrides no longer apply: {obsolete.map(formatPath).join(', ')}.</p>
      )}
      {!failure && !retyped.length && !obsolete.length && <p>All your overrides still apply.</p>}
      <h3>{plural(defaults.length, 'default')} changed</h3>
      {defaults.length > 0 && (
        <table className="table">
          <thead>
            <tr>
              <th>Value</th>
              <th>Before</th>
              <th>After</th>
            </tr>
          </thead>
          <tbody>
            {defaults.map(({ field, before, after, overridden }) => (
              <tr key={formatPath(field)}>
                <td>
                  <code>{formatPath(field)}</code> {overridden && <span className="tag">you override it</span>}
                </td>
                <td>
                  <code>{show(before)}</code>
                </td>
                <td>
                  <code>{show(after)}</code>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}

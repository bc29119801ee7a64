import { CircleCheck } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ChangeQuestion } from '../../engine/changes/protocol.ts';
import { type Gravity, gravityOf } from '../../kube/change/change.ts';
import { tally } from '../../kube/change/words.ts';
import type { AddonChanges, TracedChange } from '../../pipeline/changes/changes.ts';
import { plural } from '../components/plural.ts';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { ChangeCard, FindingRow } from './ChangeCard.tsx';
import { Fold } from './Fold.tsx';

const PAGE = 40;
/** With no more changed objects than this, their lines are shown at once. */
const FEW = 2;

/** The groups of objects that start folded, each with the words that follow its count in its title. */
const FOLDED: [Gravity, string][] = [
  ['unseen', 'that the dump says nothing about'],
  ['relabelled', 'with only a new version label'],
  ['unchanged', 'unchanged'],
];

interface ChangeListProps {
  question: ChangeQuestion;
  result: AddonChanges;
}

/** A summary, and then the objects, the gravest first. For a candidate version, they have no links into the project. */
export function ChangeList({ question, result: { changes, findings, unrelated } }: ChangeListProps): ReactElement {
  const [limit, setLimit] = useState(PAGE);
  if (unrelated) {
    return (
      <p className="change-finding warning" role="alert">
        <SeverityIcon severity="warning" />
        <span>
          <strong>Nothing was compared.</strong> {unrelated} Check the release name and the namespace, here and in the
          command that made the dump.
        </span>
      </p>
    );
  }
  const findingsOn = ({ id }: TracedChange): AddonChanges['findings'] => findings.filter(({ object }) => object === id);
  const isFolded = (change: TracedChange): boolean =>
    FOLDED.some(([gravity]) => gravity === gravityOf(change)) && !findingsOn(change).length;
  const listed = changes.filter((change) => !isFolded(change));
  const general = (isNote: boolean): ReactElement[] =>
    findings
      .filter(({ object, severity }) => object === undefined && (severity === 'info') === isNote)
      .map((finding) => <FindingRow key={finding.message} finding={finding} canLead={false} />);
  const warnings = findings.filter(({ severity }) => severity === 'warning').length;
  const card = (change: TracedChange): ReactElement => (
    <ChangeCard
      key={change.id}
      question={question}
      change={change}
      findings={findingsOn(change)}
      opensLines={listed.length <= FEW && !isFolded(change)}
    />
  );
  return (
    <>
      <p className="change-summary" role="status">
        {!warnings && changes.every((change) => gravityOf(change) === 'unchanged') && (
          <span className="change-none">
            <CircleCheck className="severity fine" aria-hidden /> Nothing changes.
          </span>
        )}
        {tally(changes).map(({ gravity, count, words }) => (
          <span key={gravity} className="change-tally" data-gravity={gravity}>
            <strong>{count}</strong> {words}
          </span>
        ))}
        {warnings > 0 && (
          <span className="change-warnings">
            <SeverityIcon severity="warning" decorative /> {plural(warnings, 'warning')}
          </span>
        )}
      </p>
      {general(false)}
      {listed.slice(0, limit).map(card)}
      {listed.length > limit && (
        <button type="button" className="button" onClick={() => setLimit(limit + 3 * PAGE)}>
          Show more of the {listed.length - limit} others
        </button>
      )}
      {general(true)}
      {FOLDED.map(([gravity, words]) => {
        const group = changes.filter((change) => gravityOf(change) === gravity && isFolded(change));
        const names = (): ReactElement => (
          <ul className="change-names">
            {group.map(({ id, kind, name }) => (
              <li key={id}>
                <span>{kind}</span> {name}
              </li>
            ))}
          </ul>
        );
        return (
          group.length > 0 && (
            <Fold key={gravity} title={`${plural(group.length, 'object')} ${words}`}>
              {gravity === 'relabelled' ? () => group.map(card) : names}
            </Fold>
          )
        );
      })}
    </>
  );
}

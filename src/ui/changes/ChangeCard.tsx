import { Fragment, type ReactElement, useCallback } from 'react';
import { formatPath, type Path } from '../../data/path.ts';
import type { ChangeQuestion } from '../../engine/changes/protocol.ts';
import { gravityOf, tellingDifferences } from '../../kube/change/change.ts';
import { formatValue, isTextEdit, LABELS } from '../../kube/change/words.ts';
import type { ObjectFinding, TracedChange, TracedDifference } from '../../pipeline/changes/changes.ts';
import { plural } from '../components/plural.ts';
import { QuickFix } from '../components/QuickFix.tsx';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { useAnswer } from '../components/use-answer.ts';
import { goToField, goToLine } from '../state/navigation.ts';
import { engine } from '../worker/engines.ts';
import { Fold } from './Fold.tsx';

const MAX_PATHS = 8;
const MAX_LINES = 1000;

interface ChangeCardProps {
  question: ChangeQuestion;
  change: TracedChange;
  findings: ObjectFinding[];
  opensLines: boolean;
}

export function ChangeCard({ question, change, findings, opensLines }: ChangeCardProps): ReactElement {
  const { id, kind, name, namespace, outputLine, field, action, isHook } = change;
  const gravity = gravityOf(change);
  const canLead = !question.candidate;
  const differences = gravity === 'relabelled' ? change.differences : tellingDifferences(change);
  const labels = change.differences.length - differences.length;
  const rest = differences.length - MAX_PATHS;
  const others = [rest > 0 && plural(rest, 'more path'), labels > 0 && plural(labels, 'version label')].filter(Boolean);
  const title = (
    <>
      <span>{kind}</span> {name}
    </>
  );
  return (
    <section className="change" data-gravity={gravity} aria-label={`${kind} ${name}`}>
      <header>
        <span className="change-label">{LABELS[gravity]}</span>
        <h3>
          {canLead && outputLine ? (
            <button type="button" title="Show it in the manifests" onClick={() => goToLine(outputLine)}>
              {title}
            </button>
          ) : (
            title
          )}
        </h3>
        <span className="change-place">{[isHook && 'hook', namespace].filter(Boolean).join(' · ')}</span>
        {field && <Cause field={field} canLead={canLead} />}
      </header>
      {findings.map((finding) => (
        <FindingRow key={finding.message} finding={finding} canLead={canLead} />
      ))}
      {differences.length > 0 && (
        <ul className="change-paths">
          {differences.slice(0, MAX_PATHS).map((difference, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a path may come twice, and rows hold no state
            <DifferenceRow key={index} difference={difference} canLead={canLead} />
          ))}
        </ul>
      )}
      {action !== 'unchanged' && (
        <Fold
          title={change.differences.length ? ['Changed lines', ...others].join(' · ') : 'Manifest'}
          startsOpen={(opensLines && differences.length > 0) || differences.some(isTextEdit)}
        >
          {() => <ChangedLines question={question} id={id} />}
        </Fold>
      )}
    </section>
  );
}

export function FindingRow({ finding, canLead }: { finding: ObjectFinding; canLead: boolean }): ReactElement {
  const { severity, message, fix, field, suggestion } = finding;
  return (
    <div className={`change-finding ${severity}`}>
      <SeverityIcon severity={severity} />
      <p>
        {message} <span className="fix">{fix}</span> {canLead && <QuickFix finding={finding} />}
        {field && suggestion !== undefined && (
          <>
            {canLead ? ' for ' : `After the update, Changes offers to use ${formatValue(suggestion)} for `}
            <code>{formatPath(field)}</code>.
          </>
        )}
      </p>
    </div>
  );
}

function Cause({ field, canLead }: { field: Path; canLead: boolean }): ReactElement {
  const name = <code>{formatPath(field)}</code>;
  return (
    <span className="change-cause">
      from{' '}
      {canLead ? (
        <button type="button" className="link" onClick={() => goToField(field)}>
          {name}
        </button>
      ) : (
        name
      )}
    </span>
  );
}

/** Lets a long path wrap between its steps, and not within a word. */
function withBreaks(path: string): ReactElement[] {
  return path.split(/(?=[.[])/).map((step, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: steps have no identity, and hold no state
    <Fragment key={index}>
      <wbr />
      {step}
    </Fragment>
  ));
}

function DifferenceRow({ difference, canLead }: { difference: TracedDifference; canLead: boolean }): ReactElement {
  const { path, before, after, refused, field } = difference;
  const isEdited = isTextEdit(difference);
  return (
    <li data-refused={refused || undefined}>
      <code className="change-path">{withBreaks(path)}</code>
      <span className="change-values">
        {isEdited && 'edited'}
        {!isEdited && before !== undefined && <del>{formatValue(before)}</del>}
        {!isEdited && before !== undefined && after !== undefined && ' → '}
        {!isEdited && after !== undefined && <ins>{formatValue(after)}</ins>}
      </span>
      {field && <Cause field={field} canLead={canLead} />}
    </li>
  );
}

function ChangedLines({ question, id }: { question: ChangeQuestion; id: string }): ReactElement {
  const { value, failure } = useAnswer(useCallback(() => engine.call('changedLines', question, id), [question, id]));
  const lines = value?.flatMap((hunk, index) => (index ? ['@', ...hunk] : hunk)) ?? [];
  const shown = lines.slice(0, MAX_LINES).map((line, index) => {
    const Line = line[0] === '+' ? 'ins' : line[0] === '-' ? 'del' : 'span';
    // biome-ignore lint/suspicious/noArrayIndexKey: lines have no identity, and hold no state
    return <Line key={index}>{line === '@' ? '  ⋯' : `${line[0]} ${line.slice(1)}`}</Line>;
  });
  return (
    <pre className="change-lines">
      {failure ?? shown}
      {lines.length > MAX_LINES && <span>and {plural(lines.length - MAX_LINES, 'more line')}</span>}
    </pre>
  );
}

import { ChevronDown, ChevronRight, ChevronUp, CircleCheck } from 'lucide-react';
import { memo, type ReactElement, type ReactNode, useMemo, useState } from 'react';
import type { Finding } from '../../data/finding.ts';
import { formatPath } from '../../data/path.ts';
import { IconButton } from '../components/IconButton.tsx';
import { plural } from '../components/plural.ts';
import { QuickFix } from '../components/QuickFix.tsx';
import { SEVERITIES, SeverityIcon } from '../components/SeverityIcon.tsx';
import { withFullStop } from '../components/sentence.ts';
import { IgnoreRule } from '../environments/IgnoreRule.tsx';
import { StepLink } from '../patches/StepLink.tsx';
import { goToFinding, goToLine, goToTemplate, goToValues } from '../state/navigation.ts';
import { currentEnvironmentName, currentResult } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { shownFindings } from '../state/unfinished.ts';
import { useDerived } from '../state/use-derived.ts';
import { foldFindings, type Repeated } from './fold-findings.ts';
import { VersionStrip } from './VersionStrip.tsx';

export const PROBLEMS_ID = 'problems';
const PAGE = 30;
const NOUNS = { error: 'error', warning: 'warning', info: 'note' };

export const Problems = memo(function Problems({ addonKey }: { addonKey: string }): ReactElement {
  const findings = useDerived(shownFindings);
  const checked = useStore((state) => currentResult(state) !== undefined);
  const environment = useStore(currentEnvironmentName);
  const [limit, setLimit] = useState(PAGE);
  const [listed, setListed] = useState(true);
  const bySeverity = useMemo(
    () =>
      SEVERITIES.map((severity) => ({ severity, found: findings.filter((finding) => finding.severity === severity) })),
    [findings],
  );
  const sorted = useMemo(() => foldFindings(bySeverity.flatMap(({ found }) => found)), [bySeverity]);
  return (
    <section id={PROBLEMS_ID} className="problems" aria-label="Problems" tabIndex={-1}>
      <div className="problems-head">
        <div className="problems-summary" role="status">
          {checked && !findings.length && (
            <span>
              <CircleCheck className="severity fine" aria-hidden /> No problems
            </span>
          )}
          {bySeverity.map(
            ({ severity, found }) =>
              found.length > 0 && (
                <span key={severity}>
                  <SeverityIcon severity={severity} decorative /> {plural(found.length, NOUNS[severity])}
                </span>
              ),
          )}
        </div>
        {sorted.length > 0 && (
          <IconButton
            icon={listed ? ChevronDown : ChevronUp}
            label={listed ? 'Hide the list' : 'Show the list'}
            onClick={() => setListed(!listed)}
          />
        )}
        <VersionStrip key={`${addonKey} ${environment}`} addonKey={addonKey} />
      </div>
      {listed && sorted.length > 0 && (
        <ul className="problems-list">
          {sorted.slice(0, limit).map((repeated, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: findings have no identity beyond their rule and their place in the list
            <ProblemRow key={`${repeated[0].rule} ${index}`} repeated={repeated} />
          ))}
          {sorted.length > limit && (
            <li>
              <button type="button" className="button show-more" onClick={() => setLimit(limit + 3 * PAGE)}>
                Show more of the {sorted.length - limit} others
              </button>
            </li>
          )}
        </ul>
      )}
    </section>
  );
});

/** One finding, with those that repeat it folded beneath. */
function ProblemRow({ repeated: [first, ...others] }: { repeated: Repeated }): ReactElement {
  const [shown, setShown] = useState(0);
  return (
    <li className="problem">
      <SeverityIcon severity={first.severity} />
      <div>
        <Problem finding={first}>
          {others.length > 0 && (
            <button
              type="button"
              className="link repeats"
              aria-expanded={shown > 0}
              onClick={() => setShown(shown ? 0 : PAGE)}
            >
              <ChevronRight aria-hidden /> {others.length.toLocaleString('en')} more like it
            </button>
          )}
        </Problem>
        {shown > 0 && others.length > 0 && (
          <ul className="repeated">
            {others.slice(0, shown).map(({ message, outputLine }, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: findings have no identity, and these rows hold no state
              <li key={index}>
                <span>{withFullStop(message)}</span>
                {outputLine && (
                  <button type="button" className="link" onClick={() => goToLine(outputLine)}>
                    line {outputLine}
                  </button>
                )}
              </li>
            ))}
            {others.length > shown && (
              <li>
                <button type="button" className="link" onClick={() => setShown(shown + 3 * PAGE)}>
                  Show more of the {others.length - shown} others
                </button>
              </li>
            )}
          </ul>
        )}
      </div>
    </li>
  );
}

function Problem({ finding, children }: { finding: Finding; children: ReactNode }): ReactElement {
  const { rule, message, fix, field, outputLine, valuesLine, template } = finding;
  return (
    <>
      <button type="button" className="problem-text" onClick={() => goToFinding(finding)}>
        {withFullStop(message)} <span className="fix">{fix}</span>
      </button>
      <div className="problem-places">
        {children}
        <QuickFix finding={finding} />
        {field && <code>{formatPath(field)}</code>}
        {outputLine && (
          <button type="button" className="link" onClick={() => goToLine(outputLine)}>
            line {outputLine}
          </button>
        )}
        {valuesLine && (
          <button type="button" className="link" onClick={() => goToValues(valuesLine, finding.layer)}>
            values line {valuesLine}
          </button>
        )}
        {finding.patch && <StepLink place={finding.patch} />}
        {template && (
          <button type="button" className="link" onClick={() => goToTemplate(template.file, template.line)}>
            {template.file.slice(template.file.lastIndexOf('/') + 1)}:{template.line}
          </button>
        )}
        <code>{rule}</code>
        <IgnoreRule finding={finding} />
      </div>
    </>
  );
}

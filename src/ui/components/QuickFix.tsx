import type { ReactElement } from 'react';
import type { Finding } from '../../data/finding.ts';
import { getAt } from '../../data/path.ts';
import { parseKubeVersion } from '../../kube/versions.ts';
import { setKubeVersion } from '../state/addons.ts';
import { currentResult } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { applySuggestion } from '../state/values.ts';

/** The one click that fixes a finding, where there is one. */
export function QuickFix({ finding: { rule, field, suggestion } }: { finding: Finding }): ReactElement | null {
  const namedMinor = useStore((state) =>
    rule === 'other-kube-version' && field
      ? parseKubeVersion(String(getAt(currentResult(state)?.values, field)))?.minor
      : undefined,
  );
  if (namedMinor !== undefined) {
    return (
      <button type="button" className="link" onClick={() => setKubeVersion(`1.${namedMinor}`)}>
        Target 1.{namedMinor}
      </button>
    );
  }
  if (!field || suggestion === undefined) return null;
  return (
    <button type="button" className="link" onClick={() => applySuggestion(field, suggestion)}>
      Use {suggestion && typeof suggestion === 'object' ? 'the suggested value' : JSON.stringify(suggestion)}
    </button>
  );
}

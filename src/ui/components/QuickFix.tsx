import type { MouseEvent, ReactElement } from 'react';
import type { Finding } from '../../data/finding.ts';
import { getAt } from '../../data/path.ts';
import { parseKubeVersion } from '../../kube/versions.ts';
import { inputFor } from '../form/input-for.ts';
import { setHelmVersion, setKubeVersion } from '../state/addons.ts';
import { applyCure, describeCure } from '../state/cure.ts';
import { currentOverrides } from '../state/layers.ts';
import { focusField } from '../state/navigation.ts';
import { currentResult, helmVersion } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { applySuggestion } from '../state/values.ts';

/** The one click that fixes a finding, where there is one. */
export function QuickFix({
  finding: { rule, field, setting, suggestion, cure },
}: {
  finding: Finding;
}): ReactElement | null {
  const namedMinor = useStore((state) =>
    rule === 'other-kube-version' && field
      ? parseKubeVersion(String(getAt(currentResult(state)?.values, field)))?.minor
      : undefined,
  );
  const isRemovable = useStore(
    (state) => rule === 'hidden-value' && getAt(currentOverrides(state), field ?? []) !== undefined,
  );
  const otherHelm = useStore((state) => setting === 'helm' && (helmVersion(state) === 3 ? 4 : 3));

  function offer(label: string, apply: () => void): ReactElement {
    // The button goes with its finding, so the focus moves to what stays: the field's input, or the list of problems.
    const fix = ({ currentTarget }: MouseEvent<HTMLElement>): void => {
      const row = currentTarget.closest('.field');
      const stays = row && !isRemovable ? inputFor(row, field ?? []) : currentTarget.closest<HTMLElement>('[tabindex]');
      stays?.focus({ preventScroll: true });
      apply();
    };
    return (
      <button type="button" className="link" onClick={fix}>
        {label}
      </button>
    );
  }

  if (otherHelm) return offer(`Use Helm ${otherHelm}`, () => setHelmVersion(otherHelm));
  if (namedMinor !== undefined) return offer(`Target 1.${namedMinor}`, () => setKubeVersion(`1.${namedMinor}`));
  if (field && isRemovable) {
    return offer('Remove it', () => {
      // The focused field stays on screen even if it is hidden, so it must lose the focus first.
      focusField(undefined);
      applySuggestion(field, undefined);
    });
  }
  if (cure) return offer(describeCure(cure), () => applyCure(cure));
  if (!field || suggestion === undefined) return null;
  const shown = suggestion && typeof suggestion === 'object' ? 'the suggested value' : JSON.stringify(suggestion);
  return offer(`Use ${shown}`, () => applySuggestion(field, suggestion));
}

/** What the rows of patches, of images and of the mirror have in common. */
import { type ReactElement, type RefObject, useEffect, useId, useRef } from 'react';
import type { Finding, PatchStep } from '../../data/finding.ts';
import type { AddonPlace } from '../../project/edit.ts';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { SettingInput } from '../form/Setting.tsx';
import { arrive } from '../state/navigation.ts';
import { currentEnvironmentName, currentFindings } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';

const MOST_MESSAGES = 3;

export function useStepFindings({ key, index }: PatchStep): Finding[] {
  return useDerived(
    (state) => currentFindings(state).filter(({ patch }) => patch?.key === key && patch.index === index),
    (state) => [currentFindings(state), key, index],
  );
}

/** A ref for a step's element. When the user navigates to that step, its input with this `name` gets the focus. */
export function useStepFocus({ key, index }: PatchStep, name: string): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  const isWanted = useStore(({ destination: to }) => to?.kind === 'step' && to.key === key && to.index === index);
  useEffect(() => {
    if (!isWanted) return;
    element.current?.querySelector<HTMLElement>(`[name="${name}"]`)?.focus();
    arrive();
  }, [isWanted, name]);
  return element;
}

export function StepMessages({ findings }: { findings: readonly Finding[] }): ReactElement | false {
  const unique = new Map(findings.map((finding) => [finding.message, finding]));
  return (
    unique.size > 0 && (
      <div className="step-messages">
        {[...unique.values()].slice(0, MOST_MESSAGES).map(({ severity, message, fix }) => (
          <p key={message} className={`message ${severity}`}>
            <SeverityIcon severity={severity} />
            <span>
              {message} <span className="fix">{fix}</span>
            </span>
          </p>
        ))}
      </div>
    )
  );
}

/** Tells whether a step is shared or the environment's. It renders nothing while no environment is selected. */
export function ScopeTag({ place }: { place: AddonPlace }): ReactElement | false {
  const isShown = useStore(currentEnvironmentName) !== undefined;
  return isShown && <span className="tag">{place.environment ?? 'all environments'}</span>;
}

interface StepInputProps {
  label: string;
  name: string;
  value: string | undefined;
  placeholder?: string;
  suggestions?: readonly string[];
  /** Undefined for an empty text. */
  onChange: (text: string | undefined) => void;
}

export function StepInput({
  label,
  name,
  value = '',
  placeholder,
  suggestions,
  onChange,
}: StepInputProps): ReactElement {
  const id = useId();
  return (
    <div className="step-input">
      <label htmlFor={id}>{label}</label>
      <SettingInput
        {...{ id, name, value, placeholder }}
        list={suggestions && `${id}-list`}
        onChange={(text) => onChange(text.trim() || undefined)}
      />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {[...new Set(suggestions)].map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </div>
  );
}

/** A record with one key set or, for undefined, removed. */
export function withKey<T extends object>(record: T, key: keyof T, value: unknown): T {
  return Object.fromEntries(Object.entries({ ...record, [key]: value }).filter(([, each]) => each !== undefined)) as T;
}

import { type ComponentProps, type ReactElement, type ReactNode, useId } from 'react';
import type { Finding } from '../../data/finding.ts';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { withFullStop } from '../components/sentence.ts';
import { VERBATIM } from '../components/verbatim.ts';
import { useDraft } from './controls/use-draft.ts';

interface SettingProps {
  label: string;
  flag?: string;
  help?: string;
  tag?: ReactNode;
  findings?: Finding[];
  /** The control, given its id. The id of what describes it is the same with `-about`. */
  children: (id: string) => ReactNode;
}

/** A row of the form for a setting that is not a value, such as the namespace. */
export function Setting({ label, flag, help, tag, findings = [], children }: SettingProps): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <div className="field-name">
        <div className="field-title">
          <label htmlFor={id}>{label}</label>
          {tag}
        </div>
        {flag && (
          <div className="field-key">
            <code>{flag}</code>
          </div>
        )}
      </div>
      {children(id)}
      <div id={`${id}-about`} className="field-about">
        {findings.map(({ rule, severity, message, fix }) => (
          <p key={rule} className={`message ${severity}`}>
            <SeverityIcon severity={severity} />
            <span>
              {withFullStop(message)} <span className="fix">{fix}</span>
            </span>
          </p>
        ))}
        {help && <p className="help">{help}</p>}
      </div>
    </div>
  );
}

interface SettingInputProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  value: string;
  onChange: (text: string) => void;
}

export function SettingInput({ value, onChange, ...attributes }: SettingInputProps): ReactElement {
  const [draft, setDraft] = useDraft();
  return (
    <input
      {...attributes}
      {...VERBATIM}
      type="text"
      aria-describedby={`${attributes.id}-about`}
      value={draft ?? value}
      onBlur={() => setDraft(undefined)}
      onChange={({ target }) => {
        onChange(target.value);
        setDraft(target.value);
      }}
    />
  );
}

import { RotateCcw } from 'lucide-react';
import { Fragment, memo, type ReactElement, type RefObject, useEffect, useId, useMemo, useRef, useState } from 'react';
import type { Finding } from '../../data/finding.ts';
import type { Json } from '../../data/json.ts';
import type { Field } from '../../fields/field.ts';
import { IconButton } from '../components/IconButton.tsx';
import { Prose } from '../components/Prose.tsx';
import { QuickFix } from '../components/QuickFix.tsx';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { withFullStop } from '../components/sentence.ts';
import { FieldLayer } from '../environments/FieldLayer.tsx';
import { SecretTag } from '../projects/SecretTag.tsx';
import { arrive, focusField } from '../state/navigation.ts';
import { useStore } from '../state/store.ts';
import { draftAt } from '../state/unfinished.ts';
import { useDerived } from '../state/use-derived.ts';
import { resetFields, setField } from '../state/values.ts';
import { ControlView } from './controls/ControlView.tsx';
import { hasYamlView } from './controls/fit.ts';
import { FieldScopeContext } from './controls/props.ts';
import { Example } from './Example.tsx';
import { fieldInputs, fieldState } from './field-state.ts';
import { fieldKey, UNAPPLIED } from './field-tree.ts';
import { HiddenNote } from './HiddenNote.tsx';
import { inputFor } from './input-for.ts';
import { scrollToRow } from './scroll-to-row.ts';
import { useControl } from './use-control.ts';
import { WaitNote } from './WaitNote.tsx';

const YAML = { kind: 'yaml' } as const;

export const FieldRow = memo(function FieldRow({ field }: { field: Field }): ReactElement {
  const { value, claimed, changed, computed, ineffective, secret, hidden, nullable, findings } = useDerived(
    (state) => fieldState(state, field),
    (state) => fieldInputs(state, field),
  );
  const holdsDraft = findings.some(({ rule }) => rule === UNAPPLIED);
  const resettable = changed || holdsDraft;
  const id = useId();
  const key = fieldKey(field);
  const row = useArrival(field);
  const control = useControl(field, row, holdsDraft);
  const offersYaml = hasYamlView(field.control, control);
  const [prefersYaml, setPrefersYaml] = useState(false);
  // A draft of YAML that does not parse can be shown only in the YAML view.
  const holdsYaml = useStore((state) => holdsDraft && typeof draftAt(state, field.path)?.content === 'string');
  if (offersYaml && holdsYaml && !prefersYaml) setPrefersYaml(true);
  const isGuessedChoice =
    control.kind === 'select' ? control.open : control.kind === 'switch' && control !== field.control;
  const mayBeUnset = isGuessedChoice && (field.default ?? null) === null;
  const asYaml = offersYaml && prefersYaml;
  const scope = useMemo(() => ({ findings, secret, describedBy: `${id}-about` }), [findings, secret, id]);

  // Long help unfolds with the focus, and stays so: folding it again would move the next control from under the pointer.
  const [visited, setVisited] = useState(false);

  function enter(): void {
    setVisited(true);
    focusField(field.path);
  }

  function focusInput(): void {
    if (row.current) inputFor(row.current, field.path)?.focus();
  }

  function change(next: Json | undefined, typedAt?: string): void {
    setField(field, next, typedAt);
    // Emptying a value of the wrong type brings the field's own control back, in place of the input that had the focus.
    if (next === undefined) requestAnimationFrame(() => document.activeElement === document.body && focusInput());
  }

  function reset(): void {
    resetFields([field]);
    focusInput();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notices the focus of the controls inside
    <div
      ref={row}
      className="field"
      data-changed={changed || undefined}
      data-other-keys={field.otherKeys}
      data-visited={visited || undefined}
      onFocus={enter}
    >
      <div className="field-name">
        <div className="field-title">
          <label htmlFor={id}>{field.label}</label>
          {field.required && field.default === undefined && !changed && <span className="tag">required</span>}
          {(changed || !field.otherKeys) && <SecretTag field={field} masked={secret} />}
          {field.deprecated && <span className="tag deprecated">deprecated</span>}
          {computed && (
            <span className="tag" title={`The default is computed: ${JSON.stringify(field.default)}`}>
              auto
            </span>
          )}
          {ineffective && !hidden && !field.otherKeys && (
            <span className="tag" title="Under the present values, changing this changes no line">
              no effect now
            </span>
          )}
          <FieldLayer field={field} />
          {resettable && (
            <IconButton icon={RotateCcw} label={`Reset ${field.label}`} className="reset" onClick={reset} />
          )}
        </div>
        <div className="field-key">
          <FieldKey text={key} />
          {nullable && value !== undefined && (
            <button
              type="button"
              className="link set-null"
              tabIndex={-1}
              title="Set to null, which deletes the chart's default"
              onClick={() => setField(field, null)}
            >
              set null
            </button>
          )}
          {value === null && changed && <span className="tag">null</span>}
        </div>
      </div>
      {offersYaml && (
        <button
          type="button"
          className="yaml-toggle"
          aria-label={`Edit ${field.label} as YAML`}
          aria-pressed={asYaml}
          disabled={holdsDraft}
          onClick={() => setPrefersYaml(!asYaml)}
        >
          YAML
        </button>
      )}
      <FieldScopeContext value={scope}>
        <ControlView
          id={id}
          control={asYaml ? YAML : control}
          path={field.path}
          label={field.label}
          placeholder={field.placeholder ?? (mayBeUnset ? 'Not set' : undefined)}
          addLabel={field.otherKeys && `Add a key to ${key}`}
          claimed={claimed}
          value={value}
          onChange={change}
        />
      </FieldScopeContext>
      <div id={scope.describedBy} className="field-about">
        {[...new Map(findings.map((finding) => [finding.message, finding])).values()].map((finding, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a message changes with each keystroke, and holds no state
          <FieldMessage key={index} finding={finding} />
        ))}
        {hidden && <HiddenNote field={field} />}
        {ineffective && !hidden && !field.otherKeys && <WaitNote field={field} onApply={focusInput} />}
        {field.help && <Prose className="help" kind="help" text={field.help} />}
        {!field.otherKeys && <Example field={field} value={value} />}
      </div>
    </div>
  );
});

/** A field's key, which may wrap after any dot. */
const FieldKey = memo(function FieldKey({ text }: { text: string }): ReactElement {
  return (
    <code>
      {[...text.matchAll(/[^.]*\.?/g)].map(({ 0: part, index }) => (
        <Fragment key={index}>
          {part}
          {part.endsWith('.') && <wbr />}
        </Fragment>
      ))}
    </code>
  );
});

function FieldMessage({ finding }: { finding: Finding }): ReactElement {
  const { severity, message, fix } = finding;
  return (
    <p className={`message ${severity}`}>
      <SeverityIcon severity={severity} />
      <span>
        {withFullStop(message)} <span className="fix">{fix}</span> <QuickFix finding={finding} />
      </span>
    </p>
  );
}

/** Scrolls to the row and focuses its input when a problem or a line leads here. */
function useArrival(field: Field): RefObject<HTMLDivElement | null> {
  const row = useRef<HTMLDivElement>(null);
  const path = useStore(({ destination }) =>
    destination?.kind === 'field' && destination.field === field ? destination.path : undefined,
  );
  useEffect(() => {
    if (!path || !row.current) return;
    scrollToRow(row.current);
    inputFor(row.current, path)?.focus();
    arrive();
  }, [path]);
  return row;
}

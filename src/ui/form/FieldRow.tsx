import { RotateCcw } from 'lucide-react';
import { Fragment, memo, type ReactElement, type RefObject, useEffect, useId, useMemo, useRef, useState } from 'react';
import type { Finding } from '../../data/finding.ts';
import type { Field } from '../../fields/field.ts';
import { IconButton } from '../components/IconButton.tsx';
import { QuickFix } from '../components/QuickFix.tsx';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { withFullStop } from '../components/sentence.ts';
import { FieldLayer } from '../environments/FieldLayer.tsx';
import { SecretTag } from '../projects/SecretTag.tsx';
import { arrive, focusField } from '../state/navigation.ts';
import { useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { resetFields, setField } from '../state/values.ts';
import { ControlView } from './controls/ControlView.tsx';
import { FieldScopeContext } from './controls/props.ts';
import { fieldInputs, fieldState } from './field-state.ts';
import { fieldKey, UNAPPLIED } from './field-tree.ts';
import { HiddenNote } from './HiddenNote.tsx';
import { inputFor } from './input-for.ts';
import { scrollToRow } from './scroll-to-row.ts';

export const FieldRow = memo(function FieldRow({ field }: { field: Field }): ReactElement {
  const { value, changed, computed, ineffective, secret, hidden, nullable, findings } = useDerived(
    (state) => fieldState(state, field),
    (state) => fieldInputs(state, field),
  );
  const resettable = changed || findings.some(({ rule }) => rule === UNAPPLIED);
  const id = useId();
  const key = fieldKey(field);
  const row = useArrival(field);
  const scope = useMemo(() => ({ findings, secret, describedBy: `${id}-about` }), [findings, secret, id]);

  // Long help unfolds with the focus, and stays so: folding it again would move the next control from under the pointer.
  const [visited, setVisited] = useState(false);

  function enter(): void {
    setVisited(true);
    focusField(field.path);
  }

  function reset(): void {
    resetFields([field]);
    if (row.current) inputFor(row.current, field.path)?.focus();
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
      <FieldScopeContext value={scope}>
        <ControlView
          id={id}
          control={field.control}
          path={field.path}
          label={field.label}
          placeholder={field.placeholder}
          addLabel={field.otherKeys && `Add a key to ${key}`}
          value={value}
          onChange={(next, typedAt) => setField(field, next, typedAt)}
        />
      </FieldScopeContext>
      <div id={scope.describedBy} className="field-about">
        {[...new Map(findings.map((finding) => [finding.message, finding])).values()].map((finding, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a message changes with each keystroke, and holds no state
          <FieldMessage key={index} finding={finding} />
        ))}
        {hidden && <HiddenNote field={field} />}
        {field.help && <p className="help">{field.help}</p>}
      </div>
    </div>
  );
});

/** A long key wraps behind a dot. */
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

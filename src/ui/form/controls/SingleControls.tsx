import { type ChangeEvent, type ClipboardEvent, type ReactElement, useId, useState } from 'react';
import { flushSync } from 'react-dom';
import { jsonEqual } from '../../../data/json.ts';
import { VERBATIM } from '../../components/verbatim.ts';
import { EmptiedNote } from './EmptiedNote.tsx';
import { LinesInput } from './LinesInput.tsx';
import { type ControlProps, useInputAttributes } from './props.ts';
import { readTyped, showTyped } from './typed-text.ts';
import { useDraft } from './use-draft.ts';

/** How many characters fit beside a label. */
const SHORT_TEXT = 26;
/** How many of them the arrow of a list of suggestions takes. */
const ARROW_WIDTH = 3;

/** What an empty input of each format shows, unless its field has a placeholder. */
const FORMAT_HINTS = new Map([
  ['port', '1–65535'],
  ['quantity', 'such as 500m or 1Gi'],
  ['duration', 'such as 30s or 5m'],
  ['integer', 'a whole number'],
]);

export function SwitchControl(props: ControlProps<'switch'>): ReactElement {
  const checked = props.value === true;
  // Kubernetes takes some flags for true while they are unset, so such a switch must not look off.
  const isUnset = props.value === null || (props.value === undefined && props.placeholder !== undefined);
  return (
    <input
      {...useInputAttributes(props)}
      type="checkbox"
      role="switch"
      aria-checked={checked}
      className="switch"
      data-null={isUnset || undefined}
      title={isUnset ? props.placeholder : undefined}
      checked={checked}
      onChange={(event) => props.onChange(event.target.checked)}
    />
  );
}

/** With `onOther`, it has a last choice for whatever is not listed. */
export function SelectControl(props: ControlProps<'select'> & { onOther?: () => void }): ReactElement {
  const { control, value, onChange, placeholder, onOther } = props;
  const chosen = control.choices.find((choice) => jsonEqual(choice.value, value));
  const unset = value === undefined || value === null;
  const hasBlankChoice = control.choices.some((choice) => choice.value === '');
  return (
    <select
      {...useInputAttributes(props)}
      value={unset && !chosen ? '' : String(value)}
      onChange={({ target }) =>
        onOther && target.selectedIndex === target.length - 1
          ? onOther()
          : onChange(control.choices.find((choice) => String(choice.value) === target.value)?.value)
      }
    >
      {!hasBlankChoice && (placeholder !== undefined || (unset && !chosen)) && (
        <option value="">{placeholder ?? 'Not set'}</option>
      )}
      {!chosen && !unset && <option value={String(value)}>{String(value)}</option>}
      {control.choices.map((choice) => (
        <option key={JSON.stringify(choice.value)} value={String(choice.value)}>
          {choice.label}
        </option>
      ))}
      {onOther && <option>Other…</option>}
    </select>
  );
}

export function TextControl(props: ControlProps<'text' | 'number' | 'scalar'>): ReactElement {
  const { control, value, onChange } = props;
  const placeholder = props.placeholder ?? FORMAT_HINTS.get(('format' in control && control.format) || '');
  const attributes = useInputAttributes(props);
  const [draft, setDraft] = useDraft();
  // Unlike the draft, this survives a blur, so that the user can reach the button in the `EmptiedNote`.
  const [emptied, setEmptied] = useDraft();
  const listId = useId();
  const shown = showTyped(control.kind, value);
  const suggestions = control.kind === 'scalar' ? undefined : control.suggestions;
  const room = SHORT_TEXT - (suggestions ? ARROW_WIDTH : 0);
  // Decided once, so that the input does not move while it is typed in.
  const [isLong] = useState(() => Math.max(shown.length, placeholder?.length ?? 0) > room);
  const shared = {
    ...attributes,
    ...VERBATIM,
    value: draft ?? shown,
    placeholder: value === null ? 'null' : (draft === '' && shown) || placeholder,
    onBlur: () => setDraft(undefined),
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => {
      onChange(readTyped(control.kind, target.value), attributes.name);
      setDraft(target.value);
      setEmptied(target.value === '' ? '' : undefined);
    },
  };
  const note = emptied !== undefined && shown !== '' && (
    <EmptiedNote onEmptyText={control.kind === 'number' ? undefined : setEmptyText} />
  );
  if (control.kind === 'text' && control.multiline) {
    return (
      <>
        <LinesInput {...shared} />
        {note}
      </>
    );
  }

  function setEmptyText(): void {
    onChange('');
    document.getElementsByName(attributes.name)[0]?.focus();
  }

  /** An input would drop pasted line breaks, so such a text is written to the value, which then gets a text area. */
  function pasteLines(event: ClipboardEvent<HTMLInputElement>): void {
    const pasted = event.clipboardData.getData('text');
    if (!pasted.trim().includes('\n')) return;
    event.preventDefault();
    const { value: text, selectionStart, selectionEnd } = event.currentTarget;
    flushSync(() => onChange(text.slice(0, selectionStart ?? 0) + pasted + text.slice(selectionEnd ?? 0)));
    document.getElementsByName(attributes.name)[0]?.focus();
  }

  return (
    <>
      <input
        {...shared}
        type="text"
        className={isLong ? 'wide' : undefined}
        list={suggestions && listId}
        onPaste={pasteLines}
      />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      {note}
    </>
  );
}

import { X } from 'lucide-react';
import { type ReactElement, useEffect, useId, useRef, useState } from 'react';
import { getKey, isObject, type Json, type JsonObject } from '../../../data/json.ts';
import { withValue } from '../../../data/update.ts';
import type { Control, Field } from '../../../fields/field.ts';
import { IconButton } from '../../components/IconButton.tsx';
import { ControlView } from './ControlView.tsx';
import { controlFor } from './fit.ts';
import type { ControlProps } from './props.ts';

/** What a key holds as soon as it is added. An empty object means something, as in `emptyDir: {}`. */
const INITIAL: Partial<Record<Control['kind'], Json>> = { struct: {}, switch: true };

const keyOf = ({ path }: Field): string => String(path[0]);

/** An object of a type that may have dozens of keys: it shows those in use, and offers the rest. */
export function StructControl(props: ControlProps<'struct'>): ReactElement {
  const { control, path, value, onChange, label, nested } = props;
  const id = useId();
  const frame = useRef<HTMLDivElement>(null);
  /** The keys that show though they hold nothing, because the user has added or emptied them. */
  const [blank, setBlank] = useState<readonly string[]>([]);
  const [added, setAdded] = useState<{ key: string }>();
  useEffect(() => {
    const cell = added && frame.current?.querySelector(`:scope > [data-key="${CSS.escape(added.key)}"]`);
    cell?.querySelector<HTMLElement>('input, select, textarea, .rows > button')?.focus();
  }, [added]);

  const object: JsonObject = isObject(value) ? value : {};
  // Only a nested struct or a list item shows its leading keys while empty. An empty top-level field stays one line.
  const isPart = nested || typeof path.at(-1) === 'number';
  const isLeading = (field: Field): boolean => isPart && control.leading.includes(keyOf(field));
  const foreign = [...new Set([...Object.keys(object), ...blank])]
    .filter((key) => !control.fields.some((field) => keyOf(field) === key))
    .sort()
    .map(
      (key): Field => ({
        path: [key],
        label: key,
        required: false,
        secret: false,
        control: controlFor(getKey(object, key)),
      }),
    );
  const isShown = (field: Field): boolean =>
    getKey(object, keyOf(field)) !== undefined || blank.includes(keyOf(field)) || isLeading(field);
  const offered = control.fields.filter((field) => !isShown(field));

  function set(key: string, member: Json | undefined, typedAt?: string): void {
    if (member !== undefined) onChange(withValue(object, [key], member), typedAt);
    else if (Object.hasOwn(object, key))
      onChange(Object.fromEntries(Object.entries(object).filter(([other]) => other !== key)), typedAt);
  }

  function add(key: string): void {
    const initial = INITIAL[offered.find((field) => keyOf(field) === key)?.control.kind ?? 'text'];
    if (initial === undefined) setBlank([...blank, key]);
    else set(key, initial);
    setAdded({ key });
  }

  function remove(key: string): void {
    setBlank(blank.filter((other) => other !== key));
    set(key, undefined);
    // The menu for adding keys is absent while all keys show, so it may appear only with the next frame.
    requestAnimationFrame(() => frame.current?.querySelector<HTMLElement>(':scope > .add-key')?.focus());
  }

  const shown = [...control.fields.filter(isShown), ...foreign];
  return (
    <div ref={frame} className={shown.length ? 'struct cells wide' : 'struct'}>
      {shown.map((field) => {
        const key = keyOf(field);
        const name = `${field.label} (${label})`;
        return (
          <div key={key} className="cell" data-key={key} data-kind={field.control.kind}>
            <div className="cell-head">
              <label htmlFor={id + key} title={[key, field.help].filter(Boolean).join(': ')}>
                {field.label}
              </label>
              {!isLeading(field) && <IconButton icon={X} label={`Remove ${name}`} onClick={() => remove(key)} />}
            </div>
            <ControlView
              id={id + key}
              control={field.control}
              path={[...path, key]}
              label={name}
              nested
              placeholder={field.control.kind === 'select' ? 'Not set' : undefined}
              value={getKey(object, key)}
              onChange={(member, typedAt) => {
                if (member === undefined && !blank.includes(key)) setBlank([...blank, key]);
                set(key, member, typedAt);
              }}
            />
          </div>
        );
      })}
      {offered.length > 0 && <KeyMenu label={label} fields={offered} onChoose={add} />}
    </div>
  );
}

interface KeyMenuProps {
  label: string;
  fields: Field[];
  onChoose: (key: string) => void;
}

function KeyMenu({ label, fields, onChoose }: KeyMenuProps): ReactElement {
  return (
    <select
      className="add-key"
      aria-label={`Add a field to ${label}`}
      value=""
      onChange={({ target }) => onChoose(target.value)}
      onKeyDown={(event) => {
        // A closed select would choose its first option at an arrow or a letter, and so add that key.
        if (event.ctrlKey || event.metaKey || event.altKey || !/^(Arrow(Down|Up)|\w)$/.test(event.key)) return;
        event.preventDefault();
        event.currentTarget.showPicker();
      }}
    >
      <option value="" hidden>
        + Add field
      </option>
      {fields.map((field) => (
        <option key={keyOf(field)} value={keyOf(field)} title={field.help}>
          {field.label}
        </option>
      ))}
    </select>
  );
}

import { type ReactElement, useState } from 'react';
import { isObject, type Json, jsonEqual } from '../../data/json.ts';
import type { Field } from '../../fields/field.ts';
import { currentDescription } from '../state/selectors.ts';
import { getState } from '../state/store.ts';
import { setField } from '../state/values.ts';
import { showYaml } from './controls/YamlControl.tsx';
import { fieldKey } from './field-tree.ts';
import { useFormStore } from './form-store.ts';

/** The example that the defaults have in a comment beside the field's key. */
export function Example({ field, value }: { field: Field; value: Json | undefined }): ReactElement | undefined {
  const example = useFormStore(({ inference }) => inference?.examples.get(fieldKey(field)));
  const [isOpen, setOpen] = useState(false);
  if (example === undefined) return undefined;
  const next = withExample(value, example);
  const isInserted = jsonEqual(next, value);
  return (
    <details className="example" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Example</summary>
      {isOpen && (
        <div>
          <pre>{showYaml(example, currentDescription(getState())?.dialect ?? 'go')}</pre>
          <button
            type="button"
            className="button small"
            aria-label={`Insert the example into ${field.label}`}
            aria-disabled={isInserted}
            onClick={() => isInserted || setField(field, next)}
          >
            {isInserted ? 'Inserted' : 'Insert'}
          </button>
        </div>
      )}
    </details>
  );
}

/** Adds the example's items or keys to a list or a map. Any other value is replaced by the example. */
function withExample(value: Json | undefined, example: Json): Json {
  if (Array.isArray(value) && Array.isArray(example))
    return [...value, ...example.filter((item) => !value.some((own) => jsonEqual(own, item)))];
  return isObject(value) && isObject(example) ? { ...example, ...value } : example;
}

import { Fragment, type ReactElement } from 'react';
import type { Field } from '../../fields/field.ts';
import { goToField } from '../state/navigation.ts';
import { currentDescription } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { fieldKey, locateField } from './field-tree.ts';

/** Says that a field is hidden, and leads to the fields that decide it. */
export function HiddenNote({ field }: { field: Field }): ReactElement {
  const form = useStore((state) => currentDescription(state)?.form);
  const parents = (form && locateField(form, field.path)?.parents) ?? [];
  const paths = [...parents, field].flatMap(({ shownBy = [] }) => shownBy);
  const deciders = [...new Set(paths.flatMap((path) => (form && locateField(form, path)?.field) ?? []))];
  return (
    <p className="help hidden-note">
      Hidden with the present {deciders.length ? 'setting of ' : 'settings'}
      {deciders.map((decider, index) => (
        <Fragment key={fieldKey(decider)}>
          {index > 0 && (index === deciders.length - 1 ? ' and ' : ', ')}
          <button type="button" className="link" onClick={() => goToField(decider.path)}>
            {decider.label}
          </button>
        </Fragment>
      ))}
      .
    </p>
  );
}

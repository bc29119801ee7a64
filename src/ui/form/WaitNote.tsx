import { Fragment, type ReactElement, useMemo } from 'react';
import { formatPath } from '../../data/path.ts';
import type { Field } from '../../fields/field.ts';
import type { Wait } from '../../fields/infer/waits.ts';
import { goToField } from '../state/navigation.ts';
import { applyChanges } from '../state/values.ts';
import { fieldKey } from './field-tree.ts';
import { useFormStore } from './form-store.ts';

const CONDITIONS = { filling: ' to be set', emptying: ' to be empty', changing: ' to change' };

/** Says which other values a field without effect waits for, and offers to set them. */
export function WaitNote({ field, onApply }: { field: Field; onApply: () => void }): ReactElement | undefined {
  // Selecting JSON avoids a render when the worker answers with new objects of the same content.
  const json = useFormStore(({ waits }) => JSON.stringify(waits?.get(fieldKey(field)) ?? []));
  const waits: Wait[] = useMemo(() => JSON.parse(json), [json]);
  const changes = waits.filter((wait) => wait.needs === 'value');
  if (!waits.length) return undefined;
  const isPlain = waits.every((wait) => wait.needs === 'value' && wait.value === true);

  function apply(): void {
    applyChanges(changes);
    onApply();
  }

  return (
    <p className="wait-note">
      Waits for{' '}
      {waits.map((wait, index) => (
        <Fragment key={formatPath(wait.path)}>
          {index > 0 && (index === waits.length - 1 ? ' and ' : ', ')}
          <button type="button" tabIndex={-1} title="Go to this field" onClick={() => goToField(wait.path)}>
            <code>{formatPath(wait.path)}</code>
          </button>
          {isPlain ? '' : conditionOf(wait)}
        </Fragment>
      ))}
      .{' '}
      {changes.length > 0 && (
        <button type="button" className="link" onClick={apply}>
          {actionOf(changes, waits.length)}
        </button>
      )}
    </p>
  );
}

function conditionOf(wait: Wait): string {
  if (wait.needs !== 'value') return CONDITIONS[wait.needs];
  return ` to be ${wait.value === true ? 'on' : wait.value === false ? 'off' : JSON.stringify(wait.value)}`;
}

function actionOf(changes: Extract<Wait, { needs: 'value' }>[], total: number): string {
  const [one, several] = changes.length < total ? ['the switch', 'the switches'] : ['it', 'them'];
  const subject = changes.length > 1 ? several : one;
  if (changes.every(({ value }) => value === true)) return `Turn ${subject} on`;
  return changes.every(({ value }) => value === false) ? `Turn ${subject} off` : `Set ${subject}`;
}

import { type RefObject, useEffect, useState } from 'react';
import type { Control, Field } from '../../fields/field.ts';
import { fieldKey } from './field-tree.ts';
import { useFormStore } from './form-store.ts';

/** Long enough for the click that took the focus to end before the row changes its height. */
const SETTLE_MS = 400;

/** The field's inferred control, or else its own. A control is not swapped while the row has the focus or a draft. */
export function useControl(field: Field, row: RefObject<HTMLElement | null>, holdsDraft: boolean): Control {
  const latest = useFormStore(({ inference }) => inference?.controls.get(fieldKey(field))) ?? field.control;
  const [shown, setShown] = useState({ field, control: latest });
  const control = shown.field === field ? shown.control : latest;
  useEffect(() => {
    const element = row.current;
    if (!element || (shown.field === field && shown.control === latest)) return;
    const adopt = (): void => {
      const isInUse = holdsDraft || element.contains(document.activeElement);
      if (shown.field !== field || !isInUse) setShown({ field, control: latest });
    };
    adopt();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const adoptSoon = (): void => {
      clearTimeout(timer);
      timer = setTimeout(adopt, SETTLE_MS);
    };
    element.addEventListener('focusout', adoptSoon);
    return () => {
      clearTimeout(timer);
      element.removeEventListener('focusout', adoptSoon);
    };
  }, [field, latest, shown, holdsDraft, row]);
  return control;
}

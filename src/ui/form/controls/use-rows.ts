import { useState } from 'react';
import { type Json, jsonEqual } from '../../../data/json.ts';
import { useStore } from '../../state/store.ts';
import type { ControlProps } from './props.ts';

export interface Row {
  /** Stays the same while the row is edited, so that focus does too. */
  id: number;
  key: string;
  /** Undefined in a row that was just added. */
  value: Json | undefined;
}

export interface RowShape {
  toRows(value: Json | undefined): Omit<Row, 'id'>[];
  toValue(rows: Row[]): Json;
}

interface Rows {
  rows: Row[];
  /** The row that was added last, which takes the focus. */
  addedId: number | undefined;
  add(): void;
  update(id: number, change: Partial<Row>, typedAt?: string): void;
  remove(id: number): void;
}

/** The rows of a list or map. Blank rows and repeated keys exist only here, until they are finished. */
export function useRows({ value, onChange }: Pick<ControlProps, 'value' | 'onChange'>, shape: RowShape): Rows {
  const epoch = useStore((state) => state.epoch);
  const [edited, setEdited] = useState<{ rows: Row[]; epoch: number; addedId?: number }>();
  const given = shape.toRows(value).map((row, id) => ({ ...row, id }));
  const holds = edited && (edited.epoch === epoch || jsonEqual(shape.toValue(edited.rows), shape.toValue(given)));
  const rows = holds ? edited.rows : given;

  function change(next: Row[], typedAt?: string): void {
    const nextValue = shape.toValue(next);
    if (!jsonEqual(nextValue, shape.toValue(given))) onChange(nextValue, typedAt);
    setEdited({ rows: next, epoch: useStore.getState().epoch });
  }

  return {
    rows,
    addedId: holds ? edited.addedId : undefined,
    add() {
      const id = rows.reduce((highest, row) => Math.max(highest, row.id), -1) + 1;
      setEdited({ rows: [...rows, { id, key: '', value: undefined }], epoch, addedId: id });
    },
    update: (id, update, typedAt) =>
      change(
        rows.map((row) => (row.id === id ? { ...row, ...update } : row)),
        typedAt,
      ),
    remove: (id) => change(rows.filter((row) => row.id !== id)),
  };
}

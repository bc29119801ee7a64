import { useState } from 'react';
import type { Finding } from '../../../data/finding.ts';
import { type Json, jsonEqual } from '../../../data/json.ts';
import type { Path } from '../../../data/path.ts';
import { useStore } from '../../state/store.ts';
import { draftAt, setDraftAt } from '../../state/unfinished.ts';
import type { ControlProps } from './props.ts';

export type Row = {
  /** Stays the same while the row is edited, so that focus does too. */
  id: number;
  key: string;
  /** Undefined in a row that was just added. */
  value: Json | undefined;
  /** Whether the user has added or edited it. */
  touched?: true;
};

export interface RowShape {
  toRows(value: Json | undefined): Omit<Row, 'id'>[];
  toValue(rows: Row[]): Json;
  /** A finding for each row that `toValue` leaves out, though it holds something. */
  check?(rows: Row[], path: Path): Finding[];
}

interface Rows {
  rows: Row[];
  /** The row that was added last, which takes the focus. */
  addedId: number | undefined;
  add(): void;
  update(id: number, change: Partial<Row>, typedAt?: string): void;
  remove(id: number): void;
}

/** The rows of a list or map. Blank rows exist only here, and rows that cannot be applied wait as a draft. */
export function useRows(
  { path, value, onChange }: Pick<ControlProps, 'path' | 'value' | 'onChange'>,
  shape: RowShape,
): Rows {
  const epoch = useStore((state) => state.epoch);
  const waiting = useStore((state) => draftAt(state, path)?.content);
  const [edited, setEdited] = useState<{ rows: Row[]; epoch: number; addedId?: number }>();
  const given = shape.toRows(value).map((row, id) => ({ ...row, id }));
  const saysTheSame = (rows: Row[]): boolean =>
    jsonEqual(shape.toValue(rows), shape.toValue(given)) && !shape.check?.(rows, path).length;
  const holds = edited && (edited.epoch === epoch || saysTheSame(edited.rows));
  const rows = holds ? edited.rows : Array.isArray(waiting) ? (waiting as Row[]) : given;

  function change(next: Row[], typedAt?: string): void {
    const nextValue = shape.toValue(next);
    if (!jsonEqual(nextValue, shape.toValue(given))) onChange(nextValue, typedAt);
    const findings = shape.check?.(next, path) ?? [];
    setDraftAt(path, findings.length ? { content: next as Json[], findings } : undefined);
    setEdited({ rows: next, epoch: useStore.getState().epoch });
  }

  return {
    rows,
    addedId: holds ? edited.addedId : undefined,
    add() {
      const id = rows.reduce((highest, row) => Math.max(highest, row.id), -1) + 1;
      setEdited({ rows: [...rows, { id, key: '', value: undefined, touched: true }], epoch, addedId: id });
    },
    update: (id, update, typedAt) =>
      change(
        rows.map((row) => (row.id === id ? { ...row, ...update, touched: true } : row)),
        typedAt,
      ),
    remove: (id) => change(rows.filter((row) => row.id !== id)),
  };
}

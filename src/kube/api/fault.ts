import type { Cursor } from '../cursor.ts';

export type FaultKind =
  'type' | 'quantity' | 'base64' | 'unknown' | 'unknown-null' | 'enum' | 'gated' | 'schema' | 'cel' | 'cel-unchecked';

/** A way in which a value does not fit its built-in type or the schema of its CRD. */
export interface Fault {
  kind: FaultKind;
  at: Cursor;
  message: string;
  fix?: string;
}

import { createContext, useContext } from 'react';
import type { Finding } from '../../../data/finding.ts';
import type { Json } from '../../../data/json.ts';
import { formatPath, overlaps, type Path, startsWith } from '../../../data/path.ts';
import type { Control } from '../../../fields/field.ts';

export interface ControlProps<Kind extends Control['kind'] = Control['kind']> {
  control: Extract<Control, { kind: Kind }>;
  /** From the root of the values. */
  path: Path;
  value: Json | undefined;
  /** `undefined` unsets. `typedAt` names the input when the change is a keystroke. */
  onChange: (value: Json | undefined, typedAt?: string) => void;
  /** The accessible name. */
  label: string;
  /** The id that a visible label points to. */
  id?: string | undefined;
  placeholder?: string | undefined;
  /** For rows that stand without a label: what their button says. */
  addLabel?: string | undefined;
  /** For a map: the keys that have fields of their own, and so can be no rows of it. */
  claimed?: readonly string[] | undefined;
  /** It is a member of a struct. */
  nested?: boolean;
}

/** What all inputs of one field share. */
export interface FieldScope {
  findings: Finding[];
  describedBy: string;
  secret: boolean;
}

export const FieldScopeContext = createContext<FieldScope>({ findings: [], describedBy: '', secret: false });

interface InputAttributes {
  id: string | undefined;
  name: string;
  'aria-label': string;
  'aria-describedby': string;
  'aria-invalid': true | undefined;
  'data-secret': true | undefined;
}

/** The attributes that scripts and screen readers rely on. */
export function useInputAttributes({ path, id, label }: Pick<ControlProps, 'path' | 'id' | 'label'>): InputAttributes {
  const { findings, describedBy, secret } = useContext(FieldScopeContext);
  // The API server's error on a bad key is traced to the whole map. It is ignored if another finding names the key.
  const liesInKey = (blamed: Path): boolean =>
    findings.some(({ inKey, field }) => inKey && field && startsWith(field, blamed));
  const invalid = findings.some(
    ({ severity, field }) => severity === 'error' && field && overlaps(field, path) && !liesInKey(field),
  );
  return {
    id,
    name: formatPath(path),
    'aria-label': label,
    'aria-describedby': describedBy,
    'aria-invalid': invalid || undefined,
    'data-secret': secret || undefined,
  };
}

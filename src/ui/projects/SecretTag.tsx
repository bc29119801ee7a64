import { KeyRound, Lock } from 'lucide-react';
import type { ReactElement } from 'react';
import { overlaps, parsePath } from '../../data/path.ts';
import type { Field } from '../../fields/field.ts';
import { currentResult } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';

/** Says how far a field's value travels. A credential may be only a part of it, and then the field is not `masked`. */
export function SecretTag({ field, masked }: { field: Field; masked: boolean }): ReactElement | false {
  const isCredential = useStore(
    (state) => currentResult(state)?.credentials.some((name) => overlaps(parsePath(name) ?? [], field.path)) ?? false,
  );
  const isKept = useStore((state) => state.keepsCredentials);
  if (isCredential) {
    const title = isKept
      ? 'Stays out of links and of tracked files'
      : 'A credential. It stays out of links, and ends with this tab unless you remember credentials in the project’s menu';
    return (
      <span className="tag" title={title}>
        <KeyRound aria-hidden /> {isKept ? 'credential' : 'this tab only'}
      </span>
    );
  }
  return (
    masked && (
      <span className="tag" title="Stays out of links">
        <Lock aria-hidden /> secret
      </span>
    )
  );
}

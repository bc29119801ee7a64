import type { ReactElement } from 'react';
import { setState } from './store.ts';

export function openDialog(dialog: ReactElement): void {
  setState({ dialog });
}

export function closeDialog(): void {
  setState({ dialog: undefined });
}

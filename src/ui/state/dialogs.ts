import type { ReactElement } from 'react';
import { setState } from './store.ts';

export type DialogRequest = ReactElement;

export function openDialog(dialog: DialogRequest): void {
  setState({ dialog });
}

export function closeDialog(): void {
  setState({ dialog: undefined });
}

import type { ReactElement, ReactNode } from 'react';

export function EmptyState({ children }: { children: ReactNode }): ReactElement {
  return <div className="empty-state">{children}</div>;
}

import { Component, type ReactNode, Suspense } from 'react';
import { messageOf } from '../state/notices.ts';
import { EmptyState } from './EmptyState.tsx';

interface BoundaryProps {
  /** Shown while the children's code loads. */
  fallback?: ReactNode;
  children: ReactNode;
}

/** Keeps a view that fails, or cannot be loaded, from taking the rest of the page with it. */
export class Boundary extends Component<BoundaryProps, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.failure === undefined)
      return <Suspense fallback={this.props.fallback}>{this.props.children}</Suspense>;
    return (
      <EmptyState>
        <p>This view could not be shown: {this.state.failure}</p>
        <button type="button" className="button" onClick={() => location.reload()}>
          Reload, keeping your work
        </button>
      </EmptyState>
    );
  }
}

import { ChevronRight } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';

interface FoldProps {
  title: string;
  /** Whether it is open until the user toggles it. */
  startsOpen?: boolean;
  /** Called only while it is open. */
  children(): ReactNode;
}

export function Fold({ title, startsOpen = false, children }: FoldProps): ReactElement {
  const [chosen, setChosen] = useState<boolean>();
  const isOpen = chosen ?? startsOpen;
  return (
    <div className="change-fold">
      <button type="button" aria-expanded={isOpen} onClick={() => setChosen(!isOpen)}>
        <ChevronRight aria-hidden /> {title}
      </button>
      {isOpen && children()}
    </div>
  );
}

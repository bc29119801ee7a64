import { useState } from 'react';
import { useStore } from '../../state/store.ts';

/** What is being typed, shown in place of the value so that `1.` or `0.50` is not rewritten. An undo ends it. */
export function useDraft(): [draft: string | undefined, setDraft: (text: string | undefined) => void] {
  const [draft, setDraft] = useState<{ text: string; epoch: number }>();
  const current = useStore(({ epoch }) => draft?.epoch === epoch);
  return [
    current ? draft?.text : undefined,
    (text) => setDraft(text === undefined ? undefined : { text, epoch: useStore.getState().epoch }),
  ];
}

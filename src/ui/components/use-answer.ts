import { useEffect, useState } from 'react';
import { messageOf } from '../state/notices.ts';

export interface Answer<T> {
  value?: T;
  failure?: string;
  /** False while the value is still that of an earlier question. */
  current: boolean;
}

/** Calls `ask` whenever its identity changes, so memoize it. A late answer to an earlier `ask` is dropped. */
export function useAnswer<T>(ask: () => Promise<T> | undefined): Answer<T> {
  const [answer, setAnswer] = useState<{ to: typeof ask; value?: T; failure?: string }>();
  useEffect(() => {
    let wanted = true;
    Promise.resolve(ask()).then(
      (value) => wanted && setAnswer({ to: ask, value }),
      (error) => wanted && setAnswer({ to: ask, failure: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [ask]);
  return { value: answer?.value, failure: answer?.failure, current: answer?.to === ask };
}

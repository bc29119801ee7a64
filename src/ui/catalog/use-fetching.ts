import { useCallback, useEffect, useRef, useState } from 'react';
import type { ChartRequest, FetchOptions } from '../../sources/remote/charts.ts';
import type { Fetching } from './chart-state.ts';
import { runFetching } from './fetching.ts';

/** See `runFetching`. */
type StartFetching = (request: ChartRequest | undefined, work: (options: FetchOptions) => Promise<void>) => void;

/** Runs one fetch at a time. It is cancelled when another starts, or when the component unmounts. */
export function useFetching(): [Fetching | undefined, StartFetching] {
  const [fetching, setFetching] = useState<Fetching>();
  const latest = useRef<Fetching>(undefined);
  const cancel = useCallback(() => {
    if (latest.current?.status === 'running') latest.current.cancel();
  }, []);
  useEffect(() => cancel, [cancel]);
  const start = useCallback<StartFetching>(
    (request, work) => {
      cancel();
      void runFetching(request, work, (next) => {
        latest.current = next;
        setFetching(next);
      });
    },
    [cancel],
  );
  return [fetching, start];
}

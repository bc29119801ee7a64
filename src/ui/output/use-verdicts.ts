import { useEffect, useState } from 'react';
import { KUBE_VERSIONS } from '../../kube/versions.ts';
import type { VersionVerdict } from '../../pipeline/judge.ts';
import { getState, subscribe } from '../state/store.ts';
import { backgroundEngine } from '../worker/engines.ts';

const IDLE_MS = 500;
const NONE: ReadonlySet<string> = new Set();

interface Verdicts {
  /** `move` sums up what the render for that version changes in the present one. */
  verdicts: ReadonlyMap<string, VersionVerdict & { move?: string }>;
  /** The versions whose verdict is about the present values. */
  current: ReadonlySet<string>;
}

/** Renders the addon for each version in the background, newest first, whenever typing pauses. */
export function useVerdicts(addonKey: string): Verdicts {
  const [verdicts, setVerdicts] = useState<Verdicts['verdicts']>(new Map());
  const [current, setCurrent] = useState(NONE);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;

    async function judgeAll(): Promise<void> {
      const round = timer;
      const { evaluated } = getState();
      if (!evaluated?.installations.some(({ key }) => key === addonKey)) return;
      let stopped = false;
      for (const version of KUBE_VERSIONS.toReversed()) {
        const verdict: VersionVerdict | undefined = stopped
          ? undefined
          : await backgroundEngine.call('verdictOn', evaluated, addonKey, version).catch(() => undefined);
        const move =
          verdict &&
          (await backgroundEngine.call('summarizeMove', evaluated, addonKey, version).catch(() => undefined));
        if (round !== timer) return;
        // What stalled the worker for one version would stall it for the next.
        stopped = verdict === undefined;
        setVerdicts((known) => new Map(known).set(version, { verdict: 'unchecked', ...verdict, move }));
        setCurrent((known) => new Set(known).add(version));
      }
    }

    function restart(): void {
      clearTimeout(timer);
      timer = setTimeout(judgeAll, IDLE_MS);
      setCurrent(NONE);
    }

    restart();
    const unsubscribe = subscribe((state, previous) => state.evaluated !== previous.evaluated && restart());
    return () => {
      unsubscribe();
      clearTimeout(timer);
      timer = undefined;
    };
  }, [addonKey]);
  return { verdicts, current };
}

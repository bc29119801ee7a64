import { type ReactElement, useEffect, useState } from 'react';
import { KUBE_VERSIONS } from '../../kube/versions.ts';
import type { VersionVerdict } from '../../workspace/engine-api.ts';
import { backgroundEngine } from '../engine/engines.ts';
import { setKubeVersion } from '../state/addons.ts';
import { currentKey } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';

const IDLE_MS = 500;
const WORDS = {
  accepted: 'accepted',
  warnings: 'accepted with warnings',
  refused: 'refused',
  unchecked: 'not checked',
};

/** On which Kubernetes versions the addon is accepted. A click makes that version the target. */
export function VersionStrip(): ReactElement {
  const target = useStore((state) => state.workspace?.kubeVersion.split('.', 2).join('.'));
  const { verdicts, outdated } = useVerdicts();
  return (
    <fieldset className="version-strip" aria-label="Kubernetes versions that accept this addon">
      <span aria-hidden>Kubernetes</span>
      {KUBE_VERSIONS.map((version) => {
        const found = verdicts.get(version);
        const verdict = outdated.has(version) || !found ? 'checking' : WORDS[found.verdict];
        const text = `Kubernetes ${version}: ${verdict}${found?.reason && !outdated.has(version) ? `. ${found.reason}` : ''}`;
        return (
          <button
            key={version}
            type="button"
            data-verdict={found?.verdict}
            aria-busy={outdated.has(version)}
            aria-label={text}
            aria-current={version === target}
            title={text}
            tabIndex={version === target ? 0 : -1}
            onClick={() => setKubeVersion(version)}
            onKeyDown={({ key, currentTarget }) => {
              const next =
                key === 'ArrowLeft'
                  ? currentTarget.previousSibling
                  : key === 'ArrowRight'
                    ? currentTarget.nextSibling
                    : null;
              if (next instanceof HTMLButtonElement) next.focus();
            }}
          >
            {version === KUBE_VERSIONS[0] ? version : version.slice(2)}
          </button>
        );
      })}
    </fieldset>
  );
}

/** Renders for each version in the background, newest first, once typing pauses. */
function useVerdicts(): { verdicts: ReadonlyMap<string, VersionVerdict>; outdated: ReadonlySet<string> } {
  const evaluated = useStore((state) => state.evaluated);
  const addons = evaluated?.addons;
  const key = useStore(currentKey);
  const [answers, setAnswers] = useState(new Map<string, VersionVerdict & { key: string; addons: typeof addons }>());
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      for (const kubeVersion of KUBE_VERSIONS.toReversed()) {
        if (!wanted || !evaluated?.addons.some((entry) => entry.key === key)) return;
        const verdict = await backgroundEngine.call('verdictOn', evaluated, key, kubeVersion).catch(() => undefined);
        if (!wanted) return;
        setAnswers((known) =>
          new Map(known).set(kubeVersion, { ...(verdict ?? { verdict: 'unchecked' }), key, addons }),
        );
        if (!verdict) return;
      }
    }, IDLE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [evaluated, addons, key]);
  return {
    verdicts: new Map([...answers].filter(([, answer]) => answer.key === key)),
    outdated: new Set(
      KUBE_VERSIONS.filter((version) => answers.get(version)?.addons !== addons || answers.get(version)?.key !== key),
    ),
  };
}

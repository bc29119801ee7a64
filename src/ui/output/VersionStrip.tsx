import type { KeyboardEvent, ReactElement } from 'react';
import { KUBE_VERSIONS } from '../../kube/versions.ts';
import { setKubeVersion } from '../state/addons.ts';
import { currentEnvironment } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { useVerdicts } from './use-verdicts.ts';

const WORDS = {
  accepted: 'accepted',
  warnings: 'accepted with warnings',
  refused: 'refused',
  unchecked: 'not checked',
};

/** On which Kubernetes versions the addon is accepted, and which of them change its objects. A click makes that version the target. */
export function VersionStrip({ addonKey }: { addonKey: string }): ReactElement {
  const target = useStore((state) => currentEnvironment(state)?.kubeVersion.split('.', 2).join('.'));
  const { verdicts, current } = useVerdicts(addonKey);
  return (
    <fieldset className="version-strip" aria-label="Kubernetes versions that accept this addon">
      <span aria-hidden>Kubernetes</span>
      {KUBE_VERSIONS.map((version) => {
        const found = verdicts.get(version);
        const move = found?.move && `Moving from ${target} changes its objects: ${found.move}.`;
        const sentences = found && [`${WORDS[found.verdict]}.`, found.reason, move].filter(Boolean);
        const verdict =
          sentences && current.has(version) ? sentences.join(' ').replace(/^([^.]*)\.$/, '$1') : 'checking';
        const text = `Kubernetes ${version}: ${verdict}`;
        return (
          <button
            key={version}
            type="button"
            data-verdict={found?.verdict}
            data-moves={move ? true : undefined}
            aria-busy={!current.has(version)}
            aria-label={text}
            aria-current={version === target}
            title={text}
            tabIndex={version === target ? 0 : -1}
            onClick={() => setKubeVersion(version)}
            onKeyDown={moveFocus}
          >
            {version === KUBE_VERSIONS[0] ? version : version.slice(2)}
          </button>
        );
      })}
    </fieldset>
  );
}

function moveFocus({ key, currentTarget: { previousSibling, nextSibling } }: KeyboardEvent<HTMLButtonElement>): void {
  const next = (key === 'ArrowLeft' && previousSibling) || (key === 'ArrowRight' && nextSibling);
  if (next instanceof HTMLButtonElement) next.focus();
}

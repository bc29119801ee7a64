import { Pin } from 'lucide-react';
import { lazy, type ReactElement, useCallback } from 'react';
import { formatValues } from '../../data/yaml/edit.ts';
import type { Output } from '../../engine/protocol.ts';
import type { AddonEntry } from '../../project/project.ts';
import { Boundary } from '../components/Boundary.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { useAnswer } from '../components/use-answer.ts';
import { compareWith, pinCurrentState } from '../state/navigation.ts';
import { currentDescription, currentEntry, currentKey } from '../state/selectors.ts';
import { type Baseline, getState, type State, useStore } from '../state/store.ts';
import { useDerived } from '../state/use-derived.ts';
import { backgroundEngine } from '../worker/engines.ts';

const ChangesEditor = lazy(() => import('../editors/ChangesEditor.tsx'));

const BASELINES: Record<Baseline, string> = {
  defaults: 'the defaults',
  pinned: 'the pinned state',
  original: 'the manifests before upgrades',
};

function availableBaselines(state: State): Baseline[] {
  const pinned: Baseline[] = state.pins.has(currentKey(state)) ? ['pinned'] : [];
  const original: Baseline[] = currentEntry(state)?.settings.upgrade ? ['original'] : [];
  return ['defaults', ...pinned, ...original];
}

function currentBaseline(state: State): Baseline {
  return availableBaselines(state).includes(state.baseline) ? state.baseline : 'defaults';
}

function baselineState(state: State): { entry: AddonEntry; kubeVersion: string } | undefined {
  const entry = currentEntry(state);
  if (!entry || !state.workspace) return undefined;
  const { kubeVersion } = state.workspace;
  switch (currentBaseline(state)) {
    case 'defaults':
      return { entry: { ...entry, values: '' }, kubeVersion };
    case 'pinned':
      return state.pins.get(entry.key);
    case 'original':
      return { entry: { ...entry, settings: { ...entry.settings, upgrade: false } }, kubeVersion };
  }
}

/** Where the defaults alone give no manifests, the first preset stands in for them. */
async function renderBaseline(entry: AddonEntry, kubeVersion: string): Promise<{ text?: string; preset?: string }> {
  const text = await backgroundEngine.call('manifestsOf', entry, kubeVersion);
  const description = currentDescription(getState());
  const preset = description?.form.presets[0];
  if (text !== undefined || entry.values !== '' || !preset) return { text };
  const values = formatValues(preset.values, description.dialect);
  return { text: await backgroundEngine.call('manifestsOf', { ...entry, values }, kubeVersion), preset: preset.title };
}

export function ChangesView({ output }: { output: Output }): ReactElement {
  const { text, pieces } = output;
  const baseline = useStore(currentBaseline);
  const choices = useDerived(availableBaselines);
  const base = useDerived(baselineState);
  const { value: before, failure } = useAnswer(
    useCallback(() => base && renderBaseline(base.entry, base.kubeVersion), [base]),
  );
  return (
    <>
      <div className="toolbar">
        <label className="inline-label">
          Compared with
          <select value={baseline} onChange={({ target }) => compareWith(target.value as Baseline)}>
            {choices.map((choice) => (
              <option key={choice} value={choice}>
                {choice === baseline && before?.preset ? `the preset ${before.preset}` : BASELINES[choice]}
              </option>
            ))}
          </select>
        </label>
        <button
          type="button"
          className="button"
          title="Compare later edits with the present state"
          onClick={pinCurrentState}
        >
          <Pin aria-hidden /> Pin this state
        </button>
      </div>
      {failure && <EmptyState>{failure}</EmptyState>}
      {before && before.text === undefined && (
        <EmptyState>
          The addon does not render with {BASELINES[baseline]}. Pin a state that does, and compare with that.
        </EmptyState>
      )}
      {before?.text === text && <EmptyState>No line differs.</EmptyState>}
      {before?.text !== undefined && before.text !== text && (
        <Boundary>
          <ChangesEditor key={before.text} before={before.text} after={pieces} />
        </Boundary>
      )}
    </>
  );
}

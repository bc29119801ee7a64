import { Pin } from 'lucide-react';
import { lazy, type ReactElement, useCallback } from 'react';
import { formatValues } from '../../data/yaml/edit.ts';
import type { Output } from '../../pipeline/result.ts';
import type { Installation } from '../../project/resolve.ts';
import { Boundary } from '../components/Boundary.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { useAnswer } from '../components/use-answer.ts';
import { compareWith, pinCurrentState } from '../state/navigation.ts';
import { currentDescription, currentInstallation, currentKey } from '../state/selectors.ts';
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
  const original: Baseline[] = currentInstallation(state)?.settings.upgrade ? ['original'] : [];
  return ['defaults', ...pinned, ...original];
}

function currentBaseline(state: State): Baseline {
  return availableBaselines(state).includes(state.baseline) ? state.baseline : 'defaults';
}

function baselineState(state: State): Installation | undefined {
  const installation = currentInstallation(state);
  if (!installation) return undefined;
  switch (currentBaseline(state)) {
    case 'defaults':
      return { ...installation, layers: [] };
    case 'pinned':
      return state.pins.get(installation.key);
    case 'original':
      return { ...installation, settings: { ...installation.settings, upgrade: false } };
  }
}

/** Where the defaults alone give no manifests, the first preset stands in for them. */
async function renderBaseline(installation: Installation): Promise<{ text?: string; preset?: string }> {
  const text = await backgroundEngine.call('manifestsOf', installation);
  const description = currentDescription(getState());
  const preset = description?.form.presets[0];
  if (text !== undefined || installation.layers.length || !preset) return { text };
  const layers = [
    { name: preset.id, text: formatValues(preset.values, description.dialect), scope: 'shared' } as const,
  ];
  return { text: await backgroundEngine.call('manifestsOf', { ...installation, layers }), preset: preset.title };
}

export function ChangesView({ output }: { output: Output }): ReactElement {
  const { text, pieces } = output;
  const baseline = useStore(currentBaseline);
  const choices = useDerived(availableBaselines);
  const base = useDerived(baselineState);
  const { value: before, failure } = useAnswer(useCallback(() => base && renderBaseline(base), [base]));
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

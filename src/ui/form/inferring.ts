import type { Inference } from '../../pipeline/inference.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import { sourceId } from '../../sources/source.ts';
import {
  allInstallations,
  currentDescription,
  currentInstallation,
  currentResult,
  descriptionOf,
} from '../state/selectors.ts';
import type { State, Store } from '../state/store.ts';
import type { EngineClient } from '../worker/client.ts';
import { useFormStore } from './form-store.ts';

const PAUSE_MS = 400;

/** A cache of inferences. `of` is the cache key for their other inputs. */
const inferences = new WeakMap<AddonDescription, { of: string; inference: Inference | undefined }>();

/**
 * Keeps the form's store in step with the addon on screen, once that has a result and while typing pauses. Inference is
 * slow, so pass an engine that does not serve keystrokes. Returns a function that stops it.
 */
export function startInferring(store: Store, engine: Pick<EngineClient, 'call'>): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running = Promise.resolve();

  async function infer(state: State): Promise<void> {
    const [installation, description] = [currentInstallation(state), currentDescription(state)];
    if (!installation || !description || !currentResult(state) || installation.source.kind === 'builtin') return;
    const others = allInstallations(state)
      .filter((other) => other !== installation && other.source.kind !== 'builtin' && descriptionOf(state, other))
      .map(({ source }) => source);
    const of = JSON.stringify([installation.kubeVersion, others.map(sourceId)]);
    const known = inferences.get(description);
    if (known?.of === of) return;
    // The form works without it, and a chart that stalls the worker is not tried again.
    const answer = engine.call('infer', installation.source, others, installation.kubeVersion);
    inferences.set(description, { of, inference: await answer.catch(() => known?.inference) });
    showInference(store.getState());
  }

  async function findWaits(state: State): Promise<void> {
    const [installation, description, result] = [
      currentInstallation(state),
      currentDescription(state),
      currentResult(state),
    ];
    if (!installation || !description || !result?.ineffective.length || !inferences.get(description)?.inference) return;
    const waits = await engine.call('waitsOf', installation, result.ineffective).catch(() => undefined);
    if (currentResult(store.getState()) === result) useFormStore.setState({ waits });
  }

  function schedule(delay: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const own = timer;
      running = running.then(async () => {
        if (own === timer) await infer(store.getState());
        if (own === timer) await findWaits(store.getState());
      });
    }, delay);
  }

  let epoch = -1;
  const unsubscribe = store.subscribe((state, previous) => {
    const isOther =
      currentInstallation(state)?.key !== currentInstallation(previous)?.key ||
      currentDescription(state) !== currentDescription(previous);
    if (isOther) {
      useFormStore.setState({ waits: undefined });
      showInference(state);
    }
    if (!isOther && state.results === previous.results) return;
    // Only typing is debounced.
    schedule(isOther || state.epoch !== epoch || !previous.results.size ? 0 : PAUSE_MS);
    epoch = state.epoch;
  });
  showInference(store.getState());
  schedule(0);
  return () => {
    clearTimeout(timer);
    unsubscribe();
  };
}

function showInference(state: State): void {
  const description = currentDescription(state);
  useFormStore.setState({ inference: description && inferences.get(description)?.inference });
}

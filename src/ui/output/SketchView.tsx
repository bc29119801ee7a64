import { lazy, type ReactElement, useCallback, useMemo } from 'react';
import { Boundary } from '../components/Boundary.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { useAnswer } from '../components/use-answer.ts';
import { PlainText } from '../editors/PlainText.tsx';
import { baseOf } from '../state/layers.ts';
import { currentDescription, currentResult } from '../state/selectors.ts';
import { getState, useStore } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { withStandIns } from './stand-ins.ts';

const ManifestEditor = lazy(() => import('../editors/ManifestEditor.tsx'));

export const NOTHING_RENDERED = 'Nothing is rendered yet. The problems below say what is needed.';

/** The manifests of an addon that has never rendered, with stand-ins for its missing values. Only ever shown. */
export function SketchView({ addonKey }: { addonKey: string }): ReactElement {
  const evaluated = useStore((state) => state.evaluated);
  const sketch = useCallback(() => {
    const state = getState();
    const installation = evaluated?.installations.find(({ key }) => key === addonKey);
    const [description, result] = [currentDescription(state), currentResult(state)];
    if (!installation || !description || !result) return undefined;
    const text = withStandIns(baseOf(state, description, installation.layers), result, '', {});
    const layers = [...installation.layers, { name: 'stand-ins', text, scope: 'environment' } as const];
    return text === '' ? undefined : engine.call('manifestsOf', { ...installation, layers });
  }, [evaluated, addonKey]);
  const { value: text } = useAnswer(sketch);
  const pieces = useMemo(() => [text ?? ''], [text]);
  if (!text?.trim()) return <EmptyState>{NOTHING_RENDERED}</EmptyState>;
  return (
    <>
      <p className="banner warning">
        <SeverityIcon severity="warning" decorative />
        <span>
          <strong>A sketch.</strong> Missing values have stand-ins, such as <code>&lt;name&gt;</code>. Fill them in to
          get manifests that you can copy.
        </span>
      </p>
      <Boundary fallback={<PlainText label="Manifests" pieces={pieces} />}>
        <ManifestEditor addonKey={addonKey} pieces={pieces} startLine={1} />
      </Boundary>
    </>
  );
}

import { lazy, type ReactElement, useCallback, useState } from 'react';
import { formatPath, type Path } from '../../data/path.ts';
import type { Output } from '../../pipeline/result.ts';
import { Boundary } from '../components/Boundary.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { useAnswer } from '../components/use-answer.ts';
import { PlainText } from '../editors/PlainText.tsx';
import { OutlineFrame } from '../outline/OutlineFrame.tsx';
import { SoleObjectBar } from '../outline/SoleObjectBar.tsx';
import { offersPatch, patchLine } from '../patches/actions.ts';
import { StepLink } from '../patches/StepLink.tsx';
import { goToField, goToTemplate, setPreviewLine, showAlone } from '../state/navigation.ts';
import { findMarked } from '../state/objects.ts';
import { soleMark } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { traceCurrentLine } from '../state/trace.ts';
import { mainWorkloadLine } from './main-workload.ts';

const ManifestEditor = lazy(() => import('../editors/ManifestEditor.tsx'));

export function ManifestsView({ addonKey, output }: { addonKey: string; output: Output }): ReactElement {
  const [cursor, setCursor] = useState<number>();
  const onLine = useCallback((line: number, by: 'cursor' | 'scroll') => {
    setPreviewLine(line);
    if (by === 'cursor') setCursor(line);
  }, []);
  const { pieces, objects } = output;
  const [startLine] = useState(() => mainWorkloadLine(pieces));
  const mark = useStore(soleMark);
  const sole = mark && findMarked(objects, mark);
  if (!pieces.some((piece) => /\S/.test(piece)))
    return <EmptyState>With these values the addon prints nothing.</EmptyState>;
  return (
    <>
      <OutlineFrame addonKey={addonKey}>
        {sole && <SoleObjectBar objects={objects} object={sole} />}
        {mark && !sole ? (
          <EmptyState>
            With these values the addon does not print {mark.object.kind}/{mark.object.name}.
            <button type="button" className="button" onClick={() => showAlone(undefined, mainWorkloadLine(pieces))}>
              Show all objects
            </button>
          </EmptyState>
        ) : (
          <Boundary fallback={<PlainText label="Manifests" pieces={pieces} startLine={startLine} />}>
            <ManifestEditor addonKey={addonKey} pieces={pieces} startLine={startLine} range={sole} onLine={onLine} />
          </Boundary>
        )}
      </OutlineFrame>
      <LineOriginBar line={cursor} />
    </>
  );
}

/** Shows where the line under the cursor comes from, as the hover does, but within reach of the keyboard. */
function LineOriginBar({ line }: { line: number | undefined }): ReactElement {
  const evaluated = useStore((state) => line && state.evaluated);
  const { value: origin } = useAnswer(
    useCallback(() => (line && evaluated ? traceCurrentLine(line) : undefined), [line, evaluated]),
  );
  const links = (lead: string, paths: Path[]): ReactElement | false =>
    paths.length > 0 && (
      <span>
        {lead}
        {paths.map((path) => (
          <button key={formatPath(path)} type="button" className="link" onClick={() => goToField(path)}>
            {formatPath(path)}
          </button>
        ))}
      </span>
    );
  return (
    <div className="line-origin" aria-live="polite">
      {origin ? (
        <>
          <span>Line {line}</span>
          {line && offersPatch(origin) && (
            <button type="button" className="link" onClick={() => patchLine(line)}>
              Change with a patch
            </button>
          )}
          {links('set by', origin.printed)}
          {origin.patch && (
            <span>
              {origin.file ? 'changed by' : 'written by'}
              <StepLink place={origin.patch} />
            </span>
          )}
          {links('shown because of', origin.deciding)}
          {origin.file && (
            <span>
              from
              <button type="button" className="link" onClick={() => goToTemplate(origin.file, origin.line)}>
                {origin.file.slice(origin.file.lastIndexOf('/') + 1)}:{origin.line}
              </button>
            </span>
          )}
        </>
      ) : (
        <span className="hint">Point at a line to see its fields, or focus a field to see its lines.</span>
      )}
    </div>
  );
}

import { lazy, type ReactElement, useCallback, useState } from 'react';
import { formatPath, type Path } from '../../data/path.ts';
import type { Output } from '../../workspace/engine-api.ts';
import { Boundary } from '../components/Boundary.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { useAnswer } from '../components/use-answer.ts';
import { PlainText } from '../editors/PlainText.tsx';
import { textPieces } from '../engine/changes.ts';
import { goToField, goToTemplate, setPreviewLine } from '../state/navigation.ts';
import { useStore } from '../state/store.ts';
import { traceCurrentLine } from '../state/trace.ts';

const ManifestEditor = lazy(() => import('../editors/ManifestEditor.tsx'));

/** The preview opens at the first of these, since that is what most fields change. */
const WORKLOAD = /^(Deployment|DaemonSet|StatefulSet)$/;

export function ManifestsView({ addonKey, output }: { addonKey: string; output: Output }): ReactElement {
  const [cursor, setCursor] = useState<number>();
  const onLine = useCallback((line: number, by: 'cursor' | 'scroll') => {
    setPreviewLine(line);
    if (by === 'cursor') setCursor(line);
  }, []);
  const startLine = output.objects.find(({ kind }) => WORKLOAD.test(kind))?.line ?? 1;
  if (!output.objects.length && !output.text.trim())
    return <EmptyState>With these values the addon prints nothing.</EmptyState>;
  return (
    <>
      <Boundary fallback={<PlainText label="Manifests" text={output.text} startLine={startLine} />}>
        <ManifestEditor addonKey={addonKey} text={textPieces(output)} startLine={startLine} onLine={onLine} />
      </Boundary>
      <LineOriginBar line={cursor} />
    </>
  );
}

/** What the hover tells, for the line under the cursor, within reach of the keyboard. */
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
          {links('set by', origin.printed)}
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

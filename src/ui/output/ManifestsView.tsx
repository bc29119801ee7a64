import { lazy, type ReactElement, useCallback, useState } from 'react';
import { formatPath, type Path } from '../../data/path.ts';
import { countNewlines } from '../../data/text.ts';
import type { Output } from '../../pipeline/result.ts';
import { Boundary } from '../components/Boundary.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { useAnswer } from '../components/use-answer.ts';
import { PlainText } from '../editors/PlainText.tsx';
import { offersPatch, patchLine } from '../patches/actions.ts';
import { StepLink } from '../patches/StepLink.tsx';
import { goToField, goToTemplate, setPreviewLine } from '../state/navigation.ts';
import { useStore } from '../state/store.ts';
import { traceCurrentLine } from '../state/trace.ts';

const ManifestEditor = lazy(() => import('../editors/ManifestEditor.tsx'));

const WORKLOAD = /\nkind: *["']?(Deployment|DaemonSet|StatefulSet)["']?\s/;

export function ManifestsView({ addonKey, output }: { addonKey: string; output: Output }): ReactElement {
  const [cursor, setCursor] = useState<number>();
  const onLine = useCallback((line: number, by: 'cursor' | 'scroll') => {
    setPreviewLine(line);
    if (by === 'cursor') setCursor(line);
  }, []);
  const { pieces } = output;
  const [startLine] = useState(() => firstWorkloadLine(pieces));
  if (!pieces.some((piece) => /\S/.test(piece)))
    return <EmptyState>With these values the addon prints nothing.</EmptyState>;
  return (
    <>
      <Boundary fallback={<PlainText label="Manifests" pieces={pieces} startLine={startLine} />}>
        <ManifestEditor addonKey={addonKey} pieces={pieces} startLine={startLine} onLine={onLine} />
      </Boundary>
      <LineOriginBar line={cursor} />
    </>
  );
}

/** The preview opens at the first workload, since that is what most fields change. */
function firstWorkloadLine(pieces: readonly string[]): number {
  let line = 1;
  for (const piece of pieces) {
    const at = piece.search(WORKLOAD);
    if (at === -1) {
      line += countNewlines(piece);
      continue;
    }
    const lines = piece.slice(0, at).split('\n');
    return line + lines.findLastIndex((text) => text.startsWith('---')) + 1;
  }
  return 1;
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

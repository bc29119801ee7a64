import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import type { Finding } from '../../data/finding.ts';
import type { Path } from '../../data/path.ts';
import { setTracedObjects } from '../outline/outline-store.ts';
import { showAlone } from '../state/navigation.ts';
import { objectIndexAt } from '../state/objects.ts';
import { currentFindings, currentOutput, renderFails, soleMark } from '../state/selectors.ts';
import { getState, useStore } from '../state/store.ts';
import { engine } from '../worker/engines.ts';
import { CodeEditor } from './CodeEditor.tsx';
import { type CodeEditorInstance, monaco } from './monaco.ts';
import './trace-hover.ts';
import type { Excerpt, LineRange } from './excerpt.ts';
import { useExcerpt } from './use-excerpt.ts';
import { numberingOf, wholeLineOf } from './use-folds.ts';

const NO_FINDINGS: Finding[] = [];

interface ManifestEditorProps {
  addonKey: string;
  pieces: readonly string[];
  startLine: number;
  /** The only lines to show. */
  range?: LineRange;
  /** The line that the user is at: under the cursor, or at the top after scrolling. */
  onLine?: (line: number, by: 'cursor' | 'scroll') => void;
}

export default function ManifestEditor({
  addonKey,
  pieces,
  startLine,
  range,
  onLine,
}: ManifestEditorProps): ReactElement {
  const [editor, setEditor] = useState<CodeEditorInstance>();
  const findings = useStore((state) => (renderFails(state) ? NO_FINDINGS : currentFindings(state)));
  const excerpt = useExcerpt(editor, addonKey, pieces, range);
  const { shownLine, options } = useNumbering(excerpt);
  useFieldHighlight(editor, addonKey, shownLine);
  useEffect(() => {
    const report = (line: number, by: 'cursor' | 'scroll'): void => onLine?.(wholeLineOf(editor?.getModel(), line), by);
    function reportScroll(): void {
      const visible = editor?.getVisibleRanges()[0];
      const cursor = editor?.getPosition();
      if (!visible) return;
      const atCursor = cursor && cursor.lineNumber > 1 && visible.containsPosition(cursor);
      report(atCursor ? cursor.lineNumber : visible.startLineNumber + 2, 'scroll');
    }
    const listeners = [
      editor?.onDidChangeCursorPosition(
        ({ position }) => editor.hasTextFocus() && report(position.lineNumber, 'cursor'),
      ),
      editor?.onDidFocusEditorText(() => report(editor.getPosition()?.lineNumber ?? 1, 'cursor')),
      editor?.onDidScrollChange(reportScroll),
    ];
    reportScroll();
    return () => {
      for (const listener of listeners) listener?.dispose();
    };
  }, [editor, onLine]);
  return (
    <CodeEditor
      view="manifests"
      name={addonKey}
      label="Manifests"
      text={excerpt.pieces}
      shownLine={shownLine}
      startLine={shownLine(startLine) || 1}
      options={options}
      findings={findings}
      onReady={setEditor}
    />
  );
}

interface Numbering {
  shownLine: (line: number) => number;
  options: monaco.editor.IEditorOptions;
}

/** The result changes only when a fold or the range moves. */
function useNumbering(excerpt: Excerpt): Numbering {
  const { folds, range } = excerpt;
  const places = [range.line, range.endLine, ...folds.flatMap(({ line, lineCount }) => [line, lineCount])].join();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `places` stands for the folds and the range
  return useMemo(
    () => ({
      shownLine: (line) => excerpt.shownLine(line),
      options: numberingOf(excerpt),
    }),
    [places],
  );
}

/** Marks the lines of the focused field. They are scrolled to once for each focus, so that edits keep the view still. */
function useFieldHighlight(
  editor: CodeEditorInstance | undefined,
  addonKey: string,
  shownLine: Numbering['shownLine'],
): void {
  const field = useStore((state) => state.focusedField);
  const evaluated = useStore((state) => state.evaluated);
  const marks = useRef<monaco.editor.IEditorDecorationsCollection>(undefined);
  // An editor that opens in order to show a line stays there, whichever field had the focus last.
  const revealed = useRef<Path>(getState().destination?.kind === 'manifests' ? field : undefined);
  useEffect(() => {
    if (!editor) return;
    marks.current ??= editor.createDecorationsCollection();
    if (!field || !evaluated || renderFails(getState())) {
      marks.current.clear();
      setTracedObjects([]);
      return;
    }
    let current = true;
    // Waiting a moment keeps the worker free for the next keystroke; the marks move with the text meanwhile.
    const timer = setTimeout(
      async () => {
        const lines = await engine.call('linesOf', evaluated, addonKey, field).catch(() => undefined);
        if (!current || !lines) return;
        const objects = currentOutput(getState())?.objects ?? [];
        const strongest = lines.printed.length ? lines.printed : lines.decided;
        setTracedObjects([...new Set(strongest.map((line) => objectIndexAt(objects, line)))]);
        const printed = new Set(lines.printed.map(shownLine).filter(Boolean));
        const decided = [...new Set(lines.decided.map(shownLine))].filter((line) => line && !printed.has(line));
        marks.current?.set([...decorate([...printed], 'traced-printed'), ...decorate(decided, 'traced-decided')]);
        const shown = lines.printed.length ? [...printed] : decided;
        if (revealed.current === field || strongest[0] === undefined) return;
        revealed.current = field;
        const visible = editor.getVisibleRanges();
        const inView = shown.some((line) =>
          visible.some((range) => range.startLineNumber <= line && line < range.endLineNumber),
        );
        if (inView || getState().destination !== undefined || editor.hasTextFocus()) return;
        const holder = soleMark(getState()) && objects[objectIndexAt(objects, strongest[0])];
        if (shown[0]) {
          editor.revealLineInCenter(shown[0], monaco.editor.ScrollType.Immediate);
        } else if (holder) {
          // The effect runs again for that object's lines, and then scrolls to the field's.
          revealed.current = undefined;
          showAlone(holder);
        }
      },
      revealed.current === field ? 120 : 0,
    );
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [editor, addonKey, field, evaluated, shownLine]);
}

/** One decoration for each run of lines. */
function decorate(lines: number[], className: string): monaco.editor.IModelDeltaDecoration[] {
  const runs: [first: number, last: number][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run?.[1] === line - 1) run[1] = line;
    else runs.push([line, line]);
  }
  return runs.map(([first, last]) => ({
    range: new monaco.Range(first, 1, last, 1),
    options: {
      isWholeLine: true,
      className,
      linesDecorationsClassName: `${className}-bar`,
      overviewRuler: { color: '#5b7cf0', position: monaco.editor.OverviewRulerLane.Left },
    },
  }));
}

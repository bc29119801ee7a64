import { Editor } from '@monaco-editor/react';
import { type ReactElement, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { Finding } from '../../data/finding.ts';
import { useMediaQuery } from '../components/use-media-query.ts';
import { arrive } from '../state/navigation.ts';
import { useStore } from '../state/store.ts';
import { type CodeEditorInstance, EDITOR_OPTIONS, markFindings, monaco, wrappingFor } from './monaco.ts';
import { PlainText } from './PlainText.tsx';
import { syncModel } from './sync-model.ts';

const LINE_OF = {
  manifests: (finding: Finding) => finding.outputLine,
  values: (finding: Finding) => finding.valuesLine,
  patch: (finding: Finding) => finding.patch?.line,
  template: (finding: Finding) => finding.template?.line,
};

interface CodeEditorProps {
  view: keyof typeof LINE_OF;
  /** Names the document within the view. Give the component this as its `key` too. */
  name: string;
  label: string;
  /** A long text comes in pieces of whole lines, so that an edit need not read all of it. */
  text: string | readonly string[];
  findings: Finding[];
  /** Where `text` is an excerpt: the line of it that shows a line of a finding or a destination. */
  shownLine?: (line: number) => number;
  /** The line at the top when the document is first shown. */
  startLine?: number;
  /** Absent for a read-only editor. */
  onChange?: (text: string) => void;
  onReady?: (editor: CodeEditorInstance) => void;
  options?: monaco.editor.IStandaloneEditorConstructionOptions;
}

/** The scroll position and cursor of each document, kept while another is shown. */
const viewStates = new Map<string, monaco.editor.ICodeEditorViewState | null>();

const sameLine = (line: number): number => line;

/** What follows the key or the dash in a line of YAML, within its quotes if it has any. */
function valueIn(text: string, line: number): monaco.Range {
  const [, lead = '', quote = ''] = /^(\s*(?:- )?(?:.*?:(?: |$))?)(["']?)/.exec(text) ?? [];
  return new monaco.Range(line, lead.length + quote.length + 1, line, text.length - quote.length + 1);
}

export function useEditorTheme(): string {
  return useMediaQuery('(prefers-color-scheme: dark)') ? 'addonsmith-dark' : 'addonsmith-light';
}

export function CodeEditor({
  view,
  name,
  label,
  text,
  findings,
  onChange,
  onReady,
  options,
  shownLine = sameLine,
  startLine = 1,
}: CodeEditorProps): ReactElement {
  const path = `inmemory://${view}/${encodeURIComponent(name)}`;
  const [editor, setEditor] = useState<CodeEditorInstance>();
  const pieces = useMemo(() => [text].flat(), [text]);
  const [initial] = useState(() => pieces.join(''));
  const shown = useRef<readonly string[]>(undefined);
  const syncing = useRef(false);
  const firstLine = useRef(startLine);
  const readOnly = onChange === undefined;
  const wordWrapOverride1 = wrappingFor(pieces);
  const allOptions = useMemo(
    () => ({ ...EDITOR_OPTIONS, ...options, wordWrapOverride1, readOnly, ariaLabel: label, tabFocusMode: readOnly }),
    [options, wordWrapOverride1, readOnly, label],
  );

  useLayoutEffect(() => {
    const model = editor?.getModel();
    if (!model) return;
    syncing.current = true;
    syncModel(model, shown.current ?? [model.getValue()], pieces, readOnly);
    syncing.current = false;
    // Monaco would wait for the next frame, and then delay it.
    if (readOnly && shown.current) editor?.render();
    shown.current = pieces;
  }, [editor, pieces, readOnly]);

  useLayoutEffect(() => {
    if (!editor) return;
    const viewState = viewStates.get(path);
    if (viewState) {
      editor.restoreViewState(viewState);
    } else {
      editor.setScrollTop(editor.getTopForLineNumber(firstLine.current));
      // A line near the end cannot scroll to the top, so the cursor says which object is meant.
      editor.setPosition({ lineNumber: firstLine.current, column: 1 });
    }
    return () => void viewStates.set(path, editor.saveViewState());
  }, [editor, path]);

  useEffect(() => {
    const model = editor?.getModel();
    if (model) markFindings(model, findings, (finding) => shownLine(LINE_OF[view](finding) ?? 0));
  }, [editor, findings, view, shownLine]);

  const target = useStore(({ destination }) => (destination?.kind === view ? destination : undefined));
  useEffect(() => {
    if (!editor || !target) return;
    editor.layout();
    const line = shownLine(target.line);
    editor.setPosition({ lineNumber: line, column: 1 });
    if (target.selectsValue) editor.setSelection(valueIn(editor.getModel()?.getLineContent(line) ?? '', line));
    if (target.focus) {
      editor.revealLineInCenterIfOutsideViewport(line, monaco.editor.ScrollType.Immediate);
      editor.focus();
    } else {
      editor.setScrollTop(editor.getTopForLineNumber(line - 1));
    }
    arrive();
  }, [editor, target, shownLine]);

  return (
    <Editor
      wrapperProps={{ className: 'editor', 'data-view': view }}
      className="editor-host"
      path={path}
      defaultValue={initial}
      defaultLanguage={view === 'template' ? 'template' : 'yaml'}
      theme={useEditorTheme()}
      options={allOptions}
      saveViewState={false}
      loading={<PlainText label={label} pieces={pieces} startLine={startLine} />}
      onMount={(mounted) => {
        setEditor(mounted);
        onReady?.(mounted);
      }}
      // Given a listener, the component reads the whole text at each change.
      onChange={
        onChange &&
        ((typed = '') => {
          if (syncing.current) return;
          shown.current = [typed];
          onChange(typed);
        })
      }
    />
  );
}

import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { useStore } from '../state/store.ts';
import { Excerpt } from './excerpt.ts';
import { type CodeEditorInstance, monaco } from './monaco.ts';

const FOLD_LOOK = {
  isWholeLine: true,
  className: 'folded-line',
  after: { content: ' Show them', inlineClassName: 'folded-link' },
} satisfies monaco.editor.IModelDecorationOptions;

const excerpts = new WeakMap<monaco.editor.ITextModel, { current: Excerpt }>();
/** By addon, so that the scroll position which is kept while another view is shown still fits. */
const openedFolds = new Map<string, ReadonlySet<number>>();

/** The number that a line of the model has in the whole manifests. */
export function wholeLineOf(model: monaco.editor.ITextModel | null | undefined, line: number): number {
  return (model && excerpts.get(model)?.current.wholeLine(line)) ?? line;
}

/** Lines keep the numbers that they have in the whole text. */
export function numberingOf(excerpt: Excerpt): monaco.editor.IEditorOptions {
  if (!excerpt.folds.length) return { lineNumbers: 'on' };
  return { lineNumbers: (line) => String(excerpt.wholeLine(line)), lineNumbersMinChars: 6 };
}

/** What the editor is to hold. A fold opens on a click, on Enter, and when something leads to one of its lines. */
export function useExcerpt(
  editor: CodeEditorInstance | undefined,
  addonKey: string,
  whole: readonly string[],
): Excerpt {
  const [opened, setOpened] = useState(() => openedFolds.get(addonKey) ?? new Set<number>());
  const latest = useRef<Excerpt>(undefined as never);
  latest.current = useMemo(() => new Excerpt(whole, opened, latest.current), [whole, opened]);
  const open = useCallback((...ids: number[]) => setOpened((before) => new Set([...before, ...ids])), []);
  useEffect(() => void openedFolds.set(addonKey, opened), [addonKey, opened]);

  const sought = useStore(({ destination }) => (destination?.kind === 'manifests' ? destination.line : 0));
  const hiding = latest.current.foldHiding(sought);
  if (hiding) open(hiding.id);

  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model) return;
    excerpts.set(model, latest);
    const listeners = listenForFolds(editor, latest, open);
    return () => {
      for (const listener of listeners) listener.dispose();
    };
  }, [editor, open]);

  const notes = latest.current.folds.map(({ shownAt }) => shownAt).join();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `notes` stands for the folds
  useEffect(() => {
    const marks = editor?.createDecorationsCollection(
      latest.current.folds.map(({ shownAt }) => ({
        range: new monaco.Range(shownAt, 1, shownAt, Number.MAX_SAFE_INTEGER),
        options: FOLD_LOOK,
      })),
    );
    return () => marks?.clear();
  }, [editor, notes]);
  return latest.current;
}

function listenForFolds(
  editor: CodeEditorInstance,
  excerpt: { current: Excerpt },
  open: (...ids: number[]) => void,
): monaco.IDisposable[] {
  function openAtCursor(): void {
    const selection = editor.getSelection();
    const fold = selection?.isEmpty() && excerpt.current.foldShownAt(selection.startLineNumber);
    if (fold) open(fold.id);
  }

  /** What leaves the editor is never an excerpt. */
  function copyWhole({ clipboardData }: ClipboardEvent): void {
    const selection = editor.getSelection();
    const selected = selection && editor.getModel()?.getValueInRange(selection);
    const restored = selected && excerpt.current.restore(selected, selection.startLineNumber);
    if (!restored || restored === selected) return;
    clipboardData?.clearData();
    clipboardData?.setData('text/plain', restored);
  }

  const container = editor.getContainerDomNode();
  container.addEventListener('copy', copyWhole);
  return [
    { dispose: () => container.removeEventListener('copy', copyWhole) },
    editor.onMouseUp(({ event, target }) => event.leftButton && target.position && openAtCursor()),
    editor.onKeyDown((event) => {
      if (event.keyCode !== monaco.KeyCode.Enter || !editor.hasTextFocus()) return;
      event.preventDefault();
      openAtCursor();
    }),
    editor.addAction({
      id: 'addonsmith.showSchemas',
      label: 'Show All Folded Schemas',
      contextMenuGroupId: 'navigation',
      run: () => open(...excerpt.current.folds.map(({ id }) => id)),
    }),
  ];
}

/** How an editor that holds an excerpt shows its folds, opens them, and keeps them out of what is copied. */
import { useEffect, useRef } from 'react';
import { flushSync } from 'react-dom';
import { showAlone } from '../state/navigation.ts';
import { soleMark } from '../state/selectors.ts';
import { getState } from '../state/store.ts';
import type { Excerpt, Fold } from './excerpt.ts';
import { type CodeEditorInstance, monaco } from './monaco.ts';

const GO_TO_LINE = 'editor.action.gotoLine';
const FOLD_LOOK = {
  isWholeLine: true,
  className: 'folded-line',
  inlineClassName: 'folded-link',
} satisfies monaco.editor.IModelDecorationOptions;

interface Folding {
  excerpt: Excerpt;
  open: (folds: Fold[]) => void;
  /** The line of the whole text to bring back to the top, once all folds are open. */
  top?: number;
}

const foldings = new WeakMap<monaco.editor.ITextModel, Folding>();

/** The number that a line of the model has in the whole manifests. */
export function wholeLineOf(model: monaco.editor.ITextModel | null | undefined, line: number): number {
  return (model && foldings.get(model)?.excerpt.wholeLine(line)) ?? line;
}

/** Lines keep the numbers that they have in the whole text. */
export function numberingOf(excerpt: Excerpt): monaco.editor.IEditorOptions {
  if (!excerpt.folds.length && excerpt.range.line === 1) return { lineNumbers: 'on' };
  return { lineNumbers: (line) => String(excerpt.wholeLine(line)), lineNumbersMinChars: 6 };
}

/** Call it after the effect that brings the excerpt into the editor. A fold opens on a click and on Enter. */
export function useFolds(editor: CodeEditorInstance | undefined, excerpt: Excerpt, open: Folding['open']): void {
  const folding = Object.assign(useRef<Folding>({ excerpt, open }).current, { excerpt, open });
  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model) return;
    foldings.set(model, folding);
    const listeners = [...listenForOpening(editor, folding), listenForCopying(editor, folding)];
    return () => {
      for (const listener of listeners) listener.dispose();
    };
  }, [editor, folding]);

  const notes = excerpt.folds.map(({ shownAt }) => shownAt).join();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `notes` stands for the folds
  useEffect(() => {
    if (folding.top) editor?.setScrollTop(editor.getTopForLineNumber(folding.top), monaco.editor.ScrollType.Immediate);
    folding.top = undefined;
    const marks = editor?.createDecorationsCollection(
      excerpt.folds.map(({ shownAt }) => ({
        range: new monaco.Range(shownAt, 1, shownAt, Number.MAX_SAFE_INTEGER),
        options: FOLD_LOOK,
      })),
    );
    return () => marks?.clear();
  }, [editor, notes]);
}

function listenForOpening(editor: CodeEditorInstance, folding: Folding): monaco.IDisposable[] {
  function openAtCursor(): void {
    const selection = editor.getSelection();
    const fold = selection?.isEmpty() && folding.excerpt.foldShownAt(selection.startLineNumber);
    if (fold) folding.open([fold]);
  }

  function openAll(): void {
    const { excerpt } = folding;
    if (!excerpt.folds.length) return;
    folding.top = excerpt.wholeLine(editor.getVisibleRanges()[0]?.startLineNumber ?? 1);
    folding.open(excerpt.folds);
  }

  const goToLine = editor.getAction(GO_TO_LINE);
  return [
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
      run: openAll,
    }),
    // Monaco's own counts the lines of the model.
    editor.addAction({
      id: GO_TO_LINE,
      label: 'Go to Line…',
      keybindings: [
        (/Mac/.test(navigator.userAgent) ? monaco.KeyMod.WinCtrl : monaco.KeyMod.CtrlCmd) | monaco.KeyCode.KeyG,
      ],
      run() {
        if (soleMark(getState())) flushSync(() => showAlone(undefined));
        openAll();
        return goToLine?.run();
      },
    }),
  ];
}

function listenForCopying(editor: CodeEditorInstance, folding: Folding): monaco.IDisposable {
  function copyWhole({ clipboardData }: ClipboardEvent): void {
    const [selection, model] = [editor.getSelection(), editor.getModel()];
    if (!selection || !model || !editor.hasTextFocus()) return;
    const line = selection.startLineNumber;
    // With nothing selected, Monaco copies the line.
    const selected = selection.isEmpty() ? model.getLineContent(line) : model.getValueInRange(selection);
    const restored = folding.excerpt.restore(selected, line);
    if (restored === selected) return;
    clipboardData?.clearData();
    clipboardData?.setData('text/plain', restored);
  }

  const controller = new AbortController();
  for (const type of ['copy', 'cut'] as const) {
    editor.getContainerDomNode().addEventListener(type, copyWhole, { signal: controller.signal });
  }
  return { dispose: () => controller.abort() };
}

import { DiffEditor } from '@monaco-editor/react';
import { type ReactElement, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useEditorTheme } from '../editors/CodeEditor.tsx';
import { type Excerpt, excerptsToCompare, type Fold, type Pair } from '../editors/excerpt.ts';
import { EDITOR_OPTIONS, type monaco } from '../editors/monaco.ts';
import { syncModel } from '../editors/sync-model.ts';
import { numberingOf, useFolds } from '../editors/use-folds.ts';

const OPTIONS = {
  ...EDITOR_OPTIONS,
  readOnly: true,
  tabFocusMode: true,
  originalAriaLabel: 'Before',
  modifiedAriaLabel: 'Now',
  ignoreTrimWhitespace: false,
  renderSideBySideInlineBreakpoint: 1100,
  renderOverviewRuler: false,
  renderGutterMenu: false,
  renderMarginRevertIcon: false,
  hideUnchangedRegions: { enabled: true, contextLineCount: 4 },
} satisfies monaco.editor.IDiffEditorConstructionOptions;

interface ChangesEditorProps {
  /** Read only on mount, so pass it as the component's `key` too. */
  before: string;
  after: readonly string[];
}

export default function ChangesEditor({ before, after }: ChangesEditorProps): ReactElement {
  const [editor, setEditor] = useState<monaco.editor.IStandaloneDiffEditor>();
  const [opened, setOpened] = useState<Fold[]>([]);
  const latest = useRef<Pair<Excerpt>>(undefined);
  const excerpts = useMemo(() => excerptsToCompare([[before], after], opened, latest.current), [before, after, opened]);
  latest.current = excerpts;
  const [initial] = useState(() => ({ original: excerpts[0].pieces.join(''), modified: excerpts[1].pieces.join('') }));
  const shown = useRef<Pair<Excerpt>>(undefined);

  // Replacing a whole text, as new props would, unfolds every unchanged region.
  useLayoutEffect(() => {
    if (!editor) return;
    for (const [side, pane] of [editor.getOriginalEditor(), editor.getModifiedEditor()].entries()) {
      const [model, excerpt] = [pane.getModel(), excerpts[side] as Excerpt];
      if (model) syncModel(model, shown.current?.[side]?.pieces ?? [model.getValue()], excerpt.pieces, true);
      pane.updateOptions(numberingOf(excerpt));
    }
    shown.current = excerpts;
  }, [editor, excerpts]);

  const open = (folds: Fold[]): void => setOpened([...opened, ...folds]);
  useFolds(editor?.getOriginalEditor(), excerpts[0], open);
  useFolds(editor?.getModifiedEditor(), excerpts[1], open);

  // @monaco-editor/react would dispose of the models while the editor still shows them, which throws.
  useLayoutEffect(
    () => () => {
      const models = editor?.getModel();
      editor?.setModel(null);
      models?.original.dispose();
      models?.modified.dispose();
    },
    [editor],
  );

  return (
    <DiffEditor
      {...initial}
      wrapperProps={{ className: 'editor', 'data-view': 'changes', 'data-folded': excerpts[1].folds.length > 0 }}
      language="yaml"
      keepCurrentOriginalModel
      keepCurrentModifiedModel
      theme={useEditorTheme()}
      options={OPTIONS}
      loading={null}
      onMount={setEditor}
    />
  );
}

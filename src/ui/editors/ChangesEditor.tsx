import { DiffEditor } from '@monaco-editor/react';
import { type ReactElement, useLayoutEffect, useState } from 'react';
import { useEditorTheme } from './CodeEditor.tsx';
import { EDITOR_OPTIONS, type monaco } from './monaco.ts';
import { syncModel } from './sync-model.ts';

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

/** `before` is read once: give it as the `key` too. */
export default function ChangesEditor({ before, after }: { before: string; after: string }): ReactElement {
  const [editor, setEditor] = useState<monaco.editor.IStandaloneDiffEditor>();
  const [initial] = useState({ original: before, modified: after });

  // Replacing a whole text, as new props would, unfolds every unchanged region.
  useLayoutEffect(() => {
    const model = editor?.getModel()?.modified;
    if (model) syncModel(model, [model.getValue()], [after], true);
  }, [editor, after]);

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
      wrapperProps={{ className: 'editor', 'data-view': 'changes' }}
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

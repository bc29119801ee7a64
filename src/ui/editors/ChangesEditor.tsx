import { DiffEditor } from '@monaco-editor/react';
import { type ReactElement, useLayoutEffect, useRef } from 'react';
import { useEditorTheme } from './CodeEditor.tsx';
import { EDITOR_OPTIONS, type monaco } from './monaco.ts';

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

export default function ChangesEditor({ before, after }: { before: string; after: string }): ReactElement {
  const editor = useRef<monaco.editor.IStandaloneDiffEditor>(undefined);
  // @monaco-editor/react would dispose of the models while the editor still shows them, which throws.
  useLayoutEffect(
    () => () => {
      const models = editor.current?.getModel();
      editor.current?.setModel(null);
      models?.original.dispose();
      models?.modified.dispose();
    },
    [],
  );
  return (
    <DiffEditor
      wrapperProps={{ className: 'editor', 'data-view': 'changes' }}
      language="yaml"
      original={before}
      modified={after}
      keepCurrentOriginalModel
      keepCurrentModifiedModel
      theme={useEditorTheme()}
      options={OPTIONS}
      loading={null}
      onMount={(mounted) => {
        editor.current = mounted;
      }}
    />
  );
}

import { DiffEditor } from '@monaco-editor/react';
import type { ReactElement } from 'react';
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
  // The editor throws on unmount unless it keeps its models, and so needs fixed paths for them.
  return (
    <DiffEditor
      wrapperProps={{ className: 'editor', 'data-view': 'changes' }}
      language="yaml"
      original={before}
      modified={after}
      originalModelPath="inmemory://changes/before"
      modifiedModelPath="inmemory://changes/after"
      keepCurrentOriginalModel
      keepCurrentModifiedModel
      theme={useEditorTheme()}
      options={OPTIONS}
      loading={null}
      onMount={(editor) => {
        const { original, modified } = editor.getModel() ?? {};
        if (original?.getValue() !== before) original?.setValue(before);
        if (modified?.getValue() !== after) modified?.setValue(after);
      }}
    />
  );
}

import { useEffect } from 'react';
import { unlessBadInput } from '../../data/input-error.ts';
import { parsePath } from '../../data/path.ts';
import { membersAlong } from '../../data/yaml/text/members.ts';
import { valuesRoot } from '../../data/yaml/values.ts';
import { currentText } from '../state/layers.ts';
import { currentDescription, currentResult } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { type CodeEditorInstance, monaco } from './monaco.ts';

/** Labels each credential in the values editor, and says whether it is kept only in this tab. */
export function useCredentialMarks(editor: CodeEditorInstance | undefined): void {
  const credentials = useStore((state) => currentResult(state)?.credentials.join('\n'));
  const text = useStore(currentText);
  const dialect = useStore((state) => currentDescription(state)?.dialect);
  // No-break spaces keep the label together when the editor wraps a long line.
  const note = useStore((state) => (state.keepsCredentials ? 'credential' : 'credential: this tab only')).replaceAll(
    ' ',
    '\u00a0',
  );
  useEffect(() => {
    const model = editor?.getModel();
    if (!editor || !model || !dialect || !credentials) return;
    const root = unlessBadInput(() => valuesRoot(text));
    const lines = credentials.split('\n').flatMap((name) => {
      const path = parsePath(name) ?? [];
      const member = root && unlessBadInput(() => membersAlong(root, path, dialect)[path.length - 1]);
      return member ? [text.slice(0, member.value.start).split('\n').length] : [];
    });
    const marks = editor.createDecorationsCollection(
      [...new Set(lines)]
        .filter((line) => line <= model.getLineCount())
        .map((line) => ({
          range: new monaco.Range(line, 1, line, model.getLineMaxColumn(line)),
          options: {
            after: {
              content: note,
              inlineClassName: 'credential-mark',
              cursorStops: monaco.editor.InjectedTextCursorStops.None,
            },
          },
        })),
    );
    return () => marks.clear();
  }, [editor, text, dialect, credentials, note]);
}

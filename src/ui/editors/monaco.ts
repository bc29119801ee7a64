import './monaco-clipboard.ts';
import { loader } from '@monaco-editor/react';
import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/yaml/register';
import type { Finding } from '../../data/finding.ts';
import EditorWorker from './editor.worker.ts?worker';
import { TEMPLATE_GRAMMAR } from './template-grammar.ts';
import { THEMES } from './themes.ts';

export { monaco };
export type CodeEditorInstance = monaco.editor.IStandaloneCodeEditor;

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };
// Without this, @monaco-editor/react loads the editor from a CDN.
loader.config({ monaco });
for (const [name, theme] of Object.entries(THEMES)) monaco.editor.defineTheme(name, theme);
// Colouring brackets parses the whole text at each edit, and is an option of the model.
monaco.editor.onDidCreateModel((model) =>
  model.updateOptions({ bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false } }),
);
monaco.languages.register({ id: 'template' });
monaco.languages.setMonarchTokensProvider('template', TEMPLATE_GRAMMAR);
document.fonts.addEventListener('loadingdone', () => monaco.editor.remeasureFonts());

export const EDITOR_OPTIONS = {
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 12.5,
  lineHeight: 19,
  tabSize: 2,
  detectIndentation: false,
  padding: { top: 8, bottom: 8 },
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  scrollbar: { useShadows: false, verticalScrollbarSize: 12, horizontalScrollbarSize: 10 },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  lineNumbersMinChars: 5,
  renderLineHighlightOnlyWhenFocus: true,
  renderValidationDecorations: 'on',
  stickyScroll: { enabled: false },
  occurrencesHighlight: 'off',
  colorDecorators: false,
  links: false,
  wordWrap: 'on',
  wrappingIndent: 'deepIndent',
  fixedOverflowWidgets: true,
  automaticLayout: true,
} satisfies monaco.editor.IStandaloneEditorConstructionOptions;

/** Monaco measures every character of a text before it draws one line wrapped. */
const MOST_WRAPPED_CHARACTERS = 3_000_000;

export function wrappingFor(pieces: readonly string[]): 'off' | 'inherit' {
  return pieces.reduce((length, piece) => length + piece.length, 0) > MOST_WRAPPED_CHARACTERS ? 'off' : 'inherit';
}

const MARKER_SEVERITY = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Info,
};

export function markFindings(
  model: monaco.editor.ITextModel,
  findings: Finding[],
  lineOf: (finding: Finding) => number,
): void {
  const markers = findings.flatMap((finding) => {
    const line = lineOf(finding);
    if (!line || line > model.getLineCount()) return [];
    return {
      severity: MARKER_SEVERITY[finding.severity],
      message: `${finding.message}\n${finding.fix}`,
      code: finding.rule,
      startLineNumber: line,
      endLineNumber: line,
      startColumn: model.getLineFirstNonWhitespaceColumn(line) || 1,
      endColumn: model.getLineMaxColumn(line),
    };
  });
  monaco.editor.setModelMarkers(model, 'addonsmith', markers);
}

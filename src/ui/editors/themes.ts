import type { editor } from 'monaco-editor/editor';

interface Palette {
  text: string;
  muted: string;
  key: string;
  string: string;
  literal: string;
  action: string;
  background: string;
  raised: string;
  border: string;
}

// Monaco takes no CSS variables, so these repeat the colours of styles/tokens.css.
function theme(base: editor.BuiltinTheme, palette: Palette): editor.IStandaloneThemeData {
  const { text, muted, key, string, literal, action, background, raised, border } = palette;
  const tokens = { '': text, comment: muted, type: key, string, 'string.yaml': string, operators: muted, action };
  const literals = ['number', 'keyword'].map((token) => ({ token, foreground: literal }));
  return {
    base,
    inherit: true,
    rules: [...Object.entries(tokens).map(([token, foreground]) => ({ token, foreground })), ...literals],
    colors: {
      'editor.background': background,
      'editor.foreground': text,
      'editor.lineHighlightBackground': raised,
      'editor.lineHighlightBorder': raised,
      'editor.placeholder.foreground': muted,
      'editorLineNumber.foreground': muted,
      'editorLineNumber.dimmedForeground': muted,
      'editorLineNumber.activeForeground': text,
      'editorIndentGuide.background1': `${border}90`,
      'editorIndentGuide.activeBackground1': border,
      'editorWidget.background': raised,
      'editorWidget.border': border,
      'diffEditor.insertedLineBackground': '#2ea04320',
      'diffEditor.insertedTextBackground': '#2ea04328',
      'diffEditor.removedLineBackground': '#f8514918',
      'diffEditor.removedTextBackground': '#f8514922',
      'diffEditor.unchangedRegionBackground': raised,
      'diffEditor.unchangedRegionShadow': '#00000000',
    },
  };
}

export const THEMES = {
  'addonsmith-light': theme('vs', {
    text: '#1b2029',
    muted: '#5a6372',
    key: '#2546b8',
    string: '#1b2029',
    literal: '#9a4300',
    action: '#8130b8',
    background: '#ffffff',
    raised: '#f5f6f9',
    border: '#dcdfe6',
  }),
  'addonsmith-dark': theme('vs-dark', {
    text: '#e2e6ee',
    muted: '#98a1b2',
    key: '#93b0ff',
    string: '#e2e6ee',
    literal: '#f2b176',
    action: '#d5a6fa',
    background: '#12151b',
    raised: '#191d25',
    border: '#2c323e',
  }),
};

import type { languages } from 'monaco-editor/editor';

/** Colours YAML with Go template or Jinja tags in it, which the YAML grammar cannot. */
export const TEMPLATE_GRAMMAR: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/\{\{-?\s*\/\*|\{#/, 'comment', '@comment'],
      [/\{[{%]/, 'action', '@tag'],
      [/(^|\s)#[^{]*/, 'comment'],
      [/[\w./-]+(?=:(\s|$))/, 'type'],
      [/[\w./-]+/, ''],
    ],
    comment: [
      [/\*\/\s*-?\}\}|#\}/, 'comment', '@pop'],
      [/./, 'comment'],
    ],
    tag: [
      [/[}%]\}/, 'action', '@pop'],
      [/"(\\.|[^"\\])*"|'[^']*'/, 'number'],
      [/./, 'action'],
    ],
  },
};

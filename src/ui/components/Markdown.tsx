import type { ReactElement } from 'react';
import ReactMarkdown, { type Components, type Options } from 'react-markdown';
import remarkGfm from 'remark-gfm';

/** A relative link leads nowhere here, and a picture would tell its server who reads the text. */
const COMPONENTS: Components = {
  a: ({ href = '', children }) =>
    /^(https?|mailto):/i.test(href) ? (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  img: () => null,
};

/** In a comment, `<name>` is a placeholder, `\.` is part of a pattern, and `#` or an indent mean nothing. */
const NOT_IN_HELP = ['htmlFlow', 'htmlText', 'characterEscape', 'headingAtx', 'setextUnderline', 'codeIndented'];

function asHelp(this: { data(): object }): void {
  const data: { micromarkExtensions?: object[] } = this.data();
  data.micromarkExtensions = [...(data.micromarkExtensions ?? []), { disable: { null: NOT_IN_HELP } }];
}

const PLUGINS = {
  help: [[remarkGfm, { singleTilde: false }], asHelp],
  document: [remarkGfm],
} satisfies Record<string, Options['remarkPlugins']>;

export interface MarkdownProps {
  text: string;
  kind: keyof typeof PLUGINS;
}

/** A chart's Markdown, which is untrusted: none of its HTML is rendered, and nothing is fetched. */
export default function Markdown({ text, kind }: MarkdownProps): ReactElement {
  return (
    <ReactMarkdown skipHtml components={COMPONENTS} remarkPlugins={PLUGINS[kind]}>
      {text}
    </ReactMarkdown>
  );
}

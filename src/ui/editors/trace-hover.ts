import { formatPath, type Path } from '../../data/path.ts';
import { goToField, goToTemplate } from '../state/navigation.ts';
import { traceCurrentLine } from '../state/trace.ts';
import { monaco } from './monaco.ts';
import { wholeLineOf } from './use-folds.ts';

const GO_TO_FIELD = 'addonsmith.goToField';
const GO_TO_TEMPLATE = 'addonsmith.goToTemplate';
const MOST_FIELDS = 8;

monaco.editor.registerCommand(GO_TO_FIELD, (_, path: Path) => goToField(path));
monaco.editor.registerCommand(GO_TO_TEMPLATE, (_, file: string, line: number) => goToTemplate(file, line));

monaco.languages.registerHoverProvider('yaml', {
  async provideHover(model, { lineNumber }) {
    if (model.uri.authority !== 'manifests') return undefined;
    const origin = await traceCurrentLine(wholeLineOf(model, lineNumber));
    if (!origin) return undefined;
    const { file, line, printed, deciding } = origin;
    const paragraphs = [
      fieldLinks('Set by', printed),
      fieldLinks('Shown because of', deciding),
      file && `From ${commandLink(`${file}:${line}`, GO_TO_TEMPLATE, [file, line])}`,
    ];
    return {
      range: new monaco.Range(
        lineNumber,
        model.getLineFirstNonWhitespaceColumn(lineNumber) || 1,
        lineNumber,
        model.getLineMaxColumn(lineNumber),
      ),
      contents: [
        {
          value: paragraphs.filter(Boolean).join('\n\n'),
          isTrusted: { enabledCommands: [GO_TO_FIELD, GO_TO_TEMPLATE] },
        },
      ],
    };
  },
});

function fieldLinks(lead: string, paths: Path[]): string {
  const links = paths.slice(0, MOST_FIELDS).map((path) => commandLink(formatPath(path), GO_TO_FIELD, [path]));
  const rest = paths.length > MOST_FIELDS ? ` and ${paths.length - MOST_FIELDS} more` : '';
  return links.length ? `${lead} ${links.join(', ')}${rest}` : '';
}

/** Names come from the addon, so nothing in them may be read as Markdown. */
function commandLink(text: string, command: string, args: unknown[]): string {
  const label = text.replace(/\s/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
  const query = encodeURIComponent(JSON.stringify(args)).replaceAll('(', '%28').replaceAll(')', '%29');
  return `[${label}](command:${command}?${query})`;
}

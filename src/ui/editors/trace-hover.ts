import type { PatchPlace } from '../../data/finding.ts';
import { formatPath, type Path } from '../../data/path.ts';
import { offersPatch, patchLine, stepLabel } from '../patches/actions.ts';
import { goToField, goToPatch, goToTemplate } from '../state/navigation.ts';
import { getState } from '../state/store.ts';
import { traceCurrentLine } from '../state/trace.ts';
import { monaco } from './monaco.ts';
import { wholeLineOf } from './use-folds.ts';

const GO_TO_FIELD = 'addonsmith.goToField';
const GO_TO_TEMPLATE = 'addonsmith.goToTemplate';
const GO_TO_PATCH = 'addonsmith.goToPatch';
const PATCH_LINE = 'addonsmith.patchLine';
const MOST_FIELDS = 8;

monaco.editor.registerCommand(GO_TO_FIELD, (_, path: Path) => goToField(path));
monaco.editor.registerCommand(GO_TO_TEMPLATE, (_, file: string, line: number) => goToTemplate(file, line));
monaco.editor.registerCommand(GO_TO_PATCH, (_, place: PatchPlace) => goToPatch(place));
monaco.editor.registerCommand(PATCH_LINE, (_, line: number) => patchLine(line));

monaco.languages.registerHoverProvider('yaml', {
  async provideHover(model, { lineNumber }) {
    if (model.uri.authority !== 'manifests') return undefined;
    const wholeLine = wholeLineOf(model, lineNumber);
    const origin = await traceCurrentLine(wholeLine);
    if (!origin) return undefined;
    const { file, line, printed, deciding, patch } = origin;
    const paragraphs = [
      fieldLinks('Set by', printed),
      patch && `${file ? 'Changed' : 'Written'} by ${commandLink(stepLabel(getState(), patch), GO_TO_PATCH, [patch])}`,
      fieldLinks('Shown because of', deciding),
      file && `From ${commandLink(`${file}:${line}`, GO_TO_TEMPLATE, [file, line])}`,
      offersPatch(origin) && commandLink('Change with a patch', PATCH_LINE, [wholeLine]),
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
          isTrusted: { enabledCommands: [GO_TO_FIELD, GO_TO_TEMPLATE, GO_TO_PATCH, PATCH_LINE] },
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

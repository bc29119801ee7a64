import { type GitLocation, TOOL_NAMES, type Tool } from '../../interop/export/request.ts';
import { environmentNames } from '../../project/resolve.ts';
import { openDialog } from '../state/dialogs.ts';
import { attempt, notify } from '../state/notices.ts';
import { engine } from '../worker/engines.ts';
import { caveatsOf, exportNotice } from './caveats.ts';
import { settledState } from './current.ts';
import { saveFile } from './deliver.tsx';
import { GitDialog } from './GitDialog.tsx';

const NOTES_SHOWN = 4;

/** The last answer in this tab. It is offered again, and never used unasked, since the project may be another. */
let answered: GitLocation = {};

/** Saves a zip of all environments for a deploying tool. Where the tool must know its place in git, it asks first. */
export async function exportFor(tool: Tool, git?: GitLocation): Promise<void> {
  const state = await settledState();
  const result = await engine.call('exportFor', state.project, { tool, git });
  if (result.kind === 'question') {
    const answer = (given: GitLocation): void => {
      answered = { ...answered, ...given };
      void attempt('Nothing was exported.', () => exportFor(tool, given));
    };
    openDialog(<GitDialog tool={tool} question={result} suggested={answered} onAnswer={answer} />);
    return;
  }
  const name = `addons-${tool}.zip`;
  saveFile(name, result.bytes);
  const count = environmentNames(state.project).length;
  const text = `Saved ${name} for ${TOOL_NAMES[tool]}${count > 1 ? `, with all ${count} environments` : ''}. Unpack it in your repository.`;
  const notes = result.notes.slice(0, NOTES_SHOWN).map((note) => note.replaceAll('`', ''));
  if (result.notes.length > NOTES_SHOWN) notes.push('README.md has these notes and the rest.');
  notify({ id: 'export', ...exportNotice(text, caveatsOf(state), notes) });
}

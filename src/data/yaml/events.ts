import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { LineIndex } from '../text.ts';
import { EVENT_ID, type Event, parseEvents, SCALAR_STYLE, YAMLException } from './js-yaml.ts';
import { relax } from './relax.ts';
import { tooDeep, tooManyItems } from './size.ts';

const MORE_AFTER_ROOT = 'end of the stream or a document separator is expected';
const MARGIN_TAB = /^\t/m;
const TAB_REASON = 'the line is indented with a tab, and YAML allows only spaces there';

/**
 * js-yaml's events for what go-yaml and PyYAML accept. With `firstOnly` it reads as go-yaml's `Unmarshal` does, which
 * never looks past the first root node. Throws an `InputError` with the line.
 */
export function readEvents(source: string, firstOnly: boolean): Event[] {
  refuseTooManyItems(source);
  const strict = tryParse(source);
  if (Array.isArray(strict) && !MARGIN_TAB.test(source)) return strict;
  const { text, unclosed } = relax(source);
  let relaxed = text === source ? strict : tryParse(text);
  if (firstOnly && !Array.isArray(relaxed)) {
    const end = endOfFirstRoot(text, relaxed);
    if (end !== undefined) relaxed = tryParse(text.slice(0, end));
  }
  if (!Array.isArray(relaxed)) throw explain(source, relaxed, unclosed);
  // YAML 1.2 lets a tab begin a blank line or a comment. libyaml allows that only inside quotes and brackets.
  const tab = text.search(MARGIN_TAB);
  if (tab !== -1) throw new InputError(TAB_REASON, new LineIndex(source).positionAt(tab));
  // Scalars are read from the original source, where they may still have line breaks that `relax` blanked. Those must
  // not take js-yaml's fast path, which does not fold lines.
  for (const event of relaxed) {
    if (event.type !== EVENT_ID.SCALAR || !event.fast) continue;
    const content = source.slice(event.valueStart, event.valueEnd);
    event.fast = !/[\r\n]/.test(content) && !(event.style === SCALAR_STYLE.DOUBLE_QUOTED && content.includes('\\'));
  }
  return relaxed;
}

function refuseTooManyItems(source: string): void {
  if (source.length <= LIMITS.yamlItems) return;
  const itemStart = /[\r\n]+ *(?:- )?|[,[{]|[-?] /g;
  for (let count = 0; itemStart.test(source); count++) {
    if (count > LIMITS.yamlItems) throw tooManyItems();
  }
}

interface Failure {
  reason: string;
  offset: number;
}

function tryParse(text: string): Event[] | Failure {
  try {
    return parseEvents(text, { maxDepth: LIMITS.valuesDepth + 2 });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return { reason: error.reason, offset: error.mark?.position ?? 0 };
  }
}

function endOfFirstRoot(text: string, { reason, offset }: Failure): number | undefined {
  const content = text.search(/^[ \t]*[^\s#%]/m);
  const marker = text.slice(content, offset).search(/\n(---|\.\.\.)(\s|$)/);
  if (marker !== -1) return content + marker + 1;
  if (reason !== MORE_AFTER_ROOT || !text.slice(content, offset).trim()) return undefined;
  // A block collection ends only at a line that is indented less, and a colon cannot follow a scalar.
  const indent = text.slice(content).search(/\S/);
  const isOutdented = offset - text.lastIndexOf('\n', offset - 1) - 1 < indent;
  const isBlock = /^ *(-\s|[^\s"'[{][^\n]*:\s|["'][^\n]*["']:\s)/.test(text.slice(content, offset));
  return (isBlock ? isOutdented : text[offset] !== ':') ? offset : undefined;
}

function explain(source: string, { reason, offset }: Failure, unclosed: number | undefined): InputError {
  const lines = new LineIndex(source);
  const place = lines.positionAt(offset);
  const conflict = source.search(/^<{7} /m);
  if (conflict !== -1 && /^>{7} /m.test(source.slice(conflict))) {
    const message = 'a merge conflict starts here: keep one side of it, and remove the marker lines';
    return new InputError(message, lines.positionAt(conflict));
  }
  if (unclosed !== undefined && unclosed <= offset) {
    return new InputError(`the ${source[unclosed]} that opens here is never closed`, lines.positionAt(unclosed));
  }
  if (/^ *\t/.test(source.slice(offset - place.column + 1))) return new InputError(TAB_REASON, place);
  const fence = source.search(/^ *```/m);
  if (
    fence !== -1 &&
    lines.lineAt(fence) <= place.line &&
    (lines.lineAt(fence) === place.line || !source.slice(0, fence).trim())
  ) {
    return new InputError('the ``` line is Markdown, not YAML: remove it', lines.positionAt(fence));
  }
  // A no-break space can spoil a key, and the parser often reports that one line later. So look at both lines.
  const odd = [...source.slice(0, offset + 200).matchAll(/(?:^ *|:|^ *-)\u00a0/gm)].find(({ index }) =>
    [0, 1].includes(place.line - lines.lineAt(index)),
  );
  if (odd) {
    const message = 'the line has a no-break space, as text from a web page often does: type a plain space';
    return new InputError(message, lines.positionAt(odd.index + odd[0].length - 1));
  }
  if (reason.startsWith('nesting exceeded')) return tooDeep(place);
  return new InputError(reason, place);
}

import { structuredPatch } from 'diff';
import type { Json, JsonObject } from '../../data/json.ts';
import { dump } from '../../data/yaml/js-yaml.ts';
import { mask } from './mask.ts';
import type { Pair } from './pair.ts';

/** Texts that differ in more lines than this are not aligned. */
const MAX_EDIT_LENGTH = 2000;

/** The lines of one hunk. Each starts with `+`, `-` or a space. */
export type Hunk = string[];

function toText(value: Json | undefined): string {
  return value === undefined ? '' : dump(value, { lineWidth: -1, sortKeys: true, noRefs: true });
}

/**
 * The changed lines of an object, with three lines around them and its secrets masked. An update shows the stored
 * object before and after, so a new spelling of the same value makes no line. `conceal` hides what else is secret.
 */
export function textDiff({ before, after, outcome, change }: Pair, conceal: (value: Json, old?: Json) => Json): Hunk[] {
  if (change.action === 'unchanged') return [];
  const old: JsonObject | undefined = outcome?.old ?? before?.manifest.object;
  const next = outcome?.next ?? after?.manifest.object;
  const [shownOld, shownNext] = [old && mask(change.kind, [], old), next && mask(change.kind, [], next, old)];
  const [from, to] = [toText(shownOld && conceal(shownOld)), toText(shownNext && conceal(shownNext, shownOld))];
  return changedLines(from, to);
}

/** The lines in which two texts differ, with three lines around them. */
export function changedLines(before: string, after: string): Hunk[] {
  const [from = '', to = ''] = [before, after].map((text) => text.replace(/[^\n]$/, '$&\n'));
  const patch =
    from && to ? structuredPatch('', '', from, to, '', '', { context: 3, maxEditLength: MAX_EDIT_LENGTH }) : undefined;
  const marked = (sign: string, text: string): string[] =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line) => sign + line);
  return patch?.hunks.map(({ lines }) => lines) ?? [[...marked('-', from), ...marked('+', to)]];
}

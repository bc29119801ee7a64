/** A dump that is cut off can still be valid YAML. Only the new manifests then show what its end lacks. */
import type { Severity } from '../../data/finding.ts';
import { fieldsOf, findKind } from '../api/table.ts';
import type { Manifest } from '../manifest.ts';
import { podTemplateOf } from '../pod-spec.ts';
import { isLive } from './applied.ts';
import type { ChangeFinding } from './change.ts';
import type { Dump } from './dump.ts';
import { findingOn, type Pair, rootOf, titleOf } from './pair.ts';
import { dumpIncomplete } from './rules.ts';

/** An error where it is all but certain, a warning where a real change could look the same, and a note where one often does. */
export function signsOfCut({ last, endsMidLine }: Dump, pairs: readonly Pair[]): ChangeFinding[] {
  const index = pairs.findIndex(({ before }) => last && before?.manifest === last);
  const pair = pairs[index];
  if (!last || !pair) return [];
  const severity = isLive(last.object)
    ? judgeLive(pair, last)
    : judgeWritten(pair, last, pairs.slice(index + 1), endsMidLine);
  if (!severity) return [];
  const message = `The dump ${severity === 'error' ? 'is' : 'may be'} cut off: it ends with ${titleOf(pair.change)}, where more was to be expected.`;
  return [
    {
      ...findingOn(undefined, dumpIncomplete, message, 'Make the dump again, and send it straight to a file.'),
      severity,
    },
  ];
}

/** kubectl sorts keys, so `uid` ends the metadata and `status` the object. Users also strip them on purpose. */
function judgeLive({ before, change }: Pair, { apiVersion, kind, object }: Manifest): Severity | undefined {
  const hasStatus = kind !== 'NetworkPolicy' && fieldsOf(findKind(apiVersion, kind)?.type ?? '')?.has('status');
  const isWhole = rootOf(before).at('metadata.uid').exists && (!hasStatus || object.status);
  return isWhole || change.action === 'unchanged' ? undefined : 'warning';
}

/** A template prints the same beginning again, and Helm prints objects in a fixed order. */
function judgeWritten(
  { after }: Pair,
  last: Manifest,
  later: readonly Pair[],
  endsMidLine: boolean,
): Severity | undefined {
  const [start = '', whole = ''] = [last, after?.manifest].map((one) => one?.text.replace(/^\s*#.*\n/gm, '').trimEnd());
  const isBeginning = whole.length > start.length && whole.startsWith(start);
  if (isBeginning && endsMidLine && whole[start.length] !== '\n') return 'error';
  if (!last.text.startsWith('# Source: ')) return undefined;
  const lost = later.filter(({ change }) => change.action === 'create' && !change.isHook && !change.isUnseen);
  // Values may differ before the cut, as a checksum does, so the keys of the lines are compared too.
  const [startKeys = '', wholeKeys = ''] = [start, whole].map((text) => `${text.replace(/: .*/g, ':')}\n`);
  const hasFewerLines = wholeKeys.length > startKeys.length && wholeKeys.startsWith(startKeys);
  if ((isBeginning || hasFewerLines) && (endsMidLine || lost.length > 0 || start.length < whole.length * 0.7))
    return 'warning';
  const lacksPods = lost.some((pair) => podTemplateOf(rootOf(pair.after)));
  if (lacksPods || (endsMidLine && (lost.length > 0 || !after))) return 'warning';
  return lost.length || hasFewerLines ? 'info' : undefined;
}

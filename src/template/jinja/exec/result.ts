import { readLiteral } from '../syntax/literal.ts';
import { derived, under } from '../values/origin.ts';
import { repr } from '../values/print.ts';
import type { Traced } from '../values/value.ts';
import type { Output } from './output.ts';

/**
 * Turns output into a value. With `convertsData`, text that reads as a list, a dict or a boolean becomes one, while a
 * number stays text. If a single value was printed and reads back unchanged, its items keep their origins.
 */
export function resultOf({ text, spans, only, conditions }: Output, convertsData: boolean): Traced {
  const printed: Traced = { value: text, spans };
  const convertible = convertsData && only?.mark !== 'text' && /^([[{]|True$|False$)/.test(text);
  const data = convertible ? readLiteral(text, true) : undefined;
  const unchanged = typeof only?.value === 'string' ? data === undefined : data !== undefined && repr(data) === text;
  if (!only || !unchanged || (typeof only.value === 'string' && (only.spans || !convertsData))) {
    return data === undefined ? { ...printed, mark: convertsData ? only?.mark : undefined } : derived(data, printed);
  }
  return under(only, conditions);
}

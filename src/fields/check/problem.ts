import type { Finding } from '../../data/finding.ts';
import type { Json } from '../../data/json.ts';

/** A finding before it has a place. Its message goes on from the name of the value: "must be a number". */
export type Problem = Pick<Finding, 'rule' | 'message' | 'fix' | 'suggestion'> & { severity?: 'warning' };

/** A value as a message shows it. */
export function show(value: Json): string {
  const text = JSON.stringify(value);
  return text.length > 60 ? `${text.slice(0, 59)}…` : text;
}

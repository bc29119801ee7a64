import type { Json } from '../../data/json.ts';
import type { Problem } from './problem.ts';

const WORD_CHARACTER = /[\w-]/;

/** The warning for a text that still holds one of the schema's `x-samples` as a word of its own. */
export function checkSample(value: Json | undefined, samples: readonly string[]): Problem | undefined {
  const sample = typeof value === 'string' ? samples.find((word) => holdsWord(value, word)) : undefined;
  if (sample === undefined) return undefined;
  return {
    severity: 'warning',
    rule: 'sample-value',
    message: `${sample === value ? 'is' : 'holds'} the sample ${sample}`,
    fix: 'Replace it with your own.',
  };
}

function holdsWord(text: string, word: string): boolean {
  const at = word ? text.indexOf(word) : -1;
  return at !== -1 && !WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(at + word.length));
}

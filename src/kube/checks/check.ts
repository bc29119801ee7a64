import type { Cursor } from '../cursor.ts';
import type { Rule } from '../rule.ts';

/** One object, as the API server sees it after decoding. */
export interface Subject {
  root: Cursor;
  /** Empty for the core group. */
  group: string;
  version: string;
  kind: string;
  minor: number;
}

export interface Problem {
  at: Cursor;
  /** Continues a sentence that starts with the field and its value: `must be from 1 to 65535`. */
  message: string;
  /** More exact than the rule's own. */
  fix?: string;
}

/** Checks nest their lists freely, and leave `false` or `undefined` where all is well. */
export type Problems = Problem | false | undefined | Problems[];

export interface Check extends Rule {
  run(subject: Subject): Problems;
}

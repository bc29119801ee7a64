import type { Fault } from '../api/fault.ts';
import type { Cursor } from '../cursor.ts';
import type { Rule } from '../rule.ts';

/** One object, as the API server sees it after decoding. Checks apply its defaults where they matter. */
export interface Subject {
  root: Cursor;
  /** Such as `v1beta1`, without the group. */
  version: string;
  /** Empty for a custom resource, whose kind may be named like a built-in one. */
  kind: string;
  namespaced: boolean;
  minor: number;
  faults: readonly Fault[];
  /** Every value of the named API types, such as `Probe`. */
  all(...types: string[]): Cursor[];
}

export interface Problem {
  at: Cursor;
  /** The rest of a sentence that starts with the field and its value, such as `must be from 1 to 65535`. */
  message: string;
  /** Whether the sentence is about the key, and not the value. */
  ofKey?: boolean;
  /** Advice that is more specific than the rule's general `fix`. */
  fix?: string;
  /** Whether the server looks for it only in a new object, and accepts it in an update. */
  isCreateOnly?: boolean;
}

/** Checks nest their lists freely, and leave `false` or `undefined` where all is well. */
export type Problems = Problem | false | undefined | Problems[];

export interface Check extends Rule {
  run(subject: Subject): Problems;
}

/** A `run` that looks at each value of one or more API types. */
export function each(types: string | string[], run: (value: Cursor, subject: Subject) => Problems): Check['run'] {
  const names = [types].flat();
  return (subject) => subject.all(...names).map((value) => run(value, subject));
}

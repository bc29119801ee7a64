import { Budget } from '../budget.ts';
import { TemplateError } from '../errors.ts';
import { goMessage } from './errors.ts';
import { type Funcs, tracedFunc } from './func.ts';
import { sprigFuncs } from './funcs/sprig.ts';
import { importValue, type Plain } from './import.ts';
import type { RunOptions } from './run.ts';
import { type Execution, TemplateSet } from './template-set.ts';
import { inherit } from './traced.ts';

/** What a template prints, or Go's whole message. */
export type Answer = string | { error: string };
/** A line of `fixtures/*.jsonl`. The answers are Helm's, for a template named `t` whose dot is `fixtures/data.json`. */
export type Row = [template: string, answer: Answer];

export const funcs: Funcs = {
  ...sprigFuncs,
  include: tracedFunc(['string', 'any'], (run, name, dot) => inherit(run.include(name.value, dot), run.outline(name))),
  tpl: tracedFunc(['string', 'any'], (run, text, dot) => run.evaluate(text, dot)),
};

/** Runs one template, named `t`, with `values` as its dot. */
export function execute(template: string, values: Plain = {}, options: Partial<RunOptions> = {}): Execution {
  const templates = new TemplateSet(funcs);
  templates.parse('t', template);
  const defaults = { budget: new Budget(), seed: new Uint8Array(32), missingKey: 'zero' } as const;
  return templates.execute('t', importValue(values, [[]]), { ...defaults, ...options });
}

export function answerOf(template: string, values: Plain): Answer {
  try {
    return execute(template, values).output.text;
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    // Of a parse error, Helm keeps only the place and what follows the last colon.
    return { error: goMessage(error).replace(/^(template: t:\d+: ).*: /s, '$1') };
  }
}

export function parseRows(text: string): Row[] {
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** How filters, tests and methods declare their parameters. */
import type { Deps } from '../../trace.ts';
import { sourcesOf } from '../values/origin.ts';
import { type Arguments, fail, type Traced, type Value } from '../values/value.ts';

/** What a function may ask of the render that calls it. */
export interface Context {
  /** The conditions under which the call is made. */
  readonly control: Deps;
  filter(name: string): Builtin;
  test(name: string): Builtin;
  /** Bytes that are fixed by the host's seed and by the place of the call. */
  drawSeed(): Uint8Array;
  /** The current time in milliseconds since 1970. It stays the same for as long as the host's seed does. */
  now(): number;
}

/** A filter, a test or a method. `input` is the value before the `|`, the `is` or the dot. */
export type Builtin = (input: Traced, args: Arguments, context: Context) => Traced;
export type Builtins = Record<string, Builtin>;

export const REQUIRED = undefined;
/** Spread among the parameters to take further plain arguments. Parameters after it can only be given by name. */
export const REST = { '*': null };
/** Spread among the parameters to take further named arguments. */
export const NAMED = { '**': null };

/** Names in order, each with its default. */
type Parameters = Record<string, Value | undefined>;

interface Call {
  readonly context: Context;
  /** The arguments that `REST` and `NAMED` took. */
  readonly extra: Arguments;
}

export function bind<P extends Parameters>(parameters: P, args: Arguments): [Record<keyof P, Traced>, Arguments] {
  const bound: Record<string, Traced> = {};
  const named = args.named.size ? new Map(args.named) : undefined;
  let used = 0;
  let byPosition = true;
  for (const name in parameters) {
    if (name === '*') byPosition = false;
    if (name === '*' || name === '**') continue;
    const fallback = parameters[name];
    const positional = byPosition && used < args.positional.length ? args.positional[used++] : undefined;
    const byName = named?.get(name);
    if (positional && byName) fail(`the argument "${name}" is given twice`);
    named?.delete(name);
    bound[name] =
      positional ??
      byName ??
      (fallback === undefined ? fail(`the argument "${name}" is missing`) : { value: fallback });
  }
  if (byPosition && used < args.positional.length) {
    fail(`it takes ${used ? `at most ${used}` : 'no'} argument${used === 1 ? '' : 's'}, not ${args.positional.length}`);
  }
  if (named?.size && !('**' in parameters)) fail(`there is no argument "${[...named.keys()][0]}"`);
  return [bound as Record<keyof P, Traced>, { positional: args.positional.slice(used), named: named ?? args.named }];
}

/** Declares a function that takes traced values, and traces its result itself. */
export function traced<P extends Parameters>(
  parameters: P,
  run: (input: Traced, args: Record<keyof P, Traced>, call: Call) => Traced,
): Builtin {
  return (input, args, context) => {
    const [bound, extra] = bind(parameters, args);
    return run(input, bound, { context, extra });
  };
}

/** Declares a function that takes plain values. Its result is traced to all of them. */
export function plain<P extends Parameters>(
  parameters: P,
  run: (input: Value, args: Record<keyof P, Value>, call: Call) => Value,
): Builtin {
  return (input, args, context) => {
    const [bound, extra] = bind(parameters, args);
    const values: Record<string, Value> = {};
    for (const name in bound) values[name] = bound[name].value;
    const value = run(input.value, values as Record<keyof P, Value>, { context, extra });
    return { value, ...sourcesOf(input, ...allOf(args)) };
  };
}

export function allOf({ positional, named }: Arguments): readonly Traced[] {
  return named.size ? [...positional, ...named.values()] : positional;
}

/**
 * Merges groups of functions into a `Map`, in which names from templates are safe to look up. A key with spaces lists
 * several names for one function.
 */
export function tableOf(...groups: Builtins[]): ReadonlyMap<string, Builtin> {
  const entries = groups.flatMap((group) => Object.entries(group));
  return new Map(entries.flatMap(([names, run]) => names.split(' ').map((name) => [name, run] as const)));
}

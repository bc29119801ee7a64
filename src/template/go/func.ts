import { TemplateError } from '../errors.ts';
import type { GoVersion } from './funcs/semver.ts';
import type { Run } from './run.ts';
import type { GoTime } from './time/go-time.ts';
import type { Traced } from './traced.ts';
import type { GoList, GoMap, GoStruct, Value } from './value.ts';

/** Maps each Go type that a parameter can have to the TypeScript type in which the function receives it. */
interface ParamTypes {
  any: Value;
  string: string;
  bool: boolean;
  int: number;
  int64: bigint;
  uint32: number;
  float64: number;
  /** map[string]interface{} */
  map: GoMap;
  /** []interface{} */
  list: GoList;
  'time.Time': GoTime;
  '*semver.Version': GoVersion;
  'sprig.certificate': GoStruct;
}

export type ParamType = keyof ParamTypes;
/** A last parameter with `...` takes the remaining arguments, as an array. */
type Param = ParamType | `...${ParamType}`;

type PlainArgs<P extends readonly Param[]> = {
  [I in keyof P]: P[I] extends `...${infer T extends ParamType}` ? ParamTypes[T][] : ParamTypes[P[I] & ParamType];
};
type TracedArgs<P extends readonly Param[]> = {
  [I in keyof P]: P[I] extends `...${infer T extends ParamType}`
    ? Traced<ParamTypes[T]>[]
    : Traced<ParamTypes[P[I] & ParamType]>;
};

/** A function or method. The evaluator checks the count and types of arguments, as Go does. */
export interface Func {
  readonly fixed: readonly ParamType[];
  readonly rest: ParamType | undefined;
  call(run: Run, args: Traced<unknown>[]): Traced;
}

/** Functions by name. Only own keys count. */
export type Funcs = Readonly<Record<string, Func>>;

/** Declares a function that takes plain values. Its result is traced to the whole of every argument. */
export function func<const P extends readonly Param[]>(
  params: P,
  body: (run: Run, ...args: PlainArgs<P>) => Value,
): Func {
  const { fixed, rest } = signature(params);
  return {
    fixed,
    rest,
    call(run, args) {
      const { data, control } = run.wholeOfAll(args as Traced[]);
      const values = args.map((arg) => arg.value);
      const value = body(run, ...(gather(values, fixed.length, rest) as PlainArgs<P>));
      if (typeof value === 'string') run.budget.spend(value.length);
      return { value, data, control, pieces: undefined };
    },
  };
}

/**
 * Declares a function that traces its result itself. It must look into maps and lists only through `run` (`lookup`,
 * `entries`, `items`, `outline`, `whole`), which records what was read.
 */
export function tracedFunc<const P extends readonly Param[]>(
  params: P,
  body: (run: Run, ...args: TracedArgs<P>) => Traced,
): Func {
  const { fixed, rest } = signature(params);
  return { fixed, rest, call: (run, args) => body(run, ...(gather(args, fixed.length, rest) as TracedArgs<P>)) };
}

function signature(params: readonly Param[]): Pick<Func, 'fixed' | 'rest'> {
  const last = params.at(-1);
  return last?.startsWith('...')
    ? { fixed: params.slice(0, -1) as ParamType[], rest: last.slice(3) as ParamType }
    : { fixed: params as readonly ParamType[], rest: undefined };
}

function gather(args: unknown[], count: number, rest: ParamType | undefined): unknown[] {
  return rest ? [...args.slice(0, count), args.slice(count)] : args;
}

export function findFunc(funcs: Funcs | undefined, name: string): Func | undefined {
  return funcs && Object.hasOwn(funcs, name) ? funcs[name] : undefined;
}

/** What a function throws where Go returns an error or panics. */
export function badArgument(message: string): TemplateError {
  return new TemplateError('bad-argument', message);
}

import { formatPath } from '../../../data/path.ts';
import type { Func, RunOptions, Value } from '../../../template/go/index.ts';
import { derive, formatValue, func, importValue, mapOf, type Run, stringList } from '../../../template/go/index.ts';
import { type Cluster, type Fact, keysOf, missing } from '../cluster.ts';
import type { Key, Slot } from '../spec/layout.ts';

/** A function that kOps gives its templates. */
export interface KopsFunc {
  func: Func;
  /** Every key that it may look at. */
  reads: readonly Key[];
  /** The part of the spec that it returns as it is. */
  returns?: Slot;
  /** True if its result is given by the user, and never computed. */
  isAsked?: boolean;
}

export type KopsFuncs = Record<string, KopsFunc>;

export interface ClusterRunOptions extends RunOptions {
  cluster: Cluster;
}

export function clusterOf(run: Run): Cluster {
  return (run.options as ClusterRunOptions).cluster;
}

/** A function of the cluster and of its arguments. Its result is traced to the values that this call looked at. */
export function ofCluster(
  reads: readonly (Key | Fact<unknown>)[],
  params: Parameters<typeof func>[0],
  body: (cluster: Cluster, ...args: never[]) => Value,
): KopsFunc {
  const inner = func(params, (run, ...args) => body(clusterOf(run), ...(args as never[])));
  const call: Func['call'] = (run, args) => {
    const { value: result, reads: paths } = clusterOf(run).watch(() => inner.call(run, args));
    run.budget.step(clusterOf(run).weigh(paths) * STEPS_PER_READ);
    return derive(result.value, result, run.read(null, ...paths));
  };
  return { reads: keysOf(reads), func: { ...inner, call } };
}

/**
 * What each read of the cluster costs, so that a loop that calls functions on a large cluster hits the step limit
 * quickly.
 */
const STEPS_PER_READ = 150;

/** A function without arguments. */
export function computed(reads: readonly (Key | Fact<unknown>)[], body: (cluster: Cluster) => Value): KopsFunc {
  return ofCluster(reads, [], body);
}

export function ofFact({ reads, of }: Fact<Value>): KopsFunc {
  return computed(reads, of);
}

export function argv(reads: readonly (Key | Fact<unknown>)[], body: (cluster: Cluster) => string[]): KopsFunc {
  return computed(reads, (cluster) => stringList(body(cluster)));
}

/**
 * A function that we cannot compute. The user supplies its result as the value `functions.NAME`, nested by one key for
 * each argument.
 */
export function askUser(name: string): KopsFunc {
  const asking = ofCluster([`functions.${name}`], ['...any'], (cluster, args: Value[]) => {
    const path = resultPath(name, args);
    const result = cluster.written(path);
    if (result === undefined) {
      throw missing(path, `${name} cannot be computed from a cluster manifest: give its result as ${formatPath(path)}`);
    }
    return Number.isInteger(result) ? BigInt(result as number) : importValue(result).value;
  });
  return { ...asking, isAsked: true };
}

function resultPath(name: string, args: Value[]): string[] {
  return ['functions', name, ...args.map((arg) => formatValue(arg))];
}

/** Wraps the functions so that a value under `functions.NAME` overrides the computed result. */
export function replaceable(funcs: KopsFuncs): KopsFuncs {
  const entries = Object.entries(funcs).map(([name, own]): [string, KopsFunc] => {
    const given = askUser(name);
    const call: Func['call'] = (run, args) => {
      const path = resultPath(
        name,
        args.map(({ value }) => value as Value),
      );
      return (clusterOf(run).written(path) === undefined ? own : given).func.call(run, args);
    };
    return [name, { reads: [...own.reads, ...given.reads], func: { ...own.func, call } }];
  });
  return Object.fromEntries(entries);
}

export function stringMap(entries: Iterable<readonly [string, string]>): Value {
  return mapOf(entries, 'map[string]string');
}

/** A function that knows nothing of the cluster. */
export function pure(body: Func): KopsFunc {
  return { func: body, reads: [] };
}

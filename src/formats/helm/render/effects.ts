import { formatPath, type Path } from '../../../data/path.ts';
import type { Budget } from '../../../template/budget.ts';
import {
  formatValue,
  GoList,
  GoMap,
  GoStruct,
  type Mutation,
  type Traced,
  typeOf,
} from '../../../template/go/index.ts';
import { type Deps, pathsOf } from '../../../template/trace.ts';

const MAX_DEPTH = 500;

/** What a file left behind in maps that later files see. */
export type Effects = ReadonlyMap<string, Effect>;

interface Effect {
  /** Empty where the map is no part of the values, such as `$` itself. */
  paths: Path[];
  /** Equal for two results only if no template and no trace can tell them apart. */
  fingerprint: string;
}

/** Describing is paid for from the budget, since a template decides how much there is. */
export function effectsOf(mutations: readonly Mutation[], budget: Budget): Effects {
  const effects = new Map<string, Effect>();
  const seen = new Map<object, number>();
  const depsTexts = new Map<Deps, string>();

  function describeDeps(deps: Deps): string {
    if (!depsTexts.has(deps)) depsTexts.set(deps, pathsOf(deps).map(formatPath).join());
    const text = depsTexts.get(deps) as string;
    budget.spend(text.length);
    return text;
  }

  function describe(item: Traced | undefined): unknown {
    if (!item) return 'absent';
    const { value } = item;
    if (typeof value === 'string') budget.spend(value.length);
    const flow = [item, ...(item.pieces?.spans ?? [])].map(({ data, control }) => [data, control].map(describeDeps));
    if (
      typeof value !== 'object' ||
      !(value instanceof GoMap || value instanceof GoList || value instanceof GoStruct)
    ) {
      return [flow, typeOf(value), formatValue(value)];
    }
    // Maps may be shared, and may hold themselves.
    if (seen.has(value)) return [flow, seen.get(value)];
    seen.set(value, seen.size);
    const members =
      value instanceof GoMap ? value.entries : value instanceof GoList ? value.items.entries() : value.fields;
    const outline = value instanceof GoStruct ? value.options.text?.() : describeOutline(value);
    return [
      flow,
      value.type,
      outline,
      [...members].map(([key, member]) => [key, budget.nested(() => describe(member), MAX_DEPTH)]),
    ];
  }

  function describeOutline(value: GoMap | GoList): unknown {
    return [
      value.isNil,
      value.places.map(({ path }) => path),
      describeDeps(value.shape),
      value instanceof GoMap && describeDeps(value.absent),
    ];
  }

  const written = new Map<GoMap, Set<string>>();
  for (const { map, key } of mutations) written.set(map, (written.get(map) ?? new Set<string>()).add(key));
  for (const [map, keys] of written) {
    for (const key of keys) {
      const paths = map.places.map(({ path }) => [...path, key]);
      const id = JSON.stringify(paths.length ? paths : [effects.size, key]);
      const fingerprint = JSON.stringify([describeOutline(map), describe(map.entries.get(key))]);
      // A copy of a map stands for the same places as the map.
      effects.set(id, { paths, fingerprint: (effects.get(id)?.fingerprint ?? '') + fingerprint });
    }
  }
  return effects;
}

/** The values that differ after two runs of a file, or undefined when the difference lies outside the values. */
export function differingPaths(before: Effects, after: Effects): Path[] | undefined {
  const differing = [...before, ...after].filter(([id]) => before.get(id)?.fingerprint !== after.get(id)?.fingerprint);
  return differing.every(([, { paths }]) => paths.length) ? differing.flatMap(([, { paths }]) => paths) : undefined;
}

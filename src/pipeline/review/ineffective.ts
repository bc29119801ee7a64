/** Every override either changes the output, or gets a finding that says why not. */
import type { Finding } from '../../data/finding.ts';
import { isObject, type Json } from '../../data/json.ts';
import { formatPath, getAt, type Path, startsWith } from '../../data/path.ts';
import { type Leaf, leavesOf, PathSet, uniquePaths } from '../../data/path-set.ts';
import { meantPath } from '../../fields/check/meant-path.ts';
import { show } from '../../fields/check/problem.ts';
import { type Deps, joinDeps, pathsOf } from '../../template/trace.ts';
import type { RenderedRun } from '../run.ts';
import { ANYTHING, type Cause, CauseFinder } from './causes.ts';
import type { Change, Experiment } from './experiment.ts';
import { changedValues, isEmpty, isOverridden } from './overrides.ts';
import { findingOf, ineffectiveValue } from './rules.ts';

/** How many ineffective values are explained. Each is compared with every field and all that the render read. */
const MAX_EXPLAINED = 200;
const DIGEST = /^\s*["']?[\da-f]{32,64}["']?\s*$/;

interface Idle {
  path: Path;
  cause: Cause | undefined;
}

/** `explained` are the values for which another finding gives the reason already. */
export function ineffectiveFindings(run: RenderedRun, experiment: Experiment, explained: PathSet): Finding[] {
  const { written, loaded, reads } = run;
  const { traits, kubeVersionField = [] } = loaded.addon;
  const printed = printedValues(run);
  const isShared = (path: Path): boolean => path.some((_, end) => written.isAliased(path.slice(0, end + 1), 'itself'));
  const changed = changedValues(run).filter(
    ({ path }) =>
      !explained.covers(path) &&
      formatPath(path) !== formatPath(kubeVersionField) &&
      // An inventory and a cluster manifest also hold the settings of everything else.
      (!traits.imports || loaded.fields.pathSet.covers(path)),
  );
  const suspects = changed.filter(({ path }) => !printed.exactly(path) && !isShared(path));
  // The trials may run out, so those whose outcome is least certain come first.
  const doubtful = suspects.filter(({ path }) => !printed.within(path));
  const likely = [
    ...suspects.filter(({ path }) => printed.within(path)),
    ...changed.flatMap(keysOfItems).filter(({ path }) => !printed.exactly(path)),
  ];
  const finder = new CauseFinder(run, experiment);
  const idle: Idle[] = [];
  const assumed: Path[] = [];
  let unexamined = 0;
  for (const leaf of [...doubtful, ...likely]) {
    const { path } = leaf;
    if (explained.covers(path) || idle.some((outer) => startsWith(path, outer.path))) continue;
    const matters =
      idle.length >= MAX_EXPLAINED ? undefined : reads.overlaps(path) && experiment.matters({ path, value: undefined });
    if (matters === false && reads.overlaps(path) && isAssumed(leaf, experiment)) assumed.push(path);
    else if (matters === false) idle.push({ path, cause: finder.causeOf(path) });
    else if (matters === undefined && !printed.within(path)) unexamined++;
  }
  const reported = idle.filter(({ cause }) => cause || traits.imports !== 'cluster-manifest');
  const isCutShort = unexamined > 0 && (experiment.exhausted || idle.length >= MAX_EXPLAINED);
  return [
    ...folded(reported, changed).map((each) => describe(each, run)),
    ...assumed.filter((path) => !path.some(Number.isInteger)).map(assumedNote),
    ...(isCutShort ? [unexaminedNote(unexamined)] : []),
  ];
}

/** What the trace shows in the output: the value itself or a part of it, or only a map or list around it. */
function printedValues({ rendering, loaded }: RenderedRun): Record<'exactly' | 'within', (path: Path) => boolean> {
  let deps: Deps;
  for (const { text, spans, use } of rendering.parts) {
    if (use === 'text' && !loaded.addon.traits.printsText) continue;
    let start = 0;
    for (const { data, length } of spans) {
      if (data && length && !DIGEST.test(text.slice(start, start + length))) deps = joinDeps(deps, data);
      start += length;
    }
  }
  const paths = pathsOf(deps).filter((path) => path.length);
  const holders = new Set(paths.flatMap((path) => path.map((_, end) => formatPath(path.slice(0, end + 1)))));
  const set = new PathSet(paths);
  return {
    exactly: (path) => holders.has(formatPath(path)),
    within: (path) => set.covers(path),
  };
}

/** The keys within a list's items. Each is examined, since it may have no effect even though the list has one. */
function keysOfItems({ path, value }: Leaf): Leaf[] {
  const items = Array.isArray(value) ? value : [];
  return items.flatMap((item, index) =>
    isObject(item) ? leavesOf(item, 'whole-lists', [...path, index]).filter((leaf) => !isEmpty(leaf.value)) : [],
  );
}

/**
 * Whether a value has no effect only because it equals the templates' fallback, so that another value would have one.
 */
function isAssumed({ path, value }: Leaf, experiment: Experiment): boolean {
  if (typeof value === 'object') return false;
  const other = typeof value === 'boolean' ? !value : typeof value === 'number' ? value + 1 : ANYTHING;
  const change = { path, value: other };
  return experiment.attempt([change]) !== undefined && experiment.matters(change) === true;
}

function assumedNote(path: Path): Finding {
  const message = `${formatPath(path)} changes nothing, because the templates do the same without it.`;
  return findingOf(ineffectiveValue, {
    severity: 'info',
    message,
    fix: 'It does no harm, and may be removed.',
    field: path,
  });
}

/** If all the overrides in a map are ineffective for the same cause, reports the map once instead of each of them. */
function folded(idle: readonly Idle[], changed: readonly Leaf[]): Idle[] {
  const causes = new Map(idle.map(({ path, cause }) => [formatPath(path), JSON.stringify(cause)]));
  const widest = idle.map(({ path, cause }): Idle => {
    const holders = cause ? path.map((_, end) => path.slice(0, end + 1)) : [];
    const holder = holders.find((prefix) => {
      const inner = changed.filter((leaf) => startsWith(leaf.path, prefix));
      const isNarrowest = new Set(inner.map((leaf) => leaf.path[prefix.length])).size > 1;
      return isNarrowest && inner.every((leaf) => causes.get(formatPath(leaf.path)) === JSON.stringify(cause));
    });
    return { path: holder ?? path, cause };
  });
  return [...new Map(widest.map((each) => [formatPath(each.path), each])).values()];
}

function describe({ path, cause }: Idle, run: RenderedRun): Finding {
  if (!cause) return describeUnexplained(path, run);
  const isDeliberate = cause.some(
    (change) => 'path' in change && isOverridden(run, change.path) && getAt(run.values, change.path) === false,
  );
  const states = cause.map((change) => stateBefore(change, run)).join(' and ');
  const steps = cause.map(stepTo).join(' and ');
  const isExact = cause.every((change) => 'api' in change || !isPlaceholder(change.value));
  return findingOf(ineffectiveValue, {
    severity: isDeliberate ? 'info' : 'warning',
    message: `${formatPath(path)} has no effect while ${states}.`,
    fix: `Remove it, or ${steps}.`,
    field: path,
    cure: isExact
      ? cause.map((change) => ('api' in change ? change : { ...change, value: change.value ?? null }))
      : undefined,
  });
}

function isPlaceholder(value: Json | undefined): boolean {
  return value === ANYTHING || (typeof value === 'object' && !isEmpty(value));
}

function stateBefore(change: Change, { values }: RenderedRun): string {
  if ('api' in change) return `the cluster is not known to have ${change.api}`;
  const value = getAt(values, change.path);
  // A text that is merely set may be a credential, so only a word that the templates compare is shown.
  const isWord = typeof value === 'string' && typeof change.value === 'string' && change.value !== '';
  const isShown = typeof value === 'boolean' || typeof value === 'number' || (isWord && value !== '');
  return `${formatPath(change.path)} is ${isShown ? show(value as Json) : isEmpty(value) ? 'not set' : 'set'}`;
}

function stepTo(change: Change): string {
  if ('api' in change) return `add that API (--api-versions ${change.api})`;
  const { path, value = null } = change;
  return `set ${formatPath(path)}${isPlaceholder(value) ? '' : ` to ${show(value)}`}`;
}

function describeUnexplained(path: Path, run: RenderedRun): Finding {
  const { loaded, rendering, reads, values } = run;
  const name = formatPath(path);
  const known = uniquePaths([...loaded.fields.paths, ...rendering.reads()]);
  const isDeclared = getAt(loaded.addon.defaults, path) !== undefined || known.some((other) => startsWith(other, path));
  const meant = meantPath(
    path,
    known.filter((other) => reads.overlaps(other) && !startsWith(other, path)),
  );
  if (meant && !isDeclared) {
    const message = `${name} is not a value that this addon declares, and it changes nothing.`;
    return {
      severity: 'warning',
      rule: 'unknown-value',
      message,
      fix: `Did you mean ${formatPath(meant)}?`,
      field: path,
    };
  }
  const inherited = path.indexOf('global') > 0 ? path.slice(path.indexOf('global')) : undefined;
  if (inherited && getAt(values, inherited) !== undefined) {
    const message = `${name} has no effect, because the parent chart's ${formatPath(inherited)} wins over it.`;
    return findingOf(ineffectiveValue, { message, fix: `Set ${formatPath(inherited)} instead.`, field: path });
  }
  return findingOf(ineffectiveValue, {
    message: `${name} has no effect: ${reads.overlaps(path) ? 'the manifests are the same without it' : 'with these values, no template reads it'}.`,
    fix: meant ? `Did you mean ${formatPath(meant)}?` : 'Remove it, or look in the templates for what it depends on.',
    field: path,
  });
}

function unexaminedNote(count: number): Finding {
  return findingOf(ineffectiveValue, {
    severity: 'info',
    message: `The search for values without an effect reached its limit, and left out ${count.toLocaleString('en')}.`,
    fix: 'Remove the values that this addon does not need.',
  });
}

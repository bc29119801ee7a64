/** Finds out what an ineffective value waits for, by changing other values until it has an effect. */
import { isObject, type Json } from '../../data/json.ts';
import { formatPath, getAt, overlaps, type Path, sharedSteps, startsWith } from '../../data/path.ts';
import { uniquePaths } from '../../data/path-set.ts';
import { findWaits, nearness } from '../../fields/infer/waits.ts';
import type { RenderedRun } from '../run.ts';
import type { Change, Experiment, Trial } from './experiment.ts';
import { isEmpty } from './overrides.ts';

const MAX_CHANGES = 3;
const MAX_CANDIDATES = 6;
const MAX_ATTEMPTS = 20;
const MAX_MENTIONS = 3;
const MAIN_SWITCH = /^(enabled?|create|deploy|install)$/;
const SWITCH = new RegExp(`${MAIN_SWITCH.source}|^(enable|use)[A-Z_]|(Enabled|_enabled?)$`);
const CONDITION = /\b(if|elif|with|when|default|coalesce|ternary)\b/;
const BLOCK_EDGE = /\{[{%]-?\s*(?:(end)|(?:if|with|range|define|for)\b)/g;
const DECLARED = /(\$\w+) :=/;

/** What a trial sets where any value that is not empty will do. */
export const ANYTHING = 'x';

/** The changes after which a value has an effect. */
export type Cause = readonly Change[];

export class CauseFinder {
  /** Neighbouring values mostly wait for the same switch, so what was found is tried first. */
  private readonly found: { cause: Cause; path: Path }[] = [];
  private readonly contexts = new Map<string, string>();
  private attemptsLeft = 0;

  constructor(
    private readonly run: RenderedRun,
    private readonly experiment: Experiment,
  ) {}

  causeOf(path: Path): Cause | undefined {
    const { baseline } = this.experiment;
    const known = this.found.findLast(
      (earlier) => sharedSteps(earlier.path, path) > 0 && this.isReadUnder(earlier.cause, path),
    )?.cause;
    if (known && (!this.run.reads.overlaps(path) || this.wakes(known, path))) return known;
    this.attemptsLeft = MAX_ATTEMPTS;
    const foreseen = this.foresee(path);
    const trial = foreseen.length ? this.experiment.attempt(foreseen) : undefined;
    const cause =
      (trial && baseline && this.nearer(path, nearness(foreseen, path), baseline)) ??
      (trial && (this.wakes(foreseen, path) ? foreseen : this.search(path, foreseen, trial, baseline))) ??
      (baseline && this.search(path, [], baseline, undefined));
    if (cause) this.found.push({ cause, path });
    // The trial fails where a switch needs further values. The conditions in the templates are then evidence enough.
    return cause ?? (foreseen.length && !trial ? foreseen : undefined);
  }

  /** What the conditions in the templates ask for, where the format can tell. It spares most of the search. */
  private foresee(path: Path): { path: Path; value: Json }[] {
    const { loaded, values } = this.run;
    return findWaits(loaded.uses, values, path).map((wait) => {
      if (wait.needs === 'value') return { path: wait.path, value: wait.value };
      const initial = getAt(loaded.addon.defaults, wait.path);
      const goesBack = wait.needs === 'changing' && initial && initial !== getAt(values, wait.path);
      return { path: wait.path, value: goesBack ? initial : (this.otherValues(wait.path, '')[0] ?? null) };
    });
  }

  /** A distant switch may give the value some effect on the side, while its main one waits for a value next to it. */
  private nearer(path: Path, steps: number, baseline: Trial): Cause | undefined {
    if (steps >= path.length - 1) return undefined;
    const context = this.contextOf(path);
    const change = this.candidates(path, baseline, undefined)
      .filter((each) => 'path' in each && sharedSteps(each.path, path) > steps && context.includes(nameOf(each.path)))
      .find((each) => this.wakes([each], path));
    return change && [change];
  }

  /** A change may bring a further condition to light, so the search goes on among what only the new trial has read. */
  private search(path: Path, made: Cause, trial: Trial, before: Trial | undefined): Cause | undefined {
    const tried: { cause: Cause; next: Trial }[] = [];
    for (const change of this.candidates(path, trial, before)) {
      if (this.attemptsLeft-- <= 0) return undefined;
      const cause = [...made, change];
      const next = this.experiment.attempt(cause);
      if (!next) continue;
      if (this.wakes(cause, path)) return this.withoutNeedless(cause, path);
      if (cause.length < MAX_CHANGES) tried.push({ cause, next });
    }
    for (const { cause, next } of tried) {
      const deeper = this.search(path, cause, next, trial);
      if (deeper) return deeper;
    }
    return undefined;
  }

  private withoutNeedless(cause: Cause, path: Path): Cause {
    return cause.length > 1 && this.wakes(cause.slice(1), path) ? this.withoutNeedless(cause.slice(1), path) : cause;
  }

  private isReadUnder(cause: Cause, path: Path): boolean {
    return this.experiment.attempt(cause)?.reads.overlaps(path) === true;
  }

  private wakes(cause: Cause, path: Path): boolean {
    return this.isReadUnder(cause, path) && this.experiment.matters({ path, value: undefined }, cause) === true;
  }

  private candidates(path: Path, trial: Trial, before: Trial | undefined): Change[] {
    const context = this.contextOf(path);
    const known = new Set(before?.rendering.reads().map(formatPath));
    const scoreOf = (other: Path): number => {
      const value = getAt(this.run.values, other);
      const isOffSwitch = isSwitch(other, value) && !value;
      const encloses = other.length > 1 && startsWith(path, other.slice(0, -1));
      const mention = context.lastIndexOf(nameOf(other));
      const isMentioned = mention >= 0;
      const shared = sharedSteps(other, path);
      if (!isMentioned && !(isOffSwitch && (shared || !before)) && !(encloses && !before)) return 0;
      const isOverride = getAt(this.run.overrides, other) !== undefined;
      // The nearer a condition stands to the value, the likelier it is the one.
      const closeness = isMentioned ? 4 + (2 * mention) / context.length : 0;
      const isMain = encloses && (isMentioned || MAIN_SWITCH.test(String(other.at(-1))));
      return shared + closeness + Number(isOverride) + (isOffSwitch ? (isMain ? 6 : 2) : 0);
    };
    const values = uniquePaths(trial.rendering.reads())
      .filter((other) => !overlaps(other, path) && !known.has(formatPath(other)) && !other.some(Number.isInteger))
      .map((other) => ({ other, score: scoreOf(other) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_CANDIDATES)
      .flatMap(({ other }) => this.otherValues(other, context).map((value) => ({ path: other, value })));
    const asked = before ? this.experiment.absentApis(before) : [];
    const apis = this.experiment
      .absentApis(trial)
      .filter((api) => context.includes(api) || (before && !asked.includes(api)));
    return [...apis.slice(0, 2).map((api) => ({ api })), ...values];
  }

  /** The values under which a condition on this one may go the other way. */
  private otherValues(path: Path, context: string): Json[] {
    const value = getAt(this.run.values, path);
    if (isSwitch(path, value)) return [!value];
    if (typeof value === 'number') return [value + 1];
    if (Array.isArray(value)) return [value.length ? [] : [ANYTHING]];
    if (isObject(value)) return [isEmpty(value) ? { [ANYTHING]: ANYTHING } : null];
    const key = String(path.at(-1)).replace(/\W/g, '.');
    const compared = context.matchAll(
      new RegExp(`\\b${key}\\)?(?: [=!]=)? ["']([\\w.-]+)["']|"([\\w.-]+)" \\S*\\.${key}\\b`, 'g'),
    );
    const literals = [...compared].map(([, after, before]) => after ?? before ?? '');
    // A value that is compared with words is a choice. Its default is one of the choices, which an empty text may not be.
    const initial = literals.length ? getAt(this.run.loaded.addon.defaults, path) : undefined;
    const choices = [...literals.slice(0, 3), ...(typeof initial === 'string' ? [initial] : [])];
    return [...new Set([...choices, value ? '' : ANYTHING])].filter((other) => other !== value);
  }

  /** The lines with conditions that lead up to where templates name the value, or else the nearest map around it. */
  private contextOf(path: Path): string {
    const keys = path.filter((step) => typeof step === 'string');
    for (let end = keys.length; end > 0; end--) {
      for (const length of end > 1 ? [3, 2] : [1]) {
        const context = this.contextOfName(keys.slice(Math.max(0, end - length), end).join('.'));
        if (context) return context;
      }
    }
    return this.contextOfName(`.${keys.at(-1)}`);
  }

  private contextOfName(name: string): string {
    const known = this.contexts.get(name);
    if (known !== undefined) return known;
    const files = this.run.loaded.addon.templates.filter(({ text }) => /\{[{%]/.test(text) && text.includes(name));
    const lines = files.slice(0, MAX_MENTIONS).flatMap(({ text }) => {
      const end = text.indexOf('\n', text.indexOf(name));
      const before = text.slice(0, end < 0 ? undefined : end).split('\n');
      const conditions = before.filter((line) => CONDITION.test(line));
      const nearest = [...conditions.slice(0, 2), ...conditions.slice(-4), ...openBlocks(before)];
      const variables = new Set(nearest.join('\n').match(/\$\w+/g));
      const declarations = before.filter((line) => variables.has(DECLARED.exec(line)?.[1] ?? ''));
      return [...nearest, ...declarations, before.at(-1)];
    });
    this.contexts.set(name, lines.join('\n'));
    return lines.join('\n');
  }
}

/** The lines that start the blocks which are still open after these lines. */
function openBlocks(lines: readonly string[]): string[] {
  const open: string[] = [];
  for (const line of lines) {
    for (const [, isEnd] of line.matchAll(BLOCK_EDGE)) {
      if (isEnd) open.pop();
      else open.push(line);
    }
  }
  return open.slice(-MAX_CANDIDATES);
}

/** The end of a path, by which a template's text names it. */
function nameOf(path: Path): string {
  return path.slice(-2).join('.');
}

function isSwitch(path: Path, value: Json | undefined): boolean {
  return typeof value === 'boolean' || ((value ?? null) === null && SWITCH.test(String(path.at(-1))));
}

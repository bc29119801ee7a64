import type { Json, JsonObject } from '../../data/json.ts';
import { formatPath, getAt, overlaps, type Path, sharedSteps } from '../../data/path.ts';
import type { Scalar, Term } from '../../template/term.ts';
import { EACH, type Guard, type Use } from '../../template/use.ts';
import type { UseTree } from './use-tree.ts';

/** A change to another value, without which the templates do not use a value. */
export type Wait =
  | { path: Path; needs: 'value'; value: Json }
  /** Only the user can tell what it should be: anything, nothing, or anything but what it is. */
  | { path: Path; needs: 'filling' | 'emptying' | 'changing' };

/** The changes that bring something about. Undefined where none can. */
type Way = readonly Wait[] | undefined;

/** A value that is printed in a hundred places waits for the same few switches in all of them. */
const MAX_USES = 40;
const MAX_STEPS = 20_000;
const MAX_DEPTH = 200;
const SWITCH_NAME = /^(enabled?|create|install)$|Enabled$/;

/**
 * The fewest changes to other values after which some template uses the value at `path`. Empty where none is known.
 * It reads the templates' conditions and renders nothing, so ask it only of a value that is known to have no effect.
 */
export function findWaits(uses: UseTree, values: JsonObject, path: Path): Wait[] {
  const solver = new Solver(values, path);
  const all = uses.touching(path, MAX_USES);
  // A value that is only tested may still wait for whatever stands within that test.
  const printing = all.filter(({ how }) => how !== 'tested');
  const ways = (printing.length ? printing : all).map((use: Use) => solver.pass(use.guard));
  const open = ways.flatMap((way) => (way?.length ? [way] : []));
  // Of two ways that cost the same, the one that stays nearer to the value is what the user means.
  return [...(cheapest(open.sort((a, b) => nearness(b, path) - nearness(a, path))) ?? [])];
}

/** How many steps the farthest of some changes shares with a path. */
export function nearness(changes: readonly { path: Path }[], path: Path): number {
  return Math.min(...changes.map((change) => sharedSteps(change.path, path)));
}

function cheapest(ways: Way[]): Way {
  const cost = (way: Way): number =>
    way?.reduce((sum, wait) => sum + (wait.needs !== 'value' ? 3 : wait.value === true ? 1 : 1.5), 0) ?? Infinity;
  return ways.reduce((best, way) => (cost(way) < cost(best) ? way : best), undefined);
}

/** The changes of both ways together. Undefined if they need different values at one path. */
function both(first: Way, second: Way): Way {
  if (!first || !second) return undefined;
  if (!first.length || !second.length) return first.length ? first : second;
  const joined = new Map(first.map((wait) => [formatPath(wait.path), wait]));
  for (const wait of second) {
    const other = joined.get(formatPath(wait.path));
    if (other?.needs === 'value' && wait.needs === 'value' && other.value !== wait.value) return undefined;
    if (other?.needs !== 'value') joined.set(formatPath(wait.path), wait);
  }
  return [...joined.values()];
}

function isFilled(value: Json | undefined): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** What is asked of a term: that it is true, or that it equals a constant; or with `holds` false, that it does not. */
interface Goal {
  readonly holds: boolean;
  readonly equals?: Scalar;
}

/** Works out which changes meet a template's conditions. What it cannot follow counts as met. */
class Solver {
  private steps = 0;
  private readonly passed = new Map<Guard, Way>();

  constructor(
    private readonly values: JsonObject,
    private readonly own: Path,
  ) {}

  pass(guard: Guard | undefined): Way {
    if (!guard) return [];
    if (!this.passed.has(guard)) {
      const outer = this.pass(guard.outer);
      this.passed.set(guard, outer && both(outer, this.solve(guard.condition, { holds: guard.holds }, 0)));
    }
    return this.passed.get(guard);
  }

  private solve(term: Term, goal: Goal, depth: number): Way {
    if (++this.steps > MAX_STEPS || depth > MAX_DEPTH) return undefined;
    const solve = (part: Term, partGoal = goal): Way => this.solve(part, partGoal, depth + 1);
    switch (term.kind) {
      case 'constant':
        return meets(term.value, goal) ? [] : undefined;
      case 'value':
        return this.solveValue(term.path, goal);
      case 'choice': {
        const through = (branch: Term, holds: boolean): Way => {
          const way = solve(branch);
          return way && both(solve(term.condition, { holds }), way);
        };
        const first = through(term.ifTrue, true);
        return first?.length === 0 ? first : cheapest([first, through(term.ifFalse, false)]);
      }
      case 'equals':
        if (term.right.kind !== 'constant' || goal.equals !== undefined) return [];
        return solve(term.left, { holds: goal.holds, equals: term.right.value });
      case 'text': {
        if (term.parts.length > 1 && goal.equals !== undefined) return [];
        // A printed `false` is a text like any other, so a lone value says nothing of the text's truth.
        const ways = term.parts.map((part) => (part.kind === 'value' && goal.equals === undefined ? [] : solve(part)));
        return goal.holds ? cheapest(ways) : ways.reduce(both, []);
      }
      case 'templated':
        return solve(term.inner);
      default:
        return [];
    }
  }

  private solveValue(general: Path, goal: Goal): Way {
    // Within a loop over a map, the turn that matters is that of the value's own key.
    const isOnTheWay = (end: number): boolean =>
      general.slice(0, end).every((step, at) => step === EACH || step === this.own[at]);
    const path = general.map((step, at) => (step === EACH && isOnTheWay(at) ? (this.own[at] ?? EACH) : step));
    if (path.includes(EACH) || overlaps(path, this.own)) return [];
    const value = getAt(this.values, path);
    if (meets(value, goal)) return [];
    const isSwitch = typeof value === 'boolean' || ((value ?? null) === null && SWITCH_NAME.test(String(path.at(-1))));
    const { holds, equals } = goal;
    if (isSwitch && /^(true|false|undefined)$/.test(String(equals))) {
      return [{ path, needs: 'value', value: holds === (String(equals) !== 'false') }];
    }
    if (equals === undefined) return [{ path, needs: holds ? 'filling' : 'emptying' }];
    return [holds ? { path, needs: 'value', value: equals } : { path, needs: equals === '' ? 'filling' : 'changing' }];
  }
}

/** Templates often compare a value's text, so `true` equals `"true"` here. */
function meets(value: Json | undefined, { holds, equals }: Goal): boolean {
  return holds === (equals === undefined ? isFilled(value) : String(value ?? '') === String(equals ?? ''));
}

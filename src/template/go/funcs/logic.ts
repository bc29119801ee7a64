import { TemplateError } from '../../errors.ts';
import { type Deps, joinDeps, pathsOf } from '../../trace.ts';
import { type Funcs, func, tracedFunc } from '../func.ts';
import { presenceOf } from '../presence.ts';
import { allDeps, chosenBy, derive, inherit, type Traced, traced } from '../traced.ts';
import { isTrue, kindOf, typeOf, type Value } from '../value.ts';
import { deepEqual } from './convert.ts';

/** Defaults, choices and reflection. */
export const logicFuncs: Funcs = {
  default: tracedFunc(['any', '...any'], (run, fallback, [given]) => {
    if (!given) return fallback;
    const outline = run.outline(given);
    if (isTrue(given.value)) return given;
    // A fallback map or list is only chosen by the given value. Its members must not be traced as if that value had
    // printed them.
    return typeof fallback.value === 'object' ? chosenBy(fallback, allDeps(outline)) : inherit(fallback, outline);
  }),
  coalesce: tracedFunc(['...any'], (run, items) => {
    let passed: Deps;
    for (const item of items) {
      const condition = run.condition(item);
      if (isTrue(item.value)) return chosenBy(item, passed);
      passed = joinDeps(passed, condition);
    }
    return traced(null, passed);
  }),
  ternary: tracedFunc(['any', 'any', 'bool'], (_run, yes, no, test) => chosenBy(test.value ? yes : no, allDeps(test))),
  empty: tracedFunc(['any'], (run, item) => derive(!isTrue(item.value), run.outline(item))),
  all: tracedFunc(['...any'], (run, items) =>
    derive(
      items.every(({ value }) => isTrue(value)),
      ...items.map((item) => run.outline(item)),
    ),
  ),
  any: tracedFunc(['...any'], (run, items) =>
    derive(
      items.some(({ value }) => isTrue(value)),
      ...items.map((item) => run.outline(item)),
    ),
  ),
  fail: tracedFunc(['string'], (run, message) => {
    const error = new TemplateError('failed', message.value);
    error.field = pathsOf(run.control).at(-1) ?? run.fieldOf(message);
    throw error;
  }),

  typeOf: tracedFunc(['any'], (_run, item) => aboutType(typeOf(item.value), item)),
  kindOf: tracedFunc(['any'], (_run, item) => aboutType(kindOf(item.value), item)),
  typeIs: tracedFunc(['string', 'any'], (run, type, item) =>
    inherit(aboutType(type.value === typeOf(item.value), item), run.outline(type)),
  ),
  typeIsLike: tracedFunc(['string', 'any'], (run, type, item) =>
    inherit(aboutType([type.value, `*${type.value}`].includes(typeOf(item.value)), item), run.outline(type)),
  ),
  kindIs: tracedFunc(['string', 'any'], (run, kind, item) =>
    inherit(aboutType(kind.value === kindOf(item.value), item), run.outline(kind)),
  ),
  deepEqual: func(['any', 'any'], (_run, a, b) => deepEqual(a, b)),
};

function aboutType(answer: Value, item: Traced): Traced {
  return traced(answer, presenceOf(item));
}

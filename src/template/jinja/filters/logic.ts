/** Filters that choose between values, or turn one into a boolean. */
import { TemplateError } from '../../errors.ts';
import { findAttribute } from '../library/access.ts';
import { type Builtins, plain, REQUIRED, traced } from '../library/signature.ts';
import { equals, truth } from '../values/compare.ts';
import { deepDeps, shallowDeps, shallowSources, under } from '../values/origin.ts';
import { shown, str } from '../values/print.ts';
import { asString, className, Undefined } from '../values/value.ts';

export const LOGIC_FILTERS: Builtins = {
  'default d': traced({ default_value: '', boolean: false }, (input, { default_value: fallback, boolean }) => {
    const isMissing = input.value instanceof Undefined || (truth(boolean.value) && !truth(input.value));
    return under(isMissing ? under(fallback, shallowDeps(input)) : input, deepDeps(boolean));
  }),
  mandatory: traced({ msg: null }, (input, { msg }) => {
    if (!(input.value instanceof Undefined)) return input;
    const error = new TemplateError(
      'failed',
      msg.value === null ? `a mandatory value is missing: ${input.value.message}` : str(msg.value),
    );
    error.field = input.value.field;
    throw error;
  }),
  ternary: traced(
    { true_val: REQUIRED, false_val: REQUIRED, none_val: null },
    (input, { true_val, false_val, none_val }) => {
      const chosen =
        input.value === null && none_val.value !== null ? none_val : truth(input.value) ? true_val : false_val;
      return under(chosen, shallowDeps(input));
    },
  ),
  bool: plain({}, (value) => {
    if (typeof value === 'string') return value.length < 5 && ['yes', 'on', '1', 'true'].includes(value.toLowerCase());
    return value === null ? null : equals(value, 1n);
  }),
  type_debug: traced({}, (input) => ({ value: className(input), ...shallowSources(input) })),
  attr: traced({ name: REQUIRED }, (input, { name }) => {
    const absent = {
      value: new Undefined(`the value has no attribute ${shown(name.value)}`),
      ...shallowSources(input),
    };
    return under(findAttribute(input, asString(name.value)) ?? absent, deepDeps(name));
  }),
};

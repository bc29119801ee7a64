/** To and from JSON and YAML. */
import { InputError } from '../../../data/input-error.ts';
import { parseYaml } from '../../../data/yaml/tree.ts';
import { allOf, type Builtin, type Builtins, plain, REST, traced } from '../library/signature.ts';
import { step } from '../meter.ts';
import { type JsonStyle, readJson, writeJson } from '../serialize/json.ts';
import { writeYaml } from '../serialize/yaml.ts';
import { Moment } from '../time/moment.ts';
import { Bytes, textOf } from '../values/bytes.ts';
import { repeat } from '../values/characters.ts';
import { truth } from '../values/compare.ts';
import { fromPlainYaml } from '../values/convert.ts';
import { asFloat } from '../values/numbers.ts';
import { deepDeps, derived, itemsOf, under } from '../values/origin.ts';
import { shown } from '../values/print.ts';
import { asIndex, asString, fail, List, type Traced, type Value } from '../values/value.ts';

const NOT_ASCII = /[^ -~]/g;
const NOT_HTML_SAFE = /[^ -~]|[<>&']/g;
/** Options that Ansible accepts, but that have no effect on any value that a template can hold. */
const JSON_IGNORED = {
  vault_to_text: true,
  preprocess_unsafe: false,
  allow_nan: true,
  check_circular: true,
  skipkeys: false,
};
const YAML_OPTIONS = { width: null, sort_keys: true, default_style: null, explicit_start: false, explicit_end: false };

/** Wraps a filter so that its result is also traced to its arguments. */
function withOptions(builtin: Builtin): Builtin {
  return (input, args, context) => under(builtin(input, args, context), deepDeps(...allOf(args)));
}

function dateText(value: Value): string | undefined {
  return value instanceof Moment && value.type !== 'time' ? value.isoFormat() : undefined;
}

function jsonStyle(indent: Value, sortKeys: Value, escaped: RegExp | undefined, separators: Value = null): JsonStyle {
  const usual = [indent === null ? ', ' : ',', ': '];
  const given = separators === null ? usual : itemsOf({ value: separators }).map(({ value }) => asString(value));
  const [itemSeparator = '', keySeparator = ''] = given.length === 2 ? given : fail('separators must be a pair');
  const unit = indent === null ? undefined : typeof indent === 'string' ? indent : repeat(' ', asIndex(indent));
  return { indent: unit, itemSeparator, keySeparator, sortKeys: truth(sortKeys), escaped, fallback: dateText };
}

function dumpYaml(input: Traced, options: Record<string, Traced>): Traced {
  const option = (name: string): Value => options[name]?.value ?? null;
  const asked = Math.trunc(asFloat(option('indent') ?? 2n));
  if (Math.abs(asked) >= 2 ** 31) fail('the indent is too large');
  const indent = asked > 1 && asked < 10 ? asked : 2;
  const width = asFloat(option('width') ?? 80n);
  const scalars = option('default_style') ?? '';
  if (scalars !== '' && scalars !== '"' && scalars !== "'" && scalars !== '|') {
    return fail(`the default_style ${shown(scalars)} is not supported`);
  }
  const flow = 'default_flow_style' in options ? option('default_flow_style') : false;
  return writeYaml(input, {
    indent,
    width: width < 0 ? Infinity : width <= indent * 2 ? 80 : width,
    flow: flow === null ? undefined : truth(flow),
    sortKeys: truth(option('sort_keys')),
    scalars,
    explicitStart: truth(option('explicit_start')),
    explicitEnd: truth(option('explicit_end')),
  });
}

function loadYaml(text: string): Value[] {
  step(text.length * 2);
  try {
    return parseYaml(text).map(fromPlainYaml);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return fail(`the text is not YAML${error.place.line ? ` at its line ${error.place.line}` : ''}: ${error.message}`);
  }
}

export const FORMAT_FILTERS: Builtins = {
  to_json: withOptions(
    traced(
      { ...REST, indent: null, sort_keys: false, ensure_ascii: true, separators: null, ...JSON_IGNORED },
      (input, args) => {
        const escaped = truth(args.ensure_ascii.value) ? NOT_ASCII : undefined;
        return writeJson(input, jsonStyle(args.indent.value, args.sort_keys.value, escaped, args.separators.value));
      },
    ),
  ),
  to_nice_json: withOptions(
    traced({ indent: 4n, sort_keys: true, ...REST, ensure_ascii: true, ...JSON_IGNORED }, (input, args) => {
      const escaped = truth(args.ensure_ascii.value) ? NOT_ASCII : undefined;
      return writeJson(input, jsonStyle(args.indent.value, args.sort_keys.value, escaped, List.of([',', ': '])));
    }),
  ),
  tojson: withOptions(
    traced({ indent: null }, (input, { indent }) => ({
      ...writeJson(input, { ...jsonStyle(indent.value, true, NOT_HTML_SAFE), fallback: () => undefined }),
      mark: 'markup',
    })),
  ),
  from_json: plain({}, (text) => readJson(text instanceof Bytes ? textOf(text) : asString(text))),
  to_yaml: withOptions(traced({ ...REST, indent: null, default_flow_style: null, ...YAML_OPTIONS }, dumpYaml)),
  to_nice_yaml: withOptions(traced({ indent: 4n, ...REST, ...YAML_OPTIONS }, dumpYaml)),
  from_yaml: traced({}, (input) => {
    if (typeof input.value !== 'string') return input;
    const [document = null, ...others] = loadYaml(input.value);
    return others.length ? fail('the text holds several documents: use from_yaml_all') : derived(document, input);
  }),
  from_yaml_all: traced({}, (input) =>
    typeof input.value === 'string' ? derived(List.of(loadYaml(input.value)), input) : input,
  ),
};

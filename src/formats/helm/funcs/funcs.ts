import { InputError, LimitError } from '../../../data/input-error.ts';
import { TemplateError } from '../../../template/errors.ts';
import {
  asNil,
  badArgument,
  decodeJson,
  derive,
  type Func,
  type Funcs,
  func,
  GoList,
  GoMap,
  inherit,
  listOf,
  mapOf,
  type Run,
  type RunOptions,
  replaceTraced,
  sprigFuncs,
  TemplateSet,
  type Traced,
  traced,
  tracedFunc,
  type Value,
} from '../../../template/go/index.ts';
import type { Profile } from '../profile.ts';
import type { Query } from '../render/lookup.ts';
import { readToml, writeToml } from './toml.ts';
import { mustWriteYaml, readYaml, STEPS_PER_COLLECTION, writeYaml } from './yaml.ts';

/** What Go prints for a missing value, and Helm removes. */
export const NO_VALUE = '<no value>';

const STEPS_PER_PARSE = 100;
const STEPS_PER_FAILURE = 500;

type Decode = (run: Run, text: Traced<string>) => Traced;
type Shape = 'map' | 'list';

export interface HelmRunOptions extends RunOptions {
  profile: Profile;
  /** Answers a template that asks the cluster for an object. */
  lookUp(run: Run, query: Query): Value;
}

/** Unlike their namesakes without `must`, these fail where a value cannot be encoded. */
const MUST_ENCODERS: Funcs = {
  mustToYaml: tracedFunc(['any'], (run, item) => mustWriteYaml(run, item, 2)),
  mustToToml: func(['any'], (run, value) => writeToml(value, profileIn(run))),
};
const MUST_ENCODER_NAME = new RegExp(Object.keys(MUST_ENCODERS).join('|'));

/**
 * An empty set with Sprig and Helm's additions. Run it with `HelmRunOptions`. It has the functions of every version, so
 * that all can share its parses: call `refuseAbsentFuncs` on each file too.
 */
export function newTemplateSet(): TemplateSet {
  return new TemplateSet({ ...commonFuncs(), ...MUST_ENCODERS });
}

/** Throws the `TemplateError` with which Go refuses to parse a call of a function that this version lacks. */
export function refuseAbsentFuncs(file: string, text: string, profile: Profile): void {
  if (!profile.hasMustEncoders && MUST_ENCODER_NAME.test(text)) new TemplateSet(commonFuncs()).parse(file, text);
}

function profileIn(run: Run): Profile {
  return (run.options as HelmRunOptions).profile;
}

function commonFuncs(): Funcs {
  return {
    ...sprigFuncs,
    include: tracedFunc(['string', 'any'], (run, name, dot) =>
      inherit(run.include(name.value, dot), run.outline(name)),
    ),
    tpl: tracedFunc(['string', 'any'], (run, text, dot) => {
      // The check parses the text anew, with no cache.
      if (MUST_ENCODER_NAME.test(text.value)) run.budget.step(STEPS_PER_FAILURE + text.value.length);
      refuseAbsentFuncs('gotpl', text.value, profileIn(run));
      return replaceTraced(run, run.evaluate(text, dot), NO_VALUE, '');
    }),
    required: tracedFunc(['string', 'any'], (run, message, item) => {
      if (item.value !== null && item.value !== '') return item;
      const error = new TemplateError('failed', message.value);
      error.field = run.fieldOf(item);
      throw error;
    }),
    lookup: func(['string', 'string', 'string', 'string'], (run, apiVersion, kind, namespace, name) =>
      (run.options as HelmRunOptions).lookUp(run, { apiVersion, kind, namespace, name }),
    ),
    getHostByName: func(['string'], () => ''),
    toYaml: tracedFunc(['any'], (run, item) => writeYaml(run, item, 2)),
    toYamlPretty: tracedFunc(['any'], (run, item) => writeYaml(run, item, 3)),
    toToml: func(['any'], (run, value) => orMessage(run, () => writeToml(value, profileIn(run)), String)),
    fromYaml: decoder(decodeYaml('map'), 'map'),
    fromYamlArray: decoder(decodeYaml('list'), 'list'),
    fromJson: decoder(decodeJsonAs('map'), 'map'),
    fromJsonArray: decoder(decodeJsonAs('list'), 'list'),
    fromToml: decoder((run, text) => derive(readToml(text.value), run.whole(text)), 'map'),
  };
}

/** Helm's decoders never fail: they return the message under the key `Error`, or as the only item. */
function decoder(decode: Decode, shape: Shape): Func {
  return tracedFunc(['string'], (run, text) => {
    run.budget.step(STEPS_PER_PARSE + text.value.length / 2);
    for (const _ of text.value.matchAll(/[[{]/g)) run.budget.step(STEPS_PER_COLLECTION);
    return orMessage(
      run,
      () => decode(run, text),
      (message) => derive(shape === 'map' ? mapOf([['Error', message]]) : listOf([message]), run.whole(text)),
    );
  });
}

function orMessage<T>(run: Run, attempt: () => T, report: (message: string) => T): T {
  try {
    return attempt();
  } catch (error) {
    run.budget.step(STEPS_PER_FAILURE);
    if (error instanceof TemplateError && error.kind !== 'limit') return report(error.message);
    throw error;
  }
}

function decodeYaml(shape: Shape): Decode {
  return (run, text) => {
    let item: Traced;
    try {
      item = readYaml(run, text);
    } catch (error) {
      if (error instanceof LimitError) throw new TemplateError('limit', error.message);
      if (error instanceof TemplateError && error.kind === 'limit') throw error;
      if (!(error instanceof InputError || error instanceof TemplateError)) throw error;
      const origin = error instanceof InputError ? `yaml: line ${error.place.line ?? 1}: ` : '';
      throw badArgument(`error converting YAML to JSON: ${origin}${error.message}`);
    }
    if (item.value === null) return derive(emptyOf(shape), run.whole(text));
    expectShape(item.value, shape, 'error unmarshaling JSON: while decoding JSON: ');
    return item;
  };
}

function decodeJsonAs(shape: Shape): Decode {
  return (run, text) => {
    const value = decodeJson(text.value) ?? asNil(emptyOf(shape));
    expectShape(value, shape, '');
    return inherit(traced(value), run.whole(text));
  };
}

function emptyOf(shape: Shape): GoMap | GoList {
  return shape === 'map' ? new GoMap() : listOf([]);
}

function expectShape(value: Value, shape: Shape, preface: string): void {
  if (value instanceof (shape === 'map' ? GoMap : GoList)) return;
  const found =
    value instanceof GoMap ? 'object' : value instanceof GoList ? 'array' : (typeof value).replace('boolean', 'bool');
  throw badArgument(`${preface}json: cannot unmarshal ${found} into Go value of type ${emptyOf(shape).type}`);
}

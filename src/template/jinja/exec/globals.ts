import type { Span } from '../../errors.ts';
import { lipsum } from '../filters/random.ts';
import { buildDict } from '../library/collection-methods.ts';
import { callable, Instance, Namespace } from '../library/objects.ts';
import { allOf, bind, REQUIRED } from '../library/signature.ts';
import { Moment } from '../time/moment.ts';
import { truth } from '../values/compare.ts';
import { derived } from '../values/origin.ts';
import { Range, str } from '../values/print.ts';
import { type Arguments, asInteger, asString, fail, type Traced, Undefined } from '../values/value.ts';
import { contextAt } from './eval.ts';
import type { Frame } from './frame.ts';
import { lookup } from './lookup.ts';

type Global = (args: Arguments, span: Span, frame: Frame) => Traced;

function range(args: Arguments): Traced {
  if (args.named.size) fail('"range" takes no named arguments');
  const [{ first, second, stride }] = bind({ first: REQUIRED, second: 0n, stride: 1n }, args);
  const [start, stop] =
    args.positional.length > 1 ? [asInteger(first.value), asInteger(second.value)] : [0n, asInteger(first.value)];
  const step = asInteger(stride.value) || fail('the step of a range cannot be zero');
  return derived(new Range(start, stop, step), ...allOf(args));
}

function cycler({ positional }: Arguments): Traced {
  if (!positional.length) fail('"cycler" needs items');
  let turn = 0;
  const current = (): Traced => positional[turn % positional.length] as Traced;
  const next = (): Traced => positional[turn++ % positional.length] as Traced;
  const reset = (): Traced => {
    turn = 0;
    return { value: null };
  };
  const attribute = (name: string): Traced | undefined =>
    name === 'current' ? current() : name === 'next' ? callable(next) : name === 'reset' ? callable(reset) : undefined;
  return { value: new Instance('Cycler', attribute) };
}

function joiner(args: Arguments): Traced {
  const [{ sep }] = bind({ sep: ', ' }, args);
  let calls = 0;
  return callable(() => (calls++ ? sep : { value: '' }));
}

function undef(args: Arguments): Traced {
  const { value } = bind({ hint: null }, args)[0].hint;
  const hasHint = value !== null && value !== '' && !(value instanceof Undefined);
  return { value: new Undefined(hasHint ? str(value) : 'this variable must be given a value') };
}

function now(args: Arguments, span: Span, frame: Frame): Traced {
  const [{ fmt }] = bind({ utc: false, fmt: null }, args);
  const moment = new Moment('datetime', BigInt(contextAt(span, frame).now()) * 1000n);
  return derived(truth(fmt.value) ? moment.format(asString(fmt.value)) : moment, fmt);
}

const query: Global = (args, span, frame) => lookup(args, span, frame.run, true);

const GLOBALS = new Map<string, Global>(
  Object.entries({
    range,
    dict: (args) => ({ value: buildDict(args) }),
    namespace: (args) => ({ value: new Namespace(buildDict(args)) }),
    cycler,
    joiner,
    undef,
    lookup: (args, span, frame) => lookup(args, span, frame.run, false),
    query,
    q: query,
    now,
    lipsum: (args, span, frame) => lipsum({ value: null }, args, contextAt(span, frame)),
  } satisfies Record<string, Global>),
);

export function findGlobal(name: string, span: Span, frame: Frame): Traced | undefined {
  const global = GLOBALS.get(name);
  return global && callable((args) => global(args, span, frame));
}

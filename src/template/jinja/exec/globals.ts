import { type Span, TemplateError } from '../../errors.ts';
import { buildDict } from '../library/collection-methods.ts';
import { callable, Instance, Namespace } from '../library/objects.ts';
import { allOf, bind, REQUIRED } from '../library/signature.ts';
import { derived } from '../values/origin.ts';
import { Range, str } from '../values/print.ts';
import { type Arguments, asInteger, fail, type Traced, Undefined } from '../values/value.ts';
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

function refused(name: string, reason: string): Global {
  return () => {
    throw new TemplateError('unknown-function', `"${name}" is not available: ${reason}`);
  };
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
    now: refused('now', 'the same values must always give the same manifests'),
    lipsum: refused('lipsum', 'the same values must always give the same manifests'),
  } satisfies Record<string, Global>),
);

export function findGlobal(name: string, span: Span, frame: Frame): Traced | undefined {
  const global = GLOBALS.get(name);
  return global && callable((args) => global(args, span, frame));
}

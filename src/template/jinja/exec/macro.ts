import { allocate, nested } from '../meter.ts';
import type { MacroDefinition } from '../syntax/ast.ts';
import { type Arguments, Dict, fail, List, PyObject, type Traced, Undefined } from '../values/value.ts';
import { evaluate } from './eval.ts';
import { capture } from './exec.ts';
import type { Frame } from './frame.ts';
import { namesMentionedIn } from './survey.ts';

/** A macro, or the body of a `call`. It takes further arguments only if it mentions `varargs`, `kwargs` or `caller`. */
export class Macro extends PyObject {
  readonly type = 'Macro';
  private readonly definition: MacroDefinition;
  private readonly closure: Frame;

  constructor(definition: MacroDefinition, closure: Frame) {
    super();
    this.definition = definition;
    this.closure = closure;
  }

  override attribute(name: string): Traced | undefined {
    if (name === 'name') return { value: this.definition.name };
    if (name !== 'arguments') return undefined;
    return {
      value: List.of(
        this.definition.parameters.map(([parameter]) => parameter),
        'tuple',
      ),
    };
  }

  override call({ positional, named }: Arguments): Traced {
    const { name, parameters, body } = this.definition;
    allocate(4 + parameters.length);
    const mentioned = namesMentionedIn(body);
    const frame = this.closure.inner();
    const unused = new Map(named);
    const take = (parameter: string): Traced | undefined => {
      const given = unused.get(parameter);
      unused.delete(parameter);
      return given;
    };
    const absent = (parameter: string): Traced => ({
      value: new Undefined(`the macro ${name} was given no "${parameter}"`),
    });
    if (mentioned.has('caller')) frame.names.set('caller', take('caller') ?? absent('caller'));
    for (const [index, [parameter, fallback]] of parameters.entries()) {
      const given = positional[index] ?? take(parameter);
      frame.names.set(parameter, given ?? (fallback ? evaluate(fallback, frame) : absent(parameter)));
    }
    if (mentioned.has('kwargs')) frame.names.set('kwargs', { value: new Dict(unused) });
    else if (unused.size) fail(`the macro ${name} takes no argument "${[...unused.keys()][0]}"`);
    const surplus = positional.slice(parameters.length);
    if (mentioned.has('varargs')) frame.names.set('varargs', { value: new List(surplus, 'tuple') });
    else if (surplus.length) fail(`the macro ${name} takes at most ${parameters.length} arguments`);
    const { inheritance } = frame;
    const { silenced } = inheritance;
    inheritance.silenced = false;
    const result = nested(() => capture(body, frame));
    inheritance.silenced = silenced;
    return result;
  }

  override repr(): string {
    return `<Macro '${this.definition.name}'>`;
  }
}

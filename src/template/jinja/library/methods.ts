import { MOMENT_METHODS, Moment } from '../time/moment.ts';
import { Bytes } from '../values/bytes.ts';
import { shallowSources } from '../values/origin.ts';
import { Dict, isList, isMapping, isNumber, isSequence, PyObject, type Traced } from '../values/value.ts';
import { DICT_METHODS, LIST_METHODS, MAPPING_METHODS, SEQUENCE_METHODS } from './collection-methods.ts';
import { bytesMethods, markupMethods, NUMBER_METHODS } from './scalar-methods.ts';
import { type Builtin, tableOf } from './signature.ts';
import { STRING_METHODS } from './string-methods.ts';

/** A method with the value that it belongs to. */
export class Method extends PyObject {
  readonly type = 'builtin_function_or_method';
  readonly name: string;
  readonly owner: Traced;
  readonly run: Builtin;

  constructor(name: string, owner: Traced, run: Builtin) {
    super();
    this.name = name;
    this.owner = owner;
    this.run = run;
  }

  override repr(): string {
    return `<built-in method ${this.name}>`;
  }
}

type Table = ReadonlyMap<string, Builtin>;

let tables:
  | Record<'string' | 'markup' | 'bytes' | 'number' | 'list' | 'sequence' | 'dict' | 'mapping', Table>
  | undefined;

function methodsOf({ value, mark }: Traced): Table | undefined {
  // Built on first use, since `format` needs attribute access and that needs these tables.
  tables ??= {
    string: tableOf(STRING_METHODS),
    markup: tableOf(markupMethods(STRING_METHODS)),
    bytes: tableOf(bytesMethods(STRING_METHODS)),
    number: tableOf(NUMBER_METHODS),
    list: tableOf(SEQUENCE_METHODS, LIST_METHODS),
    sequence: tableOf(SEQUENCE_METHODS),
    dict: tableOf(MAPPING_METHODS, DICT_METHODS),
    mapping: tableOf(MAPPING_METHODS),
  };
  if (typeof value === 'string') return mark === 'markup' ? tables.markup : tables.string;
  if (isNumber(value)) return tables.number;
  if (value instanceof Bytes) return tables.bytes;
  if (value instanceof Moment) return MOMENT_METHODS[value.type];
  if (isSequence(value)) return isList(value) ? tables.list : tables.sequence;
  return value instanceof Dict ? tables.dict : isMapping(value) ? tables.mapping : undefined;
}

export function findMethod(owner: Traced, name: string): Traced | undefined {
  const run = methodsOf(owner)?.get(name);
  return run && { value: new Method(name, owner, run), ...shallowSources(owner) };
}

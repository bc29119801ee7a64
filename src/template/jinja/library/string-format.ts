import { allocate } from '../meter.ts';
import { convert, formatValue } from '../values/format.ts';
import { escapeText } from '../values/markup.ts';
import { derived } from '../values/origin.ts';
import { concatTexts } from '../values/spans.ts';
import { type Arguments, asString, fail, type Traced } from '../values/value.ts';
import { findAttribute, findItem } from './access.ts';

const PIECE = /\{\{|\}\}|\{([^{}:]*)(?::((?:[^{}]|\{[^{}]*\}){0,200}))?\}|[{}]|[^{}]+/g;
const FIELD = /^([^.[!]*)((?:\.\w+|\[[^\]]+\]){0,50})(?:!([sra]))?$/;

/** Python's `str.format`. */
export function formatFields(template: Traced, { positional, named }: Arguments): Traced {
  let automatic = 0;
  let manual = false;

  function argument(name: string): Traced {
    if (!/^\d*$/.test(name)) return named.get(name) ?? fail(`the format names "${name}", which is not given`);
    manual ||= name !== '';
    const index = name === '' ? automatic++ : Number(name);
    if (manual && automatic) fail('a format cannot mix "{}" with numbered fields');
    return positional[index] ?? fail('the format needs more values');
  }

  function fill(field: string, specification: string): Traced {
    const [, name = '', steps = '', conversion] = FIELD.exec(field) ?? fail(`"{${field}}" is not a field`);
    let item = argument(name);
    for (const [step, attribute, key = ''] of steps.matchAll(/\.(\w+)|\[([^\]]+)\]/g)) {
      const found = attribute
        ? findAttribute(item, attribute)
        : findItem(item, /^\d{1,18}$/.test(key) ? BigInt(key) : key);
      item = found ?? fail(`the value for "{${field}}" has no ${step}`, item.value);
    }
    const inner = expand(specification);
    const text = formatValue(conversion ? convert(item, conversion) : item.value, asString(inner.value));
    return derived(template.mark === 'markup' && item.mark !== 'markup' ? escapeText(text) : text, item, inner);
  }

  function expand(text: string): Traced {
    const pieces: Traced[] = [];
    for (const [piece, field, specification = ''] of text.matchAll(PIECE)) {
      allocate(2);
      if (piece === '{' || piece === '}') fail(`the format has a single "${piece}"`);
      pieces.push(field === undefined ? { value: piece.replace(/^([{}]).$/, '$1') } : fill(field, specification));
    }
    return concatTexts(pieces);
  }

  const result = expand(asString(template.value));
  return derived(result.value, result, template);
}

import { joinDeps } from '../../trace.ts';
import { findItem, getItem } from '../library/access.ts';
import { setEntry } from '../library/collection-methods.ts';
import { type Builtins, REQUIRED, REST, traced } from '../library/signature.ts';
import { descend } from '../meter.ts';
import { contains, equals, sortedBy, truth } from '../values/compare.ts';
import { deepDeps, entriesOf, itemsOf, listOf, shallowDeps, under } from '../values/origin.ts';
import { shown } from '../values/print.ts';
import {
  Dict,
  expected,
  fail,
  failOnUndefined,
  isList,
  isMapping,
  isSequence,
  List,
  type Traced,
  tupleOf,
  Undefined,
  type Value,
} from '../values/value.ts';
import { arranged, folded } from './sequences.ts';
import { flatten } from './sets.ts';

const LIST_MERGES: Value[] = ['replace', 'keep', 'append', 'prepend', 'append_rp', 'prepend_rp'];

function mergeLists(low: Traced, high: Traced, mode: string): Traced {
  if (mode === 'replace' || mode === 'keep') return mode === 'keep' ? low : high;
  const dropsRepeats = mode.endsWith('_rp');
  const kept = itemsOf(low).filter(({ value }) => !dropsRepeats || !contains(high.value, value));
  const items = mode.startsWith('append') ? kept.concat(itemsOf(high)) : itemsOf(high).concat(kept);
  return listOf(items, dropsRepeats ? deepDeps(low, high) : joinDeps(shallowDeps(low), shallowDeps(high)));
}

function merge(low: Traced, high: Traced, recursive: boolean, listMerge: string): Traced {
  const shape = joinDeps(shallowDeps(low), shallowDeps(high));
  const [lower, higher] = [entriesOf(low), entriesOf(high)];
  // Equal dicts are not merged, so their lists are not doubled.
  const merged = new Dict(equals(low.value, high.value) ? [] : lower.map(([key, item]) => [key.value, item]), shape);
  for (const [{ value: key }, item] of higher) {
    const before = merged.get(key);
    if (before && recursive && isMapping(before.value) && isMapping(item.value)) {
      merged.set(
        key,
        descend(() => merge(before, item, recursive, listMerge)),
      );
    } else {
      merged.set(
        key,
        before && isList(before.value) && isList(item.value) ? mergeLists(before, item, listMerge) : item,
      );
    }
  }
  return { value: merged };
}

function requireKey(item: Traced, key: Value): Traced {
  return findItem(item, key) ?? fail(`${shown(item.value)} has no key ${shown(key)}`, item.value);
}

function membersOf(input: Traced): Traced[] {
  if (isMapping(input.value)) return entriesOf(input).map(([, item]) => item);
  return input.value instanceof List ? itemsOf(input) : expected('a list or a dict', input.value);
}

export const DICT_FILTERS: Builtins = {
  items: traced({}, (input) =>
    listOf(
      input.value instanceof Undefined ? [] : entriesOf(input).map((entry) => tupleOf(...entry)),
      shallowDeps(input),
    ),
  ),
  dictsort: traced({ case_sensitive: false, by: 'key', reverse: false }, (input, { case_sensitive, by, reverse }) => {
    if (by.value !== 'key' && by.value !== 'value') fail('it sorts by "key" or by "value"');
    const keyOf = ([key, item]: [Traced, Traced]): Value =>
      folded((by.value === 'key' ? key : item).value, case_sensitive);
    const pairs = sortedBy(entriesOf(input), keyOf, truth(reverse.value)).map((entry) => tupleOf(...entry));
    const options = deepDeps(case_sensitive, by, reverse);
    return by.value === 'key'
      ? under(listOf(pairs, shallowDeps(input)), options)
      : arranged(pairs, joinDeps(deepDeps(input), options));
  }),
  combine: traced(
    { ...REST, recursive: false, list_merge: 'replace' },
    (input, { recursive, list_merge }, { extra }) => {
      const flat = flatten(tupleOf(input, ...extra.positional), 1, true);
      failOnUndefined(flat.value);
      const dicts = itemsOf(flat);
      if (dicts.length > 1 && !LIST_MERGES.includes(list_merge.value))
        fail(`list_merge must be one of ${LIST_MERGES.join(', ')}`);
      if (dicts.length < 2) return under(dicts[0] ?? { value: new Dict() }, shallowDeps(flat));
      const result = dicts.reduceRight((high, low) =>
        merge(low, high, truth(recursive.value), String(list_merge.value)),
      );
      if (result.value instanceof Dict) result.value.shape = joinDeps(result.value.shape, shallowDeps(flat));
      return under(result, deepDeps(recursive, list_merge));
    },
  ),
  dict2items: traced({ key_name: 'key', value_name: 'value' }, (input, { key_name, value_name }) => {
    const items = entriesOf(input).map(([key, item]) => ({
      value: new Dict([
        [key_name.value, key],
        [value_name.value, item],
      ]),
    }));
    return under(listOf(items, shallowDeps(input)), deepDeps(key_name, value_name));
  }),
  items2dict: traced({ key_name: 'key', value_name: 'value' }, (input, { key_name, value_name }) => {
    if (!isSequence(input.value)) expected('a list', input.value);
    const dict = new Dict([], shallowDeps(input));
    for (const item of itemsOf(input))
      setEntry(dict, requireKey(item, key_name.value), requireKey(item, value_name.value));
    return { value: dict, control: deepDeps(key_name, value_name) };
  }),
  rekey_on_member: traced({ key: REQUIRED, duplicates: 'error' }, (input, { key, duplicates }) => {
    if (duplicates.value !== 'error' && duplicates.value !== 'overwrite')
      fail('duplicates must be "error" or "overwrite"');
    const dict = new Dict([], shallowDeps(input));
    for (const item of membersOf(input)) {
      const name = isMapping(item.value) ? requireKey(item, key.value) : expected('a dict', item.value);
      if (duplicates.value === 'error' && dict.get(name.value)) fail(`the key ${shown(name.value)} occurs twice`);
      setEntry(dict, name, item);
    }
    return { value: dict, control: deepDeps(key, duplicates) };
  }),
  extract: traced({ container: REQUIRED, morekeys: null }, (input, { container, morekeys }) => {
    const further = morekeys.value === null ? [] : isList(morekeys.value) ? itemsOf(morekeys) : [morekeys];
    return under([input, ...further].reduce(getItem, container), shallowDeps(morekeys));
  }),
  subelements: traced({ subelements: REQUIRED, skip_missing: false }, (input, { subelements, skip_missing }) => {
    const { value: path } = subelements;
    const keys =
      typeof path === 'string' ? path.split('.') : isList(path) ? path.values() : expected('a string or a list', path);
    const child = (parent: Traced | undefined, key: Value): Traced | undefined =>
      parent &&
      (truth(skip_missing.value) && isMapping(parent.value) ? findItem(parent, key) : requireKey(parent, key));
    const pairs = membersOf(input).flatMap((member) => {
      const list = keys.reduce(child, member);
      if (list && !isList(list.value)) expected(`a list under ${shown(path)}`, list.value);
      return list ? itemsOf(list).map((item) => tupleOf(member, item)) : [];
    });
    return under(listOf(pairs, deepDeps(input)), deepDeps(subelements, skip_missing));
  }),
};

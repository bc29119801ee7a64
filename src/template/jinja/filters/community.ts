/** The filters of the collection `community.general` that roles use most. */
import { buildDict, setEntry } from '../library/collection-methods.ts';
import { type Builtins, REQUIRED, traced } from '../library/signature.ts';
import { search } from '../query/search.ts';
import { sortedBy, truth } from '../values/compare.ts';
import { deepDeps, itemsOf, under } from '../values/origin.ts';
import { asString, Dict } from '../values/value.ts';
import { arranged } from './sequences.ts';
import { looseVersion } from './version.ts';

export const COMMUNITY_FILTERS: Builtins = {
  json_query: traced({ expr: REQUIRED }, (data, { expr }) => under(search(asString(expr.value), data), deepDeps(expr))),
  dict: traced({}, (pairs) => ({ value: buildDict({ positional: [pairs], named: new Map() }) })),
  dict_kv: traced({ key: REQUIRED }, (item, { key }) => {
    const dict = new Dict();
    setEntry(dict, key, item);
    return { value: dict };
  }),
  version_sort: traced({ reverse: false }, (list, { reverse }) => {
    const sorted = sortedBy(itemsOf(list), ({ value }) => looseVersion(asString(value)), truth(reverse.value));
    return arranged(sorted, deepDeps(list, reverse));
  }),
};

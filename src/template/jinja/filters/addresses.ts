/** The address filters of the collection `ansible.utils`. */
import { type Builtin, type Builtins, plain, REQUIRED } from '../library/signature.ts';
import { allocate } from '../meter.ts';
import { interfaceIdentifier, queryHardware, readHardware } from '../network/hardware.ts';
import { type Family, Network } from '../network/network.ts';
import { formatNumber, nthAddress, queryAddress, readNetwork } from '../network/query.ts';
import { splitAt } from '../values/characters.ts';
import { sortedBy, truth } from '../values/compare.ts';
import { parseInteger } from '../values/numbers.ts';
import { shown, str } from '../values/print.ts';
import { asInteger, Dict, expected, fail, isList, isNumber, List, type Value } from '../values/value.ts';

/** Where `ansible.utils` expects text, it converts any value except None. */
export function textArgument(value: Value): string {
  return value === null ? expected('a string', value) : str(value);
}

/** Where `ansible.utils` expects a list, it also accepts comma-separated text. */
export function listArgument(value: Value): Value[] {
  if (typeof value === 'string') return splitAt(value, ',');
  return isList(value) ? value.values() : isNumber(value) ? [str(value)] : expected('a list', value);
}

function requireAddress(value: Value): Network {
  const text = textArgument(value);
  return (!text.includes('/') && Network.parse(text)) || fail(`${shown(value)} is not an IP address`);
}

/** The first bits of an address, or with a negative count the last, written in the groups of its family. */
function cut(net: Network, count: number): string {
  const bits = net.address.toString(2).padStart(net.bits, '0');
  const groups = (count < 0 ? bits.slice(count) : bits.slice(0, count)).match(
    net.family === 4 ? /.{1,8}/g : /.{1,16}/g,
  );
  const numbers = groups?.map((group) => Number.parseInt(group, 2)) ?? [];
  return net.family === 4 ? numbers.join('.') : numbers.map((number) => number.toString(16)).join(':');
}

function requireNetwork(value: Value): Network {
  return readNetwork(value)?.net ?? fail(`${shown(value)} is not an IP address or a network`);
}

function integerOf(value: Value): bigint {
  return typeof value === 'string' ? (parseInteger(value) ?? expected('an integer', value)) : asInteger(value);
}

function querying(family?: Family): Builtin {
  return plain({ query: '' }, (value, { query }) => {
    if (typeof value === 'number' || (typeof value === 'object' && !isList(value)))
      expected('an address or a list of them', value);
    return queryAddress(value, textArgument(query), family);
  });
}

function wrapped(value: Value): Value {
  if (value instanceof List) {
    return List.of(value.values().map((item) => (truth(queryAddress(item, '')) ? queryAddress(item, 'wrap') : item)));
  }
  return queryAddress(queryAddress(value, ''), 'wrap') || value;
}

/** The usable address at a distance from the given one. */
function stepping(sign: bigint): Builtin {
  return plain({ offset: REQUIRED }, (value, { offset }) => {
    const [net, distance] = [readNetwork(textArgument(value))?.net, integerOf(offset)];
    if (!net) return false;
    const address = net.address + sign * distance;
    const text = net.size > 1n ? formatNumber(address) : null;
    return address >= net.usable[0] && address <= net.usable[1] ? text : null;
  });
}

function subnetOf(net: Network, query: string, index: bigint | null): Value {
  if (!/^\d+$/.test(query)) {
    const outer = requireNetwork(query);
    const shift = BigInt(net.bits - outer.prefix);
    return outer.prefix <= net.prefix && net.first >> shift === outer.address >> shift
      ? String((net.first - net.subnet(outer.prefix).first) / net.size + 1n)
      : fail(`${net} is not in ${outer.subnet()}`);
  }
  const prefix = Number(query);
  if (prefix > net.bits) return false;
  if (net.size === 1n) {
    const position = Number(index ?? 0n);
    if (2 * position > net.bits + 1 || position < prefix - net.bits) return false;
    const length = position < 0 ? net.bits + position : prefix + position;
    return length < net.bits ? String(net.subnet(length)) : fail(`${net} has no such network around it`);
  }
  if (prefix < net.prefix) {
    return index === null
      ? fail(`${net} is smaller than a /${prefix}`)
      : index === 0n && `${formatNumber(net.first)}/${prefix}`;
  }
  const count = 1n << BigInt(prefix - net.prefix);
  if (index === null) return String(count);
  const position = index < 0n ? index + count : index;
  return (
    position >= 0n &&
    position < count &&
    String(requireNetwork(`${formatNumber(net.first + (position * net.size) / count)}/${prefix}`))
  );
}

function inOrder(networks: readonly Network[]): Network[] {
  return sortedBy(networks, (one) => List.of([one.family, one.first, one.prefix].map(BigInt)));
}

function mergeNetworks(networks: readonly Network[]): Network[] {
  const merged: Network[] = [];
  for (const net of inOrder(networks)) {
    let joined = merged.at(-1)?.holds(net) ? (merged.pop() as Network).subnet() : net;
    while (
      merged.at(-1)?.prefix === joined.prefix &&
      merged
        .at(-1)
        ?.subnet(Math.max(0, joined.prefix - 1))
        .holds(joined)
    ) {
      merged.pop();
      joined = joined.subnet(joined.prefix - 1);
    }
    merged.push(joined);
  }
  return merged;
}

/**
 * The smallest network that spans the others, as netaddr computes it: from the start of the one that sorts first to the
 * end of the one that sorts last, even if another reaches further.
 */
function spanOf(networks: readonly Network[]): Network | undefined {
  const [lowest, ...others] = inOrder(networks);
  const highest = others.at(-1);
  if (!lowest || !highest) return lowest;
  if (lowest.family !== highest.family) fail('the networks must be all IPv4 or all IPv6');
  let span = new Network(highest.family, highest.last, highest.prefix);
  while (span.prefix && span.address > lowest.first) span = span.subnet(span.prefix - 1);
  return span;
}

/**
 * The first and last address of a value. Like `ansible.utils`, it gives zero for anything that is not an address, and
 * only the first address for a network of two.
 */
function boundsOf(value: Value): [first: bigint, last: bigint] {
  const net = readNetwork(str(value))?.net;
  return net ? [net.first, net.size > 2n ? net.last : net.first] : [0n, 0n];
}

function liesWithin([first, last]: readonly [bigint, bigint], value: Value): boolean {
  return boundsOf(value).every((bound) => bound >= first && bound <= last);
}

function networksIn(value: Value): Network[] {
  return listArgument(value).map(
    (item) => Network.parse(textArgument(item)) ?? fail(`${shown(item)} is not an IP address or a network`),
  );
}

export const ADDRESS_FILTERS: Builtins = {
  ipaddr: querying(),
  ipv4: querying(4),
  ipv6: querying(6),
  ipwrap: plain({}, (value) =>
    typeof value === 'string' || typeof value === 'boolean' || isList(value)
      ? wrapped(value)
      : expected('an address or a list of them', value),
  ),
  ipmath: plain({ amount: REQUIRED }, (value, { amount }) => {
    const net = Network.parse(textArgument(value)) ?? fail(`${shown(value)} is not an IP address`);
    return (
      Network.fromNumber(net.address + integerOf(amount), undefined, [net.family])?.format() ??
      fail('the result is not an address')
    );
  }),
  ipsubnet: plain({ query: '', index: null }, (value, { query, index }) => {
    const [net, position] = [readNetwork(textArgument(value))?.net.subnet(), index === null ? null : integerOf(index)];
    const wanted = textArgument(query);
    return net ? (wanted === '' ? String(net) : subnetOf(net, wanted, position)) : false;
  }),
  nthhost: plain({ query: '' }, (value, { query }) => {
    const net = readNetwork(textArgument(value))?.net;
    const position = parseInteger(str(query));
    if (!net || position === undefined || position >= net.size) return false;
    return net.format(nthAddress(net, position) ?? fail(`${net} has no address ${position}`));
  }),
  next_nth_usable: stepping(1n),
  previous_nth_usable: stepping(-1n),
  network_in_network: plain({ test: REQUIRED }, (value, { test }) => liesWithin(boundsOf(textArgument(value)), test)),
  network_in_usable: plain({ test: REQUIRED }, (value, { test }) =>
    liesWithin(readNetwork(textArgument(value))?.net.usable ?? [0n, 0n], test),
  ),
  reduce_on_network: plain({ network: REQUIRED }, (value, { network }) => {
    const bounds = boundsOf(network);
    return List.of(
      listArgument(value)
        .map(textArgument)
        .filter((item) => liesWithin(bounds, item)),
    );
  }),
  cidr_merge: plain({ action: 'merge' }, (value, { action }) => {
    if (action === 'merge') return List.of(mergeNetworks(networksIn(value)).map(String));
    return action === 'span'
      ? (spanOf(networksIn(value))?.toString() ?? null)
      : fail('the action must be "merge" or "span"');
  }),
  ip4_hex: plain({ delimiter: '' }, (value, { delimiter }) => {
    const net = requireNetwork(value);
    if (net.family !== 4 || net.format() !== value) fail(`${shown(value)} is not an IPv4 address`);
    return net
      .format()
      .split('.')
      .map((part) => Number(part).toString(16).padStart(2, '0'))
      .join(str(delimiter));
  }),
  ipcut: plain({ amount: REQUIRED }, (value, { amount }) => cut(requireAddress(value), Number(integerOf(amount)))),
  ipv6form: plain({ format: null }, (value, { format }) => {
    const net = requireAddress(value);
    if (format === 'x509')
      return net.family === 6 ? cut(net, net.bits) : fail(`${shown(value)} is not an IPv6 address`);
    if (format !== 'expand' && format !== 'compress') return fail('the format must be expand, compress or x509');
    return net.formatStrictly(net.address, format === 'expand');
  }),
  usable_range: plain({}, (value) => {
    const net =
      Network.parseStrictly(textArgument(value)) ?? fail(`${shown(value)} is not a network without host bits`);
    allocate(Number(net.size) * 16);
    const addresses = Array.from({ length: Number(net.size) }, (_, index) =>
      net.formatStrictly(net.first + BigInt(index)),
    );
    return Dict.of(Object.entries({ usable_ips: List.of(addresses), number_of_ips: net.size }));
  }),
  'hwaddr macaddr': plain({ query: '', alias: null }, (value, { query }) =>
    queryHardware(textArgument(value), str(query ?? '')),
  ),
  slaac: plain({ query: null }, (value, { query }) => {
    const net = readNetwork(textArgument(value))?.net;
    const hardware = truth(query) ? readHardware(str(query)) : undefined;
    if (net?.family !== 6 || !hardware) return false;
    return (
      Network.fromNumber(net.first + interfaceIdentifier(hardware), undefined, [6])?.format() ??
      fail('the result is not an address')
    );
  }),
};

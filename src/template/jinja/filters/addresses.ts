/** The address filters and tests of the collection `ansible.utils`. */
import { type Builtin, type Builtins, plain, REQUIRED } from '../library/signature.ts';
import { type Family, Network } from '../network/network.ts';
import { isPrivate, LOOPBACK, MULTICAST, nthAddress, queryAddress, readNetwork } from '../network/query.ts';
import { sortedBy } from '../values/compare.ts';
import { parseInteger } from '../values/numbers.ts';
import { itemsOf } from '../values/origin.ts';
import { shown, str } from '../values/print.ts';
import { asInteger, asString, expected, fail, isList, List, type Value } from '../values/value.ts';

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
    return queryAddress(value, str(query ?? ''), family);
  });
}

function wrapped(value: Value): Value {
  if (value instanceof List) return List.of(value.values().map(wrapped));
  return queryAddress(value, 'wrap') || value;
}

/** The usable address at a distance from the given one. */
function stepping(sign: bigint): Builtin {
  return plain({ offset: REQUIRED }, (value, { offset }) => {
    const net = readNetwork(value)?.net;
    if (!net) return false;
    const address = net.address + sign * integerOf(offset);
    return net.size > 1n && address >= net.usable[0] && address <= net.usable[1] ? net.format(address) : null;
  });
}

function subnetOf(net: Network, query: string, index: Value): Value {
  if (!/^\d+$/.test(query)) {
    const outer = requireNetwork(query);
    return outer.holds(net)
      ? String((net.first - outer.first) / net.size + 1n)
      : fail(`${net} is not in ${outer.subnet()}`);
  }
  const prefix = Number(query);
  if (prefix > net.bits) return false;
  if (net.size === 1n) {
    const position = Number(integerOf(index ?? 0n));
    if (2 * position > net.bits + 1 || position < prefix - net.bits) return false;
    const length = position < 0 ? net.bits + position : prefix + position;
    return length < net.bits ? String(net.subnet(length)) : fail(`${net} has no such network around it`);
  }
  if (prefix < net.prefix) return index === null ? fail(`${net} is smaller than a /${prefix}`) : false;
  const count = 1n << BigInt(prefix - net.prefix);
  if (index === null) return String(count);
  const position = integerOf(index) < 0n ? integerOf(index) + count : integerOf(index);
  return (
    position >= 0n &&
    position < count &&
    String(new Network(net.family, net.first + (position * net.size) / count, prefix))
  );
}

function mergeNetworks(networks: readonly Network[]): Network[] {
  const merged: Network[] = [];
  for (const net of sortedBy(networks, (one) => List.of([one.family, one.first, one.prefix].map(BigInt)))) {
    if (merged.at(-1)?.holds(net)) continue;
    let joined = net;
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

function spanOf([first, ...others]: readonly Network[]): Network | undefined {
  let span = first;
  for (const other of others) {
    if (other.family !== first?.family) fail('the networks must be all IPv4 or all IPv6');
    span = span?.subnet();
    while (span && !span.holds(other)) span = span.subnet(span.prefix - 1);
  }
  return span;
}

function networksIn(value: Value): Network[] {
  return itemsOf({ value }).map((item) => requireNetwork(item.value));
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
    const net = requireNetwork(asString(value));
    return (
      Network.fromNumber(net.address + integerOf(amount), undefined, [net.family])?.format() ??
      fail('the result is not an address')
    );
  }),
  ipsubnet: plain({ query: '', index: null }, (value, { query, index }) => {
    const net = readNetwork(value)?.net.subnet();
    return net ? (query === '' ? String(net) : subnetOf(net, str(query), index)) : false;
  }),
  nthhost: plain({ query: '' }, (value, { query }) => {
    const net = readNetwork(value)?.net;
    const position = parseInteger(str(query));
    const address = net && position !== undefined ? nthAddress(net, position) : undefined;
    return net && address !== undefined ? net.format(address) : false;
  }),
  next_nth_usable: stepping(1n),
  previous_nth_usable: stepping(-1n),
  network_in_network: plain({ test: REQUIRED }, (value, { test }) => requireNetwork(value).holds(requireNetwork(test))),
  network_in_usable: plain({ test: REQUIRED }, (value, { test }) => {
    const [[first, last], inner] = [requireNetwork(value).usable, requireNetwork(test)];
    return inner.first >= first && inner.last <= last;
  }),
  reduce_on_network: plain({ network: REQUIRED }, (value, { network }) =>
    List.of(
      itemsOf({ value })
        .map((item) => item.value)
        .filter((item) => requireNetwork(network).holds(requireNetwork(item))),
    ),
  ),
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
};

/** Python's `ipaddress` takes no network with host bits set. */
function strictNetwork(value: Value): Network | undefined {
  const net = Network.parse(str(value));
  return net?.address === net?.first ? net : undefined;
}

function networkTest(holds: (net: Network) => boolean): Builtin {
  return plain({}, (value) => {
    const net = strictNetwork(value);
    return net !== undefined && holds(net);
  });
}

function addressTest(holds: (net: Network) => boolean): Builtin {
  return (input, args, context) =>
    networkTest((net) => !str(input.value).includes('/') && holds(net))(input, args, context);
}

function liesIn(inner: Value, outer: Value): boolean {
  const [small, large] = [strictNetwork(inner), strictNetwork(outer)];
  return Boolean(small && large?.holds(small));
}

function countHolding(value: Value, networks: Value): number {
  return (isList(networks) ? networks.values() : expected('a list of networks', networks)).filter((one) =>
    liesIn(value, one),
  ).length;
}

export const ADDRESS_TESTS: Builtins = {
  ip: networkTest(() => true),
  ipv4: networkTest((net) => net.family === 4),
  ipv6: networkTest((net) => net.family === 6),
  ip_address: addressTest(() => true),
  ipv4_address: addressTest((net) => net.family === 4),
  ipv6_address: addressTest((net) => net.family === 6),
  loopback: addressTest((net) => net.isIn(LOOPBACK)),
  multicast: addressTest((net) => net.isIn(MULTICAST)),
  private: addressTest((net) => isPrivate(net) && !net.isIn('100.64.0.0/10')),
  public: addressTest((net) => !isPrivate(net)),
  'in_network subnet_of': plain({ network: REQUIRED }, (value, { network }) => liesIn(value, network)),
  supernet_of: plain({ network: REQUIRED }, (value, { network }) => liesIn(network, value)),
  in_any_network: plain({ networks: REQUIRED }, (value, { networks }) => countHolding(value, networks) > 0),
  in_one_network: plain({ networks: REQUIRED }, (value, { networks }) => countHolding(value, networks) === 1),
};

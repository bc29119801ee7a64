/** The queries of `ipaddr`. One that does not apply to an address gives None or False, each where Ansible's does. */
import { truth } from '../values/compare.ts';
import { parseFloatText, parseInteger } from '../values/numbers.ts';
import { shown, str } from '../values/print.ts';
import { fail, List, type Value } from '../values/value.ts';
import { type Family, Network } from './network.ts';

export const LOOPBACK = '127.0.0.0/8 ::1';
export const MULTICAST = '224.0.0.0/4 ff00::/8';
/** From IANA's registries of special-purpose addresses. */
const NOT_GLOBAL =
  '0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4 ::/127 ::ffff:0:0/96 64:ff9b:1::/48 100::/64 2001::/23 2001:db8::/32 2002::/16 fc00::/7 fe80::/10';
const GLOBAL_ANYWAY = '192.0.0.9 192.0.0.10 2001:1::1 2001:1::2 2001:3::/32 2001:4:112::/48 2001:20::/28 2001:30::/28';

export interface AddressInput {
  net: Network;
  /** Whether it was written with a prefix. */
  prefixed: boolean;
  /** The value that a filtering query returns when the address passes. */
  written: Value;
}

type Query = (net: Network, reading: AddressInput) => Value;

export function readNetwork(value: Value, family?: Family): AddressInput | undefined {
  if (!truth(value) || (typeof value !== 'string' && typeof value !== 'bigint')) return undefined;
  const text = str(value);
  const [, number, prefix] = /^(\d{1,39})(?:\/(\d+))?$/.exec(text) ?? [];
  const families = family === 6 && !prefix ? ([6] as const) : undefined;
  const net = number
    ? Network.fromNumber(BigInt(number), prefix ? Number(prefix) : undefined, families)
    : Network.parse(text);
  if (!net || (family && net.family !== family)) return undefined;
  return { net, prefixed: text.includes('/'), written: number ? String(net) : value };
}

export function isPrivate(net: Network): boolean {
  return net.isIn(NOT_GLOBAL) && !net.isIn(GLOBAL_ANYWAY);
}

/** Where the collection computes an address, a small number becomes IPv4 even in an IPv6 network. */
export function formatNumber(address: bigint): string {
  return Network.fromNumber(address)?.format() ?? fail('the result is not an address');
}

function isMask({ address, bits }: Network): boolean {
  return [address, (1n << BigInt(bits)) - 1n - address].some((low) => (low & (low + 1n)) === 0n);
}

/** Whether the address is that of a host, rather than the address of the network itself. */
function namesHost(net: Network): boolean {
  return net.address !== net.first || net.size <= 2n;
}

function selecting(holds: (net: Network) => boolean): Query {
  return (net, { written }) => (holds(net) ? written : null);
}

function ofRange(answer: (net: Network, first: bigint, last: bigint) => Value): Query {
  return (net, { prefixed, written }) => {
    if (!prefixed) fail(`${shown(written)} is not a network: it has no prefix length`);
    return net.size > 1n ? answer(net, ...net.usable) : null;
  };
}

function neighbour(offset: bigint): Query {
  return ofRange((net, first, last) => {
    const text = formatNumber(net.address + offset);
    return net.address + offset >= first && net.address + offset <= last ? text : null;
  });
}

const asGiven: Query = (net, { prefixed }) => (prefixed ? String(net) : net.format());

const QUERY_GROUPS: Record<string, Query> = {
  '': asGiven,
  'address ip': (net) => (namesHost(net) || net.family === 6 ? net.format() : null),
  'address/prefix gateway gw host/prefix hostnet router': (net) =>
    net.size > 2n && (net.address === net.first || net.address === net.last) ? false : String(net),
  bool: () => true,
  broadcast: (net) => (net.size > 2n ? net.format(net.last) : null),
  cidr: (net) => String(net),
  host: (net) => (namesHost(net) ? String(net) : null),
  'hostmask wildcard': (net) => net.format(net.hostmask),
  int: (net, { prefixed }) => (prefixed ? `${net.address}/${net.prefix}` : net.address),
  'ip/prefix': (net) => (net.size > 1n && namesHost(net) ? String(net) : null),
  ip_netmask: (net) => (net.size > 1n && namesHost(net) ? `${net.format()} ${net.format(net.netmask)}` : null),
  net: (net) => (net.size > 1n && net.address === net.first ? String(net) : null),
  netmask: (net) => net.format(net.netmask),
  'network network_id': (net) => net.format(net.first),
  'network/prefix subnet': (net) => String(net.subnet()),
  network_netmask: (net) => `${net.format(net.first)} ${net.format(net.netmask)}`,
  network_wildcard: (net) => `${net.format(net.first)} ${net.format(net.hostmask)}`,
  prefix: (net) => BigInt(net.prefix),
  size: (net) => net.size,
  size_usable: (net) => (net.size === 1n ? 0n : net.usable[1] - net.usable[0] + 1n),
  type: (net) => (net.size > 1n && net.address === net.first ? 'network' : 'address'),
  version: (net) => BigInt(net.family),
  first_usable: ofRange((_, first) => formatNumber(first)),
  last_usable: ofRange((_, __, last) => formatNumber(last)),
  range_usable: ofRange((_, first, last) => `${formatNumber(first)}-${formatNumber(last)}`),
  next_usable: neighbour(1n),
  previous_usable: neighbour(-1n),
  peer: (net) => {
    const [first, last] = net.usable;
    const isPair = last === first + 1n && net.address >= first && net.address <= last;
    return isPair
      ? formatNumber(first + last - net.address)
      : fail(`${net} is not one end of a point-to-point network`);
  },
  'lo loopback': selecting((net) => net.isIn(LOOPBACK)),
  'link-local': selecting((net) => net.isIn('169.254.0.0/16 fe80::/10')),
  multicast: selecting((net) => net.isIn(MULTICAST)),
  unicast: selecting((net) => !net.isIn(MULTICAST)),
  private: selecting(isPrivate),
  public: selecting((net) => !net.isIn(MULTICAST) && !isPrivate(net) && !isMask(net)),
  ipv4: (net, { written }) => {
    if (net.family === 4) return written;
    const embeds = net.prefix >= 96 && net.isIn('::/96 ::ffff:0:0/96');
    return embeds && String(new Network(4, net.address & 0xffffffffn, net.prefix - 96));
  },
  ipv6: (net, { written }) =>
    net.family === 6 ? written : String(new Network(6, (0xffffn << 32n) | net.address, net.prefix + 96)),
  '6to4': (net, { prefixed, written }) => {
    if (net.family === 6) return (!prefixed || net.address !== net.first) && net.isIn('2002::/16') && written;
    if ((net.size > 1n && net.address === net.first) || (!isPrivate(net) && (net.isIn(MULTICAST) || isMask(net))))
      return false;
    const hex = net.address.toString(16).padStart(8, '0');
    return `2002:${hex.slice(0, 4)}:${hex.slice(4)}::1/48`;
  },
  revdns: (net) => {
    const labels = net.family === 4 ? net.format().split('.') : [...net.address.toString(16).padStart(32, '0')];
    return `${labels.reverse().join('.')}.${net.family === 4 ? 'in-addr' : 'ip6'}.arpa.`;
  },
  wrap: (net, { prefixed, written }) =>
    net.family === 4 ? written : `[${net.format()}]${prefixed ? `/${net.prefix}` : ''}`,
};

const QUERIES = new Map(
  Object.entries(QUERY_GROUPS).flatMap(([names, query]) => names.split(' ').map((name) => [name, query])),
);

/** The address at a position in a network, counted from its end when negative. */
export function nthAddress(net: Network, position: bigint): bigint | undefined {
  const address = position < 0n ? net.last + 1n + position : net.first + position;
  return address >= net.first && address <= net.last ? address : undefined;
}

/** A query is a word, a position, or a network that the value must lie in. A list keeps the answers that are true. */
export function queryAddress(value: Value, query: string, family?: Family): Value {
  if (value instanceof List)
    return List.of(
      value
        .values()
        .map((item) => queryAddress(item, query, family))
        .filter(truth),
    );
  const reading = readNetwork(value, family);
  if (!reading) return false;
  const { net } = reading;
  const named = QUERIES.get(query);
  if (named) return named(net, reading);
  if (parseFloatText(query) !== undefined) {
    if (net.size === 1n) return asGiven(net, reading);
    const position = parseInteger(query);
    const address = position === undefined ? undefined : nthAddress(net, position);
    return address !== undefined && `${net.format(address)}/${net.prefix}`;
  }
  const range = Network.parse(query) ?? fail(`${shown(query)} is not a query, a position or a network`);
  return range.holds(net) ? reading.written : null;
}

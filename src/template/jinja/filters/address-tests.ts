/** The address tests of the collection `ansible.utils`, which follow Python's `ipaddress` where its filters follow netaddr. */
import { type Builtin, type Builtins, plain, REQUIRED } from '../library/signature.ts';
import { Network } from '../network/network.ts';
import { isPrivate, LOOPBACK, MULTICAST } from '../network/query.ts';
import { str } from '../values/print.ts';
import { expected, type Value } from '../values/value.ts';
import { listArgument, textArgument } from './addresses.ts';

const MAC = /^(?:(?:[\da-f]{2}[:-]){5}[\da-f]{2}|(?:[\da-f]{4}\.){2}[\da-f]{4}|[\da-f]{12})\n?$/i;
const MAPPED = '::ffff:0:0/96';
const RESERVED = '240.0.0.0/4 ::/3 4000::/2 8000::/2 c000::/3 e000::/4 f000::/5 f800::/6 fe00::/9';

function networkTest(holds: (net: Network) => boolean): Builtin {
  return plain({}, (value) => {
    const net = Network.parseStrictly(textArgument(value));
    return net !== undefined && holds(net);
  });
}

function addressTest(holds: (net: Network) => boolean): Builtin {
  return (input, args, context) =>
    networkTest((net) => !str(input.value).includes('/') && holds(net))(input, args, context);
}

/** An IPv4 address that is mapped into IPv6 is judged as itself. */
function rangeTest(holds: (net: Network) => boolean): Builtin {
  return addressTest((net) => holds(net.isIn(MAPPED) ? new Network(4, net.address & 0xffffffffn) : net));
}

function maskTest(kind: 'netmask' | 'hostmask'): Builtin {
  return plain({}, (value) => {
    const net = Network.parseStrictly(`10.0.0.0/${textArgument(value)}`);
    return net !== undefined && net.format(net[kind]) === value;
  });
}

function liesIn(inner: Value, outer: Value): boolean {
  const [small, large] = [inner, outer].map((value) => Network.parseStrictly(textArgument(value)));
  return Boolean(small && large?.holds(small));
}

function countHolding(value: Value, networks: Value): number {
  return listArgument(networks).filter((one) => liesIn(value, one)).length;
}

export const ADDRESS_TESTS: Builtins = {
  ip: networkTest(() => true),
  ipv4: networkTest((net) => net.family === 4),
  ipv6: networkTest((net) => net.family === 6),
  ip_address: addressTest(() => true),
  ipv4_address: addressTest((net) => net.family === 4),
  ipv6_address: addressTest((net) => net.family === 6),
  ipv4_netmask: maskTest('netmask'),
  ipv4_hostmask: maskTest('hostmask'),
  ipv6_ipv4_mapped: addressTest((net) => net.isIn(MAPPED)),
  ipv6_sixtofour: addressTest((net) => net.isIn('2002::/16')),
  ipv6_teredo: addressTest((net) => net.isIn('2001::/32')),
  loopback: rangeTest((net) => net.isIn(LOOPBACK)),
  multicast: rangeTest((net) => net.isIn(MULTICAST)),
  private: rangeTest((net) => (isPrivate(net) || net.isIn('3fff::/20')) && !net.isIn('100.64.0.0/10')),
  public: rangeTest((net) => !isPrivate(net) && !net.isIn('3fff::/20')),
  reserved: rangeTest((net) => net.isIn(RESERVED)),
  unspecified: rangeTest((net) => net.address === 0n),
  mac: plain({}, (value) => MAC.test(typeof value === 'string' ? value : expected('a string', value))),
  'in_network subnet_of': plain({ network: REQUIRED }, (value, { network }) => liesIn(value, network)),
  supernet_of: plain({ network: REQUIRED }, (value, { network }) => liesIn(network, value)),
  in_any_network: plain({ networks: REQUIRED }, (value, { networks }) => countHolding(value, networks) > 0),
  in_one_network: plain({ networks: REQUIRED }, (value, { networks }) => countHolding(value, networks) === 1),
};

import ipaddr from 'ipaddr.js';

type Ip = ipaddr.IPv4 | ipaddr.IPv6;

/** As Kubernetes reads an address: leading zeros are decimal, and there are no zones or short forms. */
export function parseIp(text: string): Ip | undefined {
  if (/^\d+\.\d+\.\d+\.\d+$/.test(text)) {
    const octets = text.split('.').map(Number);
    return octets.every((octet) => octet < 256) ? new ipaddr.IPv4(octets) : undefined;
  }
  return /^[\da-f.]*:[\da-f:.]+$/i.test(text) && ipaddr.IPv6.isValid(text) ? ipaddr.process(text) : undefined;
}

export function parseCidr(text: string): { ip: Ip; bits: number } | undefined {
  const [, address = '', digits] = /^(.*)\/(\d+)$/.exec(text) ?? [];
  const ip = parseIp(address);
  const width = address.includes(':') ? 128 : 32;
  if (!ip || Number(digits) > width) return undefined;
  return { ip, bits: Math.max(0, Number(digits) - width + ip.toByteArray().length * 8) };
}

export function isStrictSubset(inner: string, outer: string): boolean {
  const [small, large] = [parseCidr(inner), parseCidr(outer)];
  if (!small || !large || small.ip.kind() !== large.ip.kind()) return false;
  return small.bits > large.bits && small.ip.match(large.ip, large.bits);
}

/** Whether a CIDR has bits set after its prefix, as in 192.0.2.1/24. */
export function hasHostBits(text: string): boolean {
  const cidr = parseCidr(text);
  return (
    cidr?.ip.toByteArray().some((byte, at) => byte & (0xff >> Math.min(8, Math.max(0, cidr.bits - at * 8)))) ?? false
  );
}

/** Whether an address is unspecified, loopback or link-local, and so cannot be that of another machine. */
export function isSpecialIp(text: string): boolean {
  const ip = parseIp(text);
  if (!ip) return false;
  return ['loopback', 'linkLocal'].includes(ip.range()) || /^(0\.0\.0\.0$|::$|224\.0\.0\.|ff.2:)/.test(ip.toString());
}

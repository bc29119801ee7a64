import ipaddr from 'ipaddr.js';
import { parseIp } from '../../../data/ip.ts';
import { escapeUrl, unescapeUrl } from '../../../template/go/text/url.ts';
import { define, defineNamespace, type Library, refuse } from './library.ts';

type Ip = ipaddr.IPv4 | ipaddr.IPv6;

export class Address {
  constructor(readonly ip: Ip) {}

  toString(): string {
    return this.ip instanceof ipaddr.IPv6 ? this.ip.toRFC5952String() : this.ip.toString();
  }
}

export class Prefix {
  constructor(
    readonly address: Address,
    readonly bits: number,
  ) {}

  toString(): string {
    return `${this.address}/${this.bits}`;
  }
}

class Url {
  constructor(
    readonly scheme: string,
    readonly host: string,
    readonly path: string,
    readonly query: string,
  ) {}
}

/** Stricter than the rest of the API: no leading zeros, and no IPv4 address in the form of an IPv6 one. */
function readAddress(text: string): Address | undefined {
  const ip = parseIp(text);
  const isPlain = text.includes(':') ? ip?.kind() === 'ipv6' : ip?.toString() === text;
  return ip && isPlain ? new Address(ip) : undefined;
}

function readPrefix(text: string): Prefix | undefined {
  const [, written = '', bits] = /^(.*)\/(0|[1-9]\d*)$/.exec(text) ?? [];
  const address = readAddress(written);
  return address && Number(bits) <= address.ip.toByteArray().length * 8 ? new Prefix(address, Number(bits)) : undefined;
}

const toAddress = (text: string): Address => readAddress(text) ?? refuse('ip() cannot read the value as an address');
const toPrefix = (text: string): Prefix => readPrefix(text) ?? refuse('cidr() cannot read the value as a range');

function contains({ address, bits }: Prefix, { ip }: Address): boolean {
  return ip.kind() === address.ip.kind() && ip.match(address.ip, bits);
}

function containsPrefix(outer: Prefix, inner: Prefix): boolean {
  return outer.bits <= inner.bits && contains(outer, inner.address);
}

function masked({ address, bits }: Prefix): Prefix {
  const bytes = address.ip.toByteArray().map((byte, at) => byte & ~(0xff >> Math.min(8, Math.max(0, bits - at * 8))));
  return new Prefix(new Address(ipaddr.fromByteArray(bytes)), bits);
}

/** As Go's `url.ParseRequestURI`: an absolute address, or an absolute path. */
function readUrl(text: string): Url | undefined {
  const parts = /^(?:([a-z][-+.a-z\d]*):(?:\/\/(?:[^/?]*@)?([^/?]*))?)?([^?#]*)(?:\?([^#]*))?/i.exec(text) ?? [];
  const [, scheme = '', host = '', path = '', query = ''] = parts;
  const port =
    host
      .slice(host.lastIndexOf(']') + 1)
      .split(':')
      .slice(1)
      .at(-1) ?? '';
  const isHost = !/[ \\^`{|}#]/.test(host) && /^\d*$/.test(port) && host.startsWith('[') === host.includes(']');
  const hasControl = [...text].some((character) => character < ' ' || character === '\x7f');
  if (!(scheme || path.startsWith('/') || text === '*') || !isHost || hasControl) return undefined;
  if (/%(?![\da-f]{2})/i.test(host + path)) return undefined;
  // What follows a scheme without a slash is opaque, and no path.
  return new Url(scheme.toLowerCase(), host, path.startsWith('/') ? path : '', query);
}

function queryOf({ query }: Url): Map<string, string[]> {
  const parameters = new URLSearchParams(query);
  return new Map([...new Set(parameters.keys())].map((key) => [key, parameters.getAll(key)]));
}

/** Kubernetes's IP, CIDR and URL libraries. */
export const network: Library = (environment) => {
  environment.registerType('IP', Address).registerType('CIDR', Prefix).registerType('URL', Url);
  for (const type of ['IP', 'CIDR', 'URL']) {
    environment.registerOperator(`${type} == ${type}`, (a, b) => JSON.stringify(a) === JSON.stringify(b));
  }
  defineNamespace(environment, 'ip');
  define(environment, {
    'ip(string): IP': toAddress,
    'isIP(string): bool': (text: string) => readAddress(text) !== undefined,
    'ipNamespace.isCanonical(string): bool': (_: unknown, text: string) => String(toAddress(text)) === text,
    'IP.family(): int': ({ ip }: Address) => (ip.kind() === 'ipv4' ? 4n : 6n),
    'IP.isUnspecified(): bool': ({ ip }: Address) => ip.toByteArray().every((byte) => byte === 0),
    'IP.isLoopback(): bool': ({ ip }: Address) => ip.range() === 'loopback',
    'IP.isLinkLocalUnicast(): bool': ({ ip }: Address) => ip.range() === 'linkLocal',
    'IP.isLinkLocalMulticast(): bool': (address: Address) => /^(224\.0\.0\.|ff.2:)/.test(String(address)),
    'IP.isGlobalUnicast(): bool': ({ ip }: Address) =>
      ip.toByteArray().some(Boolean) && !['loopback', 'linkLocal', 'multicast', 'broadcast'].includes(ip.range()),

    'cidr(string): CIDR': toPrefix,
    'isCIDR(string): bool': (text: string) => readPrefix(text) !== undefined,
    'CIDR.containsIP(IP): bool': contains,
    'CIDR.containsIP(string): bool': (prefix: Prefix, text: string) => contains(prefix, toAddress(text)),
    'CIDR.containsCIDR(CIDR): bool': containsPrefix,
    'CIDR.containsCIDR(string): bool': (prefix: Prefix, text: string) => containsPrefix(prefix, toPrefix(text)),
    'CIDR.ip(): IP': ({ address }: Prefix) => address,
    'CIDR.masked(): CIDR': masked,
    'CIDR.prefixLength(): int': ({ bits }: Prefix) => BigInt(bits),

    'url(string): URL': (text: string) => readUrl(text) ?? refuse('url() cannot read the value as a URL'),
    'isURL(string): bool': (text: string) => readUrl(text) !== undefined,
    'URL.getScheme(): string': ({ scheme }: Url) => scheme,
    'URL.getHost(): string': ({ host }: Url) => host,
    'URL.getHostname(): string': ({ host }: Url) => host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1'),
    'URL.getPort(): string': ({ host }: Url) => /:(\d*)$/.exec(host)?.[1] ?? '',
    'URL.getEscapedPath(): string': ({ path }: Url) =>
      /^[\w!$&'()*+,;=:@[\]%.~/-]*$/.test(path) ? path : escapeUrl(unescapeUrl(path), 'path'),
    'URL.getQuery(): map<string, list<string>>': queryOf,
  });
};

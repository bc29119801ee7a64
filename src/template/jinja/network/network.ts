import ipaddr from 'ipaddr.js';
import { step } from '../meter.ts';

export type Family = 4 | 6;

const MAX_LENGTH = 100;
const MAPPED_PREFIX = 0xffffn;

function bitsIn(family: Family): number {
  return family === 4 ? 32 : 128;
}

function ones(count: number): bigint {
  return (1n << BigInt(count)) - 1n;
}

function parseAddress(text: string): [Family, bigint] | undefined {
  // ipaddr.js also takes zones, octal and hexadecimal parts, and reads "::1.2.3.4" as a mapped address.
  const [, head = text, dotted] = /^(.*:)?([^:]*\.[^:]*)$/.exec(text) ?? [];
  if (text.includes('%') || (dotted !== undefined && !ipaddr.IPv4.isValidFourPartDecimal(dotted))) return undefined;
  const join = (bytes: number[]): bigint => bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const tail = dotted === undefined ? 0n : join(ipaddr.IPv4.parse(dotted).toByteArray());
  if (dotted === text) return [4, tail];
  const groups = dotted === undefined ? text : `${head}0:0`;
  return ipaddr.IPv6.isValid(groups) ? [6, join(ipaddr.IPv6.parse(groups).toByteArray()) | tail] : undefined;
}

/** An address with a prefix length, as Python's netaddr has it: the host bits are kept. */
export class Network {
  readonly family: Family;
  readonly address: bigint;
  readonly prefix: number;

  constructor(family: Family, address: bigint, prefix: number = bitsIn(family)) {
    step(16);
    this.family = family;
    this.address = address;
    this.prefix = prefix;
  }

  /** An address, alone or with a prefix length, a netmask or a hostmask. */
  static parse(text: string): Network | undefined {
    step(64);
    const [written = '', mask, surplus] = text.length > MAX_LENGTH ? [] : text.split('/');
    const [family, address = 0n] = (surplus === undefined && parseAddress(written)) || [];
    if (!family || mask === undefined) return family && new Network(family, address);
    const bits = bitsIn(family);
    if (/^\d+$/.test(mask)) return Number(mask) <= bits ? new Network(family, address, Number(mask)) : undefined;
    const [maskFamily, value] = parseAddress(mask) ?? [];
    const prefixes = maskFamily === family ? Array.from({ length: bits + 1 }, (_, prefix) => prefix) : [];
    const prefix =
      prefixes.find((length) => ones(bits) - ones(bits - length) === value) ??
      prefixes.find((length) => ones(bits - length) === value);
    return prefix === undefined ? undefined : new Network(family, address, prefix);
  }

  /** As Python's `ipaddress` reads it: without host bits, and in IPv6 with a zone if any, but with no netmask. */
  static parseStrictly(text: string): Network | undefined {
    if (text.length > MAX_LENGTH) return undefined;
    const net = Network.parse(text.includes(':') ? text.replace(/^([^/%]*)%[^/%]+/, '$1') : text);
    return net?.address === net?.first && !/\/.*:/.test(text) ? net : undefined;
  }

  /** An address as a number, in the smallest of the `families` that holds it. */
  static fromNumber(address: bigint, prefix?: number, families: readonly Family[] = [4, 6]): Network | undefined {
    const family = families.find(
      (one) => address >= 0n && address <= ones(bitsIn(one)) && (prefix ?? 0) <= bitsIn(one),
    );
    return family && new Network(family, address, prefix);
  }

  get bits(): number {
    return bitsIn(this.family);
  }

  get hostmask(): bigint {
    return ones(this.bits - this.prefix);
  }

  get netmask(): bigint {
    return ones(this.bits) - this.hostmask;
  }

  get size(): bigint {
    return this.hostmask + 1n;
  }

  get first(): bigint {
    return this.address & this.netmask;
  }

  get last(): bigint {
    return this.first + this.hostmask;
  }

  /** Without the network and broadcast addresses, unless those are all that it has. */
  get usable(): [first: bigint, last: bigint] {
    return this.size > 2n ? [this.first + 1n, this.last - 1n] : [this.first, this.last];
  }

  /** The same network without host bits, or a larger one around it. */
  subnet(prefix: number = this.prefix): Network {
    return new Network(this.family, new Network(this.family, this.address, prefix).first, prefix);
  }

  holds(other: Network): boolean {
    return other.family === this.family && other.first >= this.first && other.last <= this.last;
  }

  /** Whether its address lies in any of the ranges, which have spaces between them. */
  isIn(ranges: string): boolean {
    const host = new Network(this.family, this.address);
    return ranges.split(' ').some((range) => Network.parse(range)?.holds(host));
  }

  /** An address of its family as text. */
  format(address: bigint = this.address): string {
    const bytes = Array.from({ length: this.bits / 8 }, (_, index) =>
      Number((address >> BigInt(this.bits - 8 - 8 * index)) & 0xffn),
    );
    const dotted = bytes.slice(-4).join('.');
    if (this.family === 4) return dotted;
    if (address >> 32n === MAPPED_PREFIX) return `::ffff:${dotted}`;
    return address >> 32n === 0n && address > 0xffffn ? `::${dotted}` : new ipaddr.IPv6(bytes).toRFC5952String();
  }

  /** As Python's `ipaddress` writes it, with dots only in a mapped address. */
  formatStrictly(address: bigint, expands = false): string {
    if (this.family === 4) return this.format(address);
    const groups = address
      .toString(16)
      .padStart(32, '0')
      .replace(/.{4}(?!$)/g, '$&:');
    if (address >> 32n !== MAPPED_PREFIX) return expands ? groups : ipaddr.IPv6.parse(groups).toRFC5952String();
    return this.format(address).replace('::', expands ? '0000:'.repeat(5) : '::');
  }

  toString(): string {
    return `${this.format()}/${this.prefix}`;
  }
}

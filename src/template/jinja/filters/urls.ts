import { hexToBytes } from '@noble/hashes/utils.js';
import { decodeText } from '../../../data/text.ts';
import { type Builtins, plain } from '../library/signature.ts';
import { allocate } from '../meter.ts';
import { Network } from '../network/network.ts';
import { Bytes } from '../values/bytes.ts';
import { joinTexts, scan } from '../values/characters.ts';
import { contains, truth } from '../values/compare.ts';
import { entriesOf, itemsOf } from '../values/origin.ts';
import { shown } from '../values/print.ts';
import { asString, Dict, fail, isMapping, isNumber, List, Undefined, type Value } from '../values/value.ts';
import { bytesOf } from './encodings.ts';

const URL_PARTS = /^(?:([a-zA-Z][a-zA-Z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s;

function percentEncode(value: Value, inQuery: boolean): string {
  const bytes = bytesOf(value);
  allocate(bytes.length);
  return Array.from(bytes, (byte) => {
    const character = String.fromCharCode(byte);
    if (/[\w.~-]/.test(character) || (character === '/' && !inQuery)) return character;
    return character === ' ' && inQuery ? '+' : `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  }).join('');
}

function splitUrl(url: string): Record<'scheme' | 'netloc' | 'path' | 'query' | 'fragment', string> {
  const cleaned = scan(url).replace(/^[^!-\uffff]+|[\t\r\n]/g, '');
  const [, scheme = '', netloc = '', path = '', query = '', fragment = ''] = URL_PARTS.exec(cleaned) ?? [];
  return { scheme: scheme.toLowerCase(), netloc, path, query, fragment };
}

function describeUrl(url: string): Dict {
  const { scheme, netloc, path, query, fragment } = splitUrl(url);
  const at = netloc.lastIndexOf('@');
  const [, username = null, password = null] =
    at === -1 ? [] : (/^([^:]*)(?::(.*))?$/s.exec(netloc.slice(0, at)) ?? []);
  const [whole, bracketed, named, digits] =
    /^(?:\[([^\]]*:[^\]]*)\]|([^:[\]]*))(?::(\d*))?$/.exec(netloc.slice(at + 1)) ?? [];
  const isBracketedWrongly = bracketed !== undefined && Network.parseStrictly(bracketed)?.family !== 6;
  if (whole === undefined || isBracketedWrongly || Number(digits) > 65_535)
    fail(`${shown(netloc)} is not a host with a port`);
  const hostname = (bracketed ?? named)?.replace(/^[^%]*/, (host) => host.toLowerCase()) || null;
  const port = digits ? BigInt(digits) : null;
  return Dict.of(Object.entries({ fragment, hostname, netloc, password, path, port, query, scheme, username }));
}

/** The result of `urlsplit` for None, false or zero, all of which Python treats as empty bytes. */
function describeNothing(): Dict {
  return Dict.of(
    describeUrl('')
      .entries()
      .map(([name, { value }]) => [name, value === null ? null : new Bytes('')]),
  );
}

function hasScheme(value: Value, schemes: Value): boolean {
  if (typeof value !== 'string') return !(value instanceof Undefined || truth(value) || truth(schemes));
  return !truth(schemes) || contains(schemes, splitUrl(value).scheme);
}

export const URL_FILTERS: Builtins = {
  urlencode: plain({}, (value) => {
    if (!(value instanceof List) && !isMapping(value)) return percentEncode(value, false);
    const pairs = isMapping(value) ? entriesOf({ value }) : itemsOf({ value }).map(itemsOf);
    if (pairs.some((pair) => pair.length !== 2)) fail('a list must hold pairs of a name and a value');
    return joinTexts(
      pairs.map((pair) => pair.map((part) => percentEncode(part.value, true)).join('=')),
      '&',
    );
  }),
  urldecode: plain({}, (value) =>
    scan(asString(value))
      .replaceAll('+', ' ')
      .replace(/(?:%[\da-fA-F]{2})+/g, (run) => decodeText(hexToBytes(run.replaceAll('%', '')), { encoding: 'utf-8' })),
  ),
  urlsplit: plain({ query: '' }, (url, { query }) => {
    const parts = url === null || (isNumber(url) && !url) ? describeNothing() : describeUrl(asString(url));
    return truth(query) ? (parts.get(query) ?? fail(`a URL has no part ${shown(query)}`)).value : parts;
  }),
};

export const URL_TESTS: Builtins = {
  uri: plain({ schemes: null }, (value, { schemes }) => hasScheme(value, schemes)),
  urn: plain({}, (value) => hasScheme(value, List.of(['urn']))),
  url: plain({ schemes: null }, (value, { schemes }) => {
    if (typeof value !== 'string' || !hasScheme(value, schemes)) return false;
    const { netloc, scheme } = splitUrl(value);
    return netloc !== '' || scheme === 'file';
  }),
};

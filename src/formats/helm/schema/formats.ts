import ipaddr from 'ipaddr.js';
import { RE2JSException } from 're2js';
import { compilePattern } from './pattern.ts';

type Test = (text: string) => boolean;

const matching =
  (expression: RegExp): Test =>
  (text) =>
    expression.test(text);

const isIpv4 = matching(/^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/);
const isIpv6: Test = (text) => !text.includes('%') && ipaddr.IPv6.isValid(text);
const isPointer = matching(/^(\/([^~/]|~[01])*)*$/);
const isDuration = matching(/^P(?!$)(\d+W|(\d+Y)?(\d+M)?(\d+D)?(T(?!$)(\d+H)?(\d+M)?(\d+S)?)?)$/);

function isHostname(text: string): boolean {
  const name = text.replace(/\.$/, '');
  return name.length <= 253 && name.split('.').every(matching(/^(?!-)[a-z\d-]{1,63}(?<!-)$/i));
}

function isEmail(text: string): boolean {
  const [, local, domain = ''] = (text.length <= 254 && /^(.{0,64})@([^@]*)$/s.exec(text)) || [];
  if (local === undefined || !/^("[^"\\]*"|(?!\.|.*\.(\.|$))[\w.!#$%&'*+/=?^`{|}~-]*)$/.test(local)) return false;
  const [, ipv6, address] = /^\[(IPv6:)?(.*)\]$/.exec(domain) ?? [];
  return address === undefined ? isHostname(domain) : (ipv6 ? isIpv6 : isIpv4)(address);
}

/** JavaScript moves a day that its month lacks into the next month. */
function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

/** A leap second must be the last second of the day in UTC. */
function isTime(text: string): boolean {
  const match = /^((?:[01]\d|2[0-3]):[0-5]\d):([0-5]\d|60)(?:\.\d+)?(z|[-+](?:[01]\d|2[0-3]):[0-5]\d)$/i.exec(text);
  if (match?.[2] !== '60') return match !== null;
  return new Date(`2000-01-01T${match[1]}${match[3]?.toUpperCase()}`).toJSON().includes('T23:59');
}

export function isDateTime(text: string): boolean {
  return isDate(text.slice(0, 10)) && /^t$/i.test(text.charAt(10)) && isTime(text.slice(11));
}

function isPeriod(text: string): boolean {
  const [start = '', end = '', ...rest] = text.split('/');
  return !rest.length && [start, end].some(isDateTime) && [start, end].every((it) => isDateTime(it) || isDuration(it));
}

/** Go's `url.Parse` takes almost anything: a space is wrong only in the host, and a stray `%` anywhere but in the query. */
function isUrl(text: string): boolean {
  const [, scheme, host = '', path = '', fragment = ''] =
    /^([a-z][a-z\d+.-]*:)?(?:\/\/(?:[^/?#]*@)?([^/?#]*))?([^?#]*)[^#]*(.*)$/is.exec(text) ?? [];
  const [, ipv6, name = ''] = /^(?:\[(.*)\]|([^:]*))(?::\d*)?$/s.exec(host) ?? [undefined, undefined, ':'];
  const isOpaque = scheme !== undefined && !path.startsWith('/');
  return (
    !/[^ -~\x80-\uffff]/.test(text) &&
    (ipv6 === undefined ? !/[ :%[\\^`{|}]/.test(name) : isIpv6(ipv6)) &&
    !/%(?![\da-f]{2})/i.test((isOpaque ? '' : path) + fragment) &&
    (scheme !== undefined || !/^[^/]*:/.test(path))
  );
}

const isUri: Test = (text) => /^[a-z][a-z\d+.-]*:/i.test(text) && isUrl(text);
const isUriReference: Test = (text) => !text.includes('\\') && isUrl(text);

function isSemver(text: string): boolean {
  const match = /^(\d+\.\d+\.\d+)(?:-([a-z\d.-]+))?(?:\+([a-z\d.-]+))?$/i.exec(text);
  if (!match) return false;
  const [, core, prerelease = '0', build = '0'] = match;
  return !/(^|\.)0\d+(\.|$)/.test(`${core}.${prerelease}`) && !`${prerelease}.${build}`.split('.').includes('');
}

function isRegex(text: string): boolean {
  try {
    return Boolean(compilePattern(text));
  } catch (error) {
    if (error instanceof RE2JSException) return false;
    throw error;
  }
}

/** The formats that Helm checks, as it checks them. Validators differ widely here, and Helm ignores all other formats. */
export const FORMATS: ReadonlyMap<string, Test> = new Map(
  Object.entries({
    date: isDate,
    'date-time': isDateTime,
    duration: isDuration,
    email: isEmail,
    hostname: isHostname,
    ipv4: isIpv4,
    ipv6: isIpv6,
    iri: isUri,
    'iri-reference': isUriReference,
    'json-pointer': isPointer,
    period: isPeriod,
    regex: isRegex,
    'relative-json-pointer': (text) => /^\d/.test(text) && isPointer(text.replace(/^(0|[1-9]\d*)(#$)?/, '')),
    semver: isSemver,
    time: isTime,
    uri: isUri,
    'uri-reference': isUriReference,
    'uri-template': (text) => isUrl(text) && !/[{}]/.test(text.replace(/\{[^{}/]*\}/g, '')),
    uuid: matching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i),
  } satisfies Record<string, Test>),
);

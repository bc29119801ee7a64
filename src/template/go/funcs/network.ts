import { badArgument, type Func, type Funcs, func } from '../func.ts';
import { quote } from '../text/quote.ts';
import { escapeUrl, unescapeUrl } from '../text/url.ts';
import { type GoMap, kindOf, mapOf } from '../value.ts';

type UrlParts = Record<'scheme' | 'userinfo' | 'host' | 'hostname' | 'path' | 'query' | 'opaque' | 'fragment', string>;

/** Sprig also has an `os` version of each, such as `osBase`. Here those follow the rules of Unix on every system. */
const pathFuncs: Record<string, Func> = {
  base: func(['string'], (_run, path) => (path ? (path.split('/').findLast(Boolean) ?? '/') : '.')),
  dir: func(['string'], (_run, path) => cleanPath(path.slice(0, path.lastIndexOf('/') + 1))),
  ext: func(['string'], (_run, path) =>
    path.lastIndexOf('.') > path.lastIndexOf('/') ? path.slice(path.lastIndexOf('.')) : '',
  ),
  clean: func(['string'], (_run, path) => cleanPath(path)),
  isAbs: func(['string'], (_run, path) => path.startsWith('/')),
};

/** URLs and paths. */
export const networkFuncs: Funcs = {
  ...pathFuncs,
  ...Object.fromEntries(
    Object.entries(pathFuncs).map(([name, entry]) => [`os${name[0]?.toUpperCase()}${name.slice(1)}`, entry]),
  ),
  // Helm looks nothing up unless it is given --enable-dns.
  getHostByName: func(['string'], () => ''),
  urlParse: func(['string'], (run, text) => {
    run.budget.step(50 + text.length);
    return mapOf(Object.entries(parseUrl(text, 'unable to parse url')));
  }),
  urlJoin: func(['map'], (_run, parts) => joinUrl(parts)),
};

function cleanPath(path: string): string {
  const root = path.startsWith('/') ? '/' : '';
  const names: string[] = [];
  for (const name of path.split('/')) {
    if (name !== '..') {
      if (name && name !== '.') names.push(name);
    } else if (names.length && names.at(-1) !== '..') names.pop();
    else if (!root) names.push(name);
  }
  return root + names.join('/') || '.';
}

/** Go's `url.Parse`, which normalises nothing, unlike the browser's `URL`. */
function parseUrl(text: string, context: string): UrlParts {
  const [address, fragment] = cutAt(text, '#');
  const fail = (reason: string, shown = address): never => {
    throw badArgument(`${context}: parse ${quote(shown)}: ${reason}`);
  };
  const decode = (part: string, shown = address): string => {
    const bad = /%(?![\da-f]{2}).{0,2}/is.exec(part);
    return bad ? fail(`invalid URL escape ${quote(bad[0])}`, shown) : unescapeUrl(part);
  };
  if (/[^ -~\u0080-\uffff]/.test(address)) fail('net/url: invalid control character in URL');
  if (address.startsWith(':')) fail('missing protocol scheme');
  const scheme = /^[a-z][a-z\d+.-]*(?=:)/i.exec(address)?.[0].toLowerCase() ?? '';
  const [rest, query] = cutAt(address.slice(scheme ? scheme.length + 1 : 0), '?');
  const parts = { scheme, userinfo: '', host: '', hostname: '', path: '', query, opaque: '', fragment: '' };
  if (scheme && !rest.startsWith('/')) {
    parts.opaque = rest;
  } else {
    if (/^[^/]*:/.test(rest)) fail('first path segment in URL cannot contain colon');
    const authority = scheme || !rest.startsWith('///') ? /^\/\/([^/]*)/.exec(rest) : null;
    const at = authority?.[1]?.lastIndexOf('@') ?? -1;
    const [user, host] = [authority?.[1]?.slice(0, Math.max(at, 0)) ?? '', authority?.[1]?.slice(at + 1) ?? ''];
    checkHost(host, fail);
    parts.host = decode(host);
    parts.hostname = parts.host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/s, '$1');
    if (/[^\w.:~!$&'()*+,;=%@-]/.test(user)) fail('net/url: invalid userinfo');
    const [name, password] = cutAt(user, ':').map((part) => escapeUrl(decode(part), 'user'));
    parts.userinfo = user.includes(':') ? `${name}:${password}` : (name as string);
    parts.path = decode(rest.slice(authority?.[0].length));
  }
  return { ...parts, fragment: decode(fragment, text) };
}

function checkHost(host: string, fail: (reason: string) => never): void {
  if (host.startsWith('[') && !host.includes(']')) fail("missing ']' in host");
  const port = host.startsWith('[') ? host.slice(host.lastIndexOf(']') + 1) : /:[^:]*$/.exec(host)?.[0];
  if (port && !/^:\d*$/.test(port)) fail(`invalid port ${quote(port)} after host`);
  const [bad] = /%(?!25)[0-7][\da-f]|[ \\^`{|}]/i.exec(host) ?? [];
  if (bad)
    fail(bad.startsWith('%') ? `invalid URL escape ${quote(bad)}` : `invalid character ${quote(bad)} in host name`);
}

function cutAt(text: string, separator: string): [before: string, after: string] {
  const at = text.indexOf(separator);
  return at === -1 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

function joinUrl(map: GoMap): string {
  const part = (key: keyof UrlParts): string => {
    const { value } = map.entries.get(key) ?? { value: '' };
    if (typeof value === 'string') return value;
    throw badArgument(`unable to parse ${key} key, must be of type string, but ${kindOf(value)} found`);
  };
  const [scheme, host, path, query, opaque] = [
    part('scheme'),
    part('host'),
    part('path'),
    part('query'),
    part('opaque'),
  ];
  const user =
    part('userinfo') && `${parseUrl(`proto://${part('userinfo')}@host`, 'unable to parse userinfo in dict').userinfo}@`;
  const authority = host || user || (scheme && path) ? `//${user}${escapeUrl(host, 'host')}` : '';
  const escaped = path === '*' ? path : escapeUrl(path, 'path');
  const lead =
    host && path && !path.startsWith('/') ? '/' : !scheme && !authority && /^[^/]*:/.test(escaped) ? './' : '';
  const fragment = escapeUrl(part('fragment'), 'fragment');
  return (
    (scheme && `${scheme}:`) +
    (opaque || authority + lead + escaped) +
    (query && `?${query}`) +
    (fragment && `#${fragment}`)
  );
}

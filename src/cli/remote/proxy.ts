import { BlockList, isIP } from 'node:net';
import { isLoopback } from '../../sources/remote/address.ts';
import { FetchError } from '../../sources/remote/charts.ts';
import type { EnvironmentVariables } from './folders.ts';

/** The proxy for an address by Go's rules, which are Helm's. This machine is always reached directly. */
export function proxyFor(url: URL, env: EnvironmentVariables): URL | undefined {
  const variable = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const setting = env[variable] || env[variable.toLowerCase()];
  const exceptions = (env.NO_PROXY || env.no_proxy || '').toLowerCase().split(',');
  if (!setting || isLoopback(url) || exceptions.some((exception) => covers(exception.trim(), url))) return undefined;
  const proxy = setting.includes('://') ? setting : `http://${setting}`;
  if (/^https?:/i.test(proxy) && URL.canParse(proxy)) return new URL(proxy);
  throw new FetchError('unreachable', `${variable} is not the address of an http:// or https:// proxy`);
}

function covers(exception: string, url: URL): boolean {
  if (exception === '*') return true;
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const [, network = '', bits] = /^(.+)\/(\d+)$/.exec(exception) ?? [];
  if (isIP(network)) return isInSubnet(host, network, Number(bits));
  const [, name = exception, port] = (!isIP(exception) && /^\[?(.*?)\]?:(\d+)$/.exec(exception)) || [];
  if (!name || (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80')))) return false;
  // A name covers itself and its subdomains. With a leading dot it covers only those.
  const domain = name.replace(/^\*\./, '.');
  return domain.startsWith('.') ? host.endsWith(domain) : host === domain || host.endsWith(`.${domain}`);
}

function isInSubnet(host: string, network: string, bits: number): boolean {
  const family = isIP(network) === 4 ? 'ipv4' : 'ipv6';
  if (isIP(host) !== isIP(network) || bits > (family === 'ipv4' ? 32 : 128)) return false;
  const subnet = new BlockList();
  subnet.addSubnet(network, bits, family);
  return subnet.check(host, family);
}

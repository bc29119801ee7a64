import { InputError } from '../../data/input-error.ts';
import type { ChartClient } from '../../sources/remote/charts.ts';
import { RemoteCharts } from '../../sources/remote/client.ts';
import { diskCache } from './cache.ts';
import { cacheFolder, type EnvironmentVariables } from './folders.ts';
import { repositoriesAt } from './helm-repositories.ts';
import { findRegistryLogin } from './registry-logins.ts';
import { nodeTransport } from './transport.ts';

/** The client of the command and of `serve`, with Helm's logins, the proxies, the mirror and the cache on disk. */
export function createNodeClient(env: EnvironmentVariables, warn: (message: string) => void): ChartClient {
  const mirror = env.ADDONSMITH_MIRROR?.trim() || undefined;
  if (mirror && !/^(https?|oci):\/\//.test(mirror)) {
    throw new InputError('ADDONSMITH_MIRROR must begin with https://, http:// or oci://');
  }
  return new RemoteCharts({
    mirror,
    transport: nodeTransport(env),
    cache: diskCache(cacheFolder(env), warn),
    findRepositoryLogin(url) {
      const stored = repositoriesAt(url, env).holding.find((repository) => repository.login || repository.url.search);
      return stored && { login: stored.login, query: stored.url.search };
    },
    findRegistryLogin: (host) => findRegistryLogin(host, env),
  });
}

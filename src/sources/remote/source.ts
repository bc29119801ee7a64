/** Between a project's `RemoteSource` and the client's requests. */
import { shellQuote } from '../../data/shell.ts';
import type { RemoteSource } from '../source.ts';
import { parseAddress } from './address.ts';
import type { ChartRequest, FetchedChart } from './charts.ts';
import { withoutCredentials } from './credentials.ts';

export function requestFor({ address, chart, version, digest }: RemoteSource): ChartRequest {
  return { source: address, chart, version, digest };
}

/** The source that names exactly the fetched chart, and holds no credential. */
export function pinnedSource(request: ChartRequest, { version, digest }: FetchedChart): RemoteSource {
  // The version takes the place of a tag, so that it can be changed later.
  const address = withoutCredentials(request.source).replace(/^(oci:\/\/[^/]+\/[^:@]+):[^@]+$/, '$1');
  return { kind: 'remote', address, chart: request.chart, version, digest };
}

/** The `helm pull` that fetches the same chart. Throws an `InputError`. */
export function pullCommand(request: ChartRequest): string {
  const address = parseAddress({ ...request, source: withoutCredentials(request.source) });
  if (address.kind === 'archive') return `helm pull ${shellQuote(address.url.href)}`;
  const version = request.version ?? (address.kind === 'registry' ? address.tag : undefined);
  const words =
    address.kind === 'registry'
      ? [`oci://${address.host}/${address.name}${address.manifestDigest ? `@${address.manifestDigest}` : ''}`]
      : [address.chart, '--repo', address.url.href.replace(/\/$/, '')];
  return ['helm', 'pull', ...words, ...(version ? ['--version', version] : [])].map(shellQuote).join(' ');
}

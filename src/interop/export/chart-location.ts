import type { RenderedRun } from '../../pipeline/run.ts';
import { freeKey } from '../../project/names.ts';
import { isLoopback, parseAddress } from '../../sources/remote/address.ts';
import { withoutCredentials } from '../../sources/remote/credentials.ts';
import { publishedChart } from '../bundle/hand-back.ts';

/** Where a tool fetches the very chart that was rendered. No `url` holds a credential. */
export type ChartLocation =
  | { kind: 'repository'; url: string; chart: string; version: string }
  /** `url` is `oci://HOST/PATH`, and ends in the chart's name. There is a digest, or else a version. */
  | { kind: 'registry'; url: string; version?: string; digest?: string; isPlainHttp: boolean }
  | { kind: 'archive'; url: string };

/** The parts of an address that say nothing of whose repository it is. */
const COMMON_WORD = /^(www|helm|charts?|helm-charts?|repo|releases?|stable|github|storage|googleapis|\d+)$/;

/** Undefined for an addon that is not published as a chart. */
export function locateChart(run: RenderedRun): ChartLocation | undefined {
  const published = run.loaded.addon.isChart ? publishedChart(run) : undefined;
  if (!published) return undefined;
  const { chart, repository, version } = published;
  if (repository) return { kind: 'repository', url: repository, chart, version: version ?? '' };
  const address = /^oci:/.test(chart) ? parseAddress({ source: chart }) : undefined;
  if (address?.kind !== 'registry') return { kind: 'archive', url: withoutCredentials(chart) };
  const { host, name, manifestDigest: digest } = address;
  const isPlainHttp = isLoopback(new URL(`http://${host}`));
  return { kind: 'registry', url: `oci://${host}/${name}`, version, digest, isPlainHttp };
}

/** A name such as `jetstack` for each chart repository among the locations, by its address. */
export function nameRepositories(locations: readonly ChartLocation[]): Map<string, string> {
  const urls = new Set(locations.filter(({ kind }) => kind === 'repository').map(({ url }) => url));
  const names = new Map<string, string>();
  // Sorted, so that the order of the addons does not decide between two of one name.
  for (const url of [...urls].sort()) {
    const { hostname, pathname } = new URL(url);
    const words = [...hostname.split('.').slice(0, -1), ...pathname.split('/')];
    const telling = new Set(words.filter((word) => word && !COMMON_WORD.test(word)));
    names.set(url, freeKey([...telling].join('-') || 'charts', [...names.values()]));
  }
  return names;
}

import { InputError } from '../data/input-error.ts';
import { getKey, isObject, type Json } from '../data/json.ts';
import { formatMegabytes, LIMITS } from '../data/limits.ts';
import { decodeText } from '../data/text.ts';
import { type Constructors, construct } from '../data/yaml/construct.ts';
import { parseYaml } from '../data/yaml/tree.ts';

export interface RepositoryChart {
  name: string;
  description: string;
  deprecated: boolean;
  /** In the index's order, which is newest first. `url` is absolute, and may be `oci://`. */
  versions: { version: string; appVersion: string; url: string; digest?: string }[];
}

/** Helm takes a version such as `1.10` as it is written. */
const AS_TEXT: Constructors<Json> = {
  scalar: ({ text }) => text,
  list: (items) => items,
  map: (pairs) => Object.fromEntries(pairs),
  mergesInPlace: true,
};

/** See `Engine.readChartIndex`. */
export function readChartIndex(bytes: Uint8Array, url: string): RepositoryChart[] {
  if (bytes.length > LIMITS.unpackedBytes) {
    throw new InputError(`the repository's index is larger than the limit of ${formatMegabytes(LIMITS.unpackedBytes)}`);
  }
  const text = decodeText(bytes);
  const charts = attempt(() => readChartByChart(text, url)) ?? attempt(() => readAtOnce(text, url));
  if (!charts) throw new InputError('this is not the index.yaml of a chart repository');
  return charts.sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

function attempt(read: () => RepositoryChart[] | undefined): RepositoryChart[] | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** An index can be tens of megabytes. In Helm's own layout, only one chart's tree has to be in memory at a time. */
function readChartByChart(text: string, url: string): RepositoryChart[] | undefined {
  const [heading, indent] = /^entries:\r?\n(?=( +)\S)/m.exec(text) ?? [];
  if (!heading) return undefined;
  const [block = ''] = text.slice(text.indexOf(heading) + heading.length).split(/\n(?=[^\s#])/, 1);
  return block.split(new RegExp(`\\n(?=${indent}[^\\s#-])`)).flatMap((piece) => chartsOf(readText(piece), url));
}

function readAtOnce(text: string, url: string): RepositoryChart[] | undefined {
  const entries = getKey(text.startsWith('{"') || /^\{\s+"/.test(text) ? JSON.parse(text) : readText(text), 'entries');
  return entries === undefined ? undefined : chartsOf(entries, url);
}

function readText(text: string): Json {
  const [root] = parseYaml(text);
  return root ? construct(root, AS_TEXT, LIMITS.unpackedBytes) : null;
}

function chartsOf(entries: Json, indexUrl: string): RepositoryChart[] {
  return Object.entries(isObject(entries) ? entries : {}).flatMap(([name, listed]) => {
    const releases = Array.isArray(listed) ? listed : [];
    const versions = releases.flatMap((release) => versionOf(release, indexUrl) ?? []);
    const description = textAt(releases[0], 'description');
    return versions.length
      ? [{ name, description, deprecated: textAt(releases[0], 'deprecated') === 'true', versions }]
      : [];
  });
}

function versionOf(release: Json, indexUrl: string): RepositoryChart['versions'][number] | undefined {
  const urls = getKey(release, 'urls');
  const [address] = Array.isArray(urls) ? urls : [];
  const url = typeof address === 'string' && URL.canParse(address, indexUrl) ? new URL(address, indexUrl).href : '';
  const version = textAt(release, 'version');
  if (!version || !/^(https?|oci):/.test(url)) return undefined;
  const digest = /^(?:sha256:)?([\da-f]{64})$/.exec(textAt(release, 'digest'))?.[1];
  return { version, appVersion: textAt(release, 'appVersion'), url, digest };
}

function textAt(release: Json | undefined, key: string): string {
  return String(getKey(release, key) ?? '');
}

import { InputError } from '../../data/input-error.ts';
import { getKey, isObject, type Json } from '../../data/json.ts';
import { LIMITS } from '../../data/limits.ts';
import { decodeText } from '../../data/text.ts';
import { type Constructors, construct } from '../../data/yaml/construct.ts';
import { parseYaml } from '../../data/yaml/tree.ts';
import { type ChartVersion, FetchError } from './charts.ts';
import { sortByVersion } from './versions.ts';

/** A YAML tree takes far more memory than its text, so a long list of releases is parsed in parts. */
const RELEASES_PER_PART = 200;

/** Helm takes a version such as `1.10` as it is written. */
const AS_TEXT: Constructors<Json> = {
  scalar: ({ text }) => text,
  list: (items) => items,
  map: (pairs) => Object.fromEntries(pairs),
  mergesInPlace: true,
};

export interface IndexEntry extends ChartVersion {
  description: string;
  deprecated: boolean;
  /** As written, so perhaps relative to the repository. */
  url: string;
  digest?: string;
}

/** Gives each chart's releases, and parses them when they are first asked for. */
type Entries = Map<string, () => Json[]>;

/**
 * A repository's `index.yaml`, which can be tens of megabytes. In the layout that Helm writes, only the part of the
 * wanted chart is parsed. Any other layout, and JSON, is parsed whole. Throws a `FetchError`.
 */
export class ChartIndex {
  private readonly text: string;
  private readonly address: string;
  private readonly read = new Map<string, IndexEntry[]>();
  private entries: Entries;

  constructor(bytes: Uint8Array, address: string) {
    this.text = decodeText(bytes);
    this.address = address;
    this.entries = splitByChart(this.text) ?? this.parseWhole();
  }

  get names(): string[] {
    return [...this.entries.keys()].sort((a, b) => a.localeCompare(b, 'en'));
  }

  /** Newest first. Empty for a chart that is not listed. */
  versionsOf(name: string): IndexEntry[] {
    const versions = this.read.get(name) ?? sortByVersion(this.releasesOf(name).flatMap(readEntry));
    this.read.set(name, versions);
    return versions;
  }

  private releasesOf(name: string): Json[] {
    try {
      return this.entries.get(name)?.() ?? [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The part may hold an alias whose anchor is in another.
      this.entries = this.parseWhole();
      return this.releasesOf(name);
    }
  }

  private parseWhole(): Entries {
    let cause = '';
    try {
      const entries = getKey(/^\s*\{\s*"/.test(this.text) ? JSON.parse(this.text) : parse(this.text), 'entries');
      const charts = Object.entries(isObject(entries) ? entries : {});
      if (entries !== undefined) return new Map(charts.map(([name, listed]) => [name, () => asList(listed)]));
    } catch (error) {
      if (!(error instanceof InputError || error instanceof SyntaxError)) throw error;
      // The parser's own message may quote the text, which could be any document that the helper can reach.
      if (error instanceof InputError && error.place.line) cause = `: line ${error.place.line} is not valid YAML`;
    }
    if (/^\s*</.test(this.text)) cause = ', but a web page';
    throw new FetchError('invalid', `${this.address} is not the index.yaml of a chart repository${cause}`);
  }
}

function splitByChart(text: string): Entries | undefined {
  const heading = /^entries:\r?\n(?=( +)\S)/m.exec(text);
  if (!heading) return undefined;
  const [block = ''] = text.slice(heading.index + heading[0].length).split(/\n(?=[^\s#])/, 1);
  const entries: Entries = new Map();
  for (const piece of block.split(new RegExp(`\\n(?=${heading[1]}[^\\s#-])`))) {
    const [line, name] = /^ +"?([\w.-]+)"?:(?=\s)/.exec(piece) ?? [];
    if (!line || !name) return undefined;
    entries.set(name, () => parseInParts(piece.slice(line.length)));
  }
  return entries;
}

function parseInParts(list: string): Json[] {
  const [, indent] = /^\r?\n( +)- /.exec(list) ?? [];
  const releases = indent ? list.split(new RegExp(`(?=\\n${indent}- )`)) : [list];
  return Array.from({ length: Math.ceil(releases.length / RELEASES_PER_PART) }, (_, part) =>
    asList(parse(releases.slice(part * RELEASES_PER_PART, (part + 1) * RELEASES_PER_PART).join(''))),
  ).flat();
}

function parse(text: string): Json {
  const [root] = parseYaml(text);
  return root ? construct(root, AS_TEXT, LIMITS.unpackedBytes) : null;
}

function asList(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

function readEntry(release: Json): IndexEntry[] {
  const textAt = (key: string): string => String(getKey(release, key) ?? '');
  const [url] = asList(getKey(release, 'urls'));
  if (typeof url !== 'string') return [];
  const hash = /^(?:sha256:)?([\da-f]{64})$/i.exec(textAt('digest'))?.[1];
  return [
    {
      version: textAt('version'),
      appVersion: textAt('appVersion'),
      description: textAt('description'),
      deprecated: textAt('deprecated') === 'true',
      url,
      digest: hash && `sha256:${hash.toLowerCase()}`,
    },
  ];
}

import type { Files } from '../data/files.ts';

/** Where an addon's files come from. It never holds the files, so it is cheap to store and to send. */
export type Source = BuiltinSource | OpenedSource | RemoteSource;

export interface BuiltinSource {
  readonly kind: 'builtin';
  readonly id: string;
}

/** Files that the user opened, or that lie in the project's folder. */
export interface OpenedSource {
  readonly kind: 'files';
  readonly name: string;
  /** See `Entry.path`. */
  readonly entry: string;
  /** SHA-256 over the files' paths and bytes, in hex. */
  readonly digest: string;
  /** See `Addon.fingerprint`. A link gives it, for a receiver who has the addon in another form. */
  readonly fingerprint?: string;
  /** The archive's address, where it came from one. */
  readonly url?: string;
}

/** A published chart. */
export interface RemoteSource {
  readonly kind: 'remote';
  /** A chart repository, an archive, `oci://…` or `catalog:ID`. */
  readonly address: string;
  /** The chart's name within a repository. */
  readonly chart?: string;
  readonly version?: string;
  /** The archive's digest, as `sha256:HEX`. */
  readonly digest?: string;
}

export interface SourceFiles<S extends Source = Source> {
  readonly source: S;
  readonly files: Files;
  /** The README that lay beside opened files. It is no part of them, so it changes no digest and travels in no link. */
  readonly readme?: string | undefined;
}

/** Equal for sources that load as the same addon. */
export function sourceId(source: Source): string {
  if (source.kind === 'builtin') return source.id;
  return JSON.stringify(
    source.kind === 'files'
      ? [source.digest, source.entry, source.name]
      : [source.address, source.chart, source.version, source.digest],
  );
}

/** The id of a built-in or of a catalogue's entry, which names the addon in place of its chart's name. */
export function ownName(source: Source): string | undefined {
  if (source.kind === 'builtin') return source.id;
  return source.kind === 'remote' ? /^catalog:(.+)$/.exec(source.address)?.[1] : undefined;
}

/** What to call a source in a message. */
export function sourceName(source: Source): string {
  return source.kind === 'builtin'
    ? source.id
    : source.kind === 'files'
      ? source.name
      : (ownName(source) ?? source.chart ?? source.address);
}

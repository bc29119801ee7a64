/** Helm's own record of a release: gzipped JSON in a Secret or, with its other storage driver, in a ConfigMap. */
import { base64 } from '@scure/base';
import type { Allowance } from '../../data/archive.ts';
import { gunzip } from '../../data/inflate.ts';
import { InputError, LimitError } from '../../data/input-error.ts';
import type { Json, JsonObject } from '../../data/json.ts';
import { decodeText } from '../../data/text.ts';
import { Cursor } from '../cursor.ts';
import { type Manifest, readManifests } from '../manifest.ts';
import { asObject } from './defaults.ts';

export interface HelmRelease {
  name: string;
  namespace: string;
  /** The number of its newest revision, whether or not that one succeeded. */
  revision: number;
  /** The chart as Helm stores it: `metadata`, `templates`, `values`, `schema` and `files`, without any subchart. */
  chart: JsonObject;
  /** The values that its user supplied. */
  values: JsonObject;
  /** Whether Helm 4 applied it on the server. An upgrade goes the same way unless it is told otherwise. */
  isServerSide: boolean;
  /** Its objects and its hooks. They are parsed when first asked for, since a dump may hold every release of a cluster. */
  manifests(): readonly Manifest[];
}

export function isReleaseRecord({ kind, object }: Manifest): boolean {
  const root = new Cursor(object);
  const isHelms = root.at('type').text === 'helm.sh/release.v1' || root.at('metadata.labels.owner').text === 'helm';
  return (kind === 'Secret' || kind === 'ConfigMap') && isHelms && root.at('data.release').exists;
}

/** For each release, the revision that `helm upgrade` starts from. Throws an `InputError` for a damaged record. */
export function readReleases(records: readonly Manifest[], allowance: Allowance): HelmRelease[] {
  const histories = new Map<string, Manifest[]>();
  for (const record of records) {
    const key = `${record.namespace}/${record.name.replace(/\.v\d+$/, '')}`;
    histories.set(key, [...(histories.get(key) ?? []), record]);
  }
  const numberOf = ({ name }: Manifest): number => Number(/\.v(\d+)$/.exec(name)?.[1] ?? 1);
  const statusOf = ({ object }: Manifest): string => new Cursor(object).at('metadata.labels.status').text;
  return [...histories.values()].flatMap((history) => {
    const newest = history.sort((a, b) => numberOf(b) - numberOf(a))[0] as Manifest;
    if (statusOf(newest) === 'uninstalled') return [];
    const record = history.find((other) => statusOf(other) === 'deployed') ?? newest;
    return [toRelease(new Cursor(unpack(record, allowance)), numberOf(newest))];
  });
}

function unpack({ kind, name, object, line }: Manifest, allowance: Allowance): Json {
  const decode = (text: string): Uint8Array => base64.decode(text.replace(/\s/g, ''));
  try {
    const stored = new Cursor(object).at('data.release').text;
    const bytes = decode(kind === 'Secret' ? decodeText(decode(stored)) : stored);
    return JSON.parse(decodeText(gunzip(bytes, allowance)));
  } catch (error) {
    if (error instanceof LimitError) throw error;
    throw new InputError(`the release in ${kind} ${name} is cut off or damaged. Make the dump again`, { line });
  }
}

function toRelease(root: Cursor, revision: number): HelmRelease {
  const documents = [root.at('manifest'), ...root.all('hooks.*.manifest')].map(({ text }) => text);
  let manifests: Manifest[] | undefined;
  return {
    name: root.at('name').text,
    namespace: root.at('namespace').text,
    revision,
    chart: asObject(root.at('chart').value),
    values: asObject(root.at('config').value),
    isServerSide: root.at('apply_method').text === 'ssa',
    manifests: () => (manifests ??= readManifests(documents.join('\n---\n')).manifests),
  };
}

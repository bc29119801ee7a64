/** What Helm's record of a release gives to start a project from. */
import { base64 } from '@scure/base';
import { type Files, isSafePath } from '../../data/files.ts';
import { unlessBadInput } from '../../data/input-error.ts';
import type { JsonObject } from '../../data/json.ts';
import { encodeText } from '../../data/text.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import { isBase64 } from '../../kube/api/scalars.ts';
import { asObject } from '../../kube/change/defaults.ts';
import type { HelmRelease } from '../../kube/change/release.ts';
import { Cursor } from '../../kube/cursor.ts';
import { CATALOG } from '../../sources/catalog.ts';
import { isInRange } from '../../sources/remote/versions.ts';
import type { RemoteSource } from '../../sources/source.ts';

export interface ReleasedAddon {
  release: string;
  namespace: string;
  chart: string;
  version: string;
  /** What its user supplied, as a values file. */
  values: string;
  /** The chart as the record has it. Its `values.yaml` has lost its comments. */
  files: Files;
  /** The subcharts that the files lack, since Helm records none. */
  missing: string[];
  /** Whether the files have a lock file by which every one of them can be fetched. */
  isLocked: boolean;
  /** Where the whole chart is published, if its subcharts cannot be fetched and the catalogue knows the chart. */
  published?: RemoteSource;
}

/** The published chart that the lock file names for a dependency. Helm's record has an alias in place of the name. */
function lockedAs(dependency: Cursor, chart: Cursor): Cursor | undefined {
  const text = (at: Cursor, key: string): string => at.at(key).text.replace(/\/+$/, '');
  const fitting = chart
    .all('lock.dependencies.*')
    .filter((locked) => /^(https?|oci):\/\//.test(text(locked, 'repository')))
    .filter((locked) => unlessBadInput(() => isInRange(text(locked, 'version'), text(dependency, 'version'))));
  const named = fitting.find((locked) => text(locked, 'name') === text(dependency, 'name'));
  if (named || !dependency.at('alias').filled) return named;
  const others = fitting.filter((locked) => text(locked, 'repository') === text(dependency, 'repository'));
  return new Set(others.map((locked) => text(locked, 'name'))).size === 1 ? others[0] : undefined;
}

export function releasedAddon({ name, namespace, chart, values }: HelmRelease): ReleasedAddon {
  const root = new Cursor(chart);
  const yaml = (at: Cursor): string => formatValues((at.value ?? {}) as JsonObject, 'go');
  const dependencies = root.all('metadata.dependencies.*').map((entry) => ({ entry, locked: lockedAs(entry, root) }));
  const metadata = { ...asObject(root.at('metadata').value) };
  if (dependencies.length) {
    metadata.dependencies = dependencies.map(({ entry, locked }) => ({
      ...asObject(entry.value),
      name: (locked ?? entry).at('name').text,
    }));
  }
  const files = new Map([
    ['Chart.yaml', encodeText(formatValues(metadata, 'go'))],
    ['values.yaml', encodeText(yaml(root.at('values')))],
  ]);
  const packed = root.all('templates|files.*').map((file) => [file.at('name').text, file.at('data').text] as const);
  for (const [path, data] of [
    ...packed,
    ...root.all('schema').map(({ text }) => ['values.schema.json', text] as const),
  ]) {
    if (isSafePath(path) && isBase64(data)) files.set(path, base64.decode(data.replace(/\s/g, '')));
  }
  const [chartName, version] = [root.at('metadata.name').text, root.at('metadata.version').text];
  const missing = dependencies.map(({ entry }) => entry.at('name').text);
  const isLocked = missing.length > 0 && dependencies.every(({ locked }) => locked);
  if (isLocked && !files.has('requirements.lock')) files.set('Chart.lock', encodeText(yaml(root.at('lock'))));
  // Charts of several publishers share a name, so the catalogue's is the last resort.
  const entry = missing.length && !isLocked ? CATALOG.find((candidate) => candidate.chart === chartName) : undefined;
  return {
    release: name,
    namespace,
    chart: chartName,
    version,
    values: Object.keys(values).length ? formatValues(values, 'go') : '',
    files,
    missing,
    isLocked,
    published: entry && { kind: 'remote', address: `catalog:${entry.id}`, version },
  };
}

/** What Helm's record of a release gives to start a project from. */
import { base64 } from '@scure/base';
import { type Files, isSafePath } from '../../data/files.ts';
import type { JsonObject } from '../../data/json.ts';
import { encodeText } from '../../data/text.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import { isBase64 } from '../../kube/api/scalars.ts';
import type { HelmRelease } from '../../kube/change/release.ts';
import { Cursor } from '../../kube/cursor.ts';
import { CATALOG } from '../../sources/catalog.ts';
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
  /** Where the whole chart is published, if the files lack subcharts and the catalogue knows the chart. */
  published?: RemoteSource;
}

export function releasedAddon({ name, namespace, chart, values }: HelmRelease): ReleasedAddon {
  const root = new Cursor(chart);
  const yaml = (at: Cursor): string => formatValues((at.value ?? {}) as JsonObject, 'go');
  const files = new Map([
    ['Chart.yaml', encodeText(yaml(root.at('metadata')))],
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
  const missing = root.all('metadata.dependencies.*.name').map(({ text }) => text);
  const entry = missing.length ? CATALOG.find((candidate) => candidate.chart === chartName) : undefined;
  return {
    release: name,
    namespace,
    chart: chartName,
    version,
    values: Object.keys(values).length ? formatValues(values, 'go') : '',
    files,
    missing,
    published: entry && { kind: 'remote', address: `catalog:${entry.id}`, version },
  };
}

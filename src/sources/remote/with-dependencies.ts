import type { Files } from '../../data/files.ts';
import type { FetchedChart } from './charts.ts';

/** Puts the archives into the `charts/` of the chart in `folder`. The page can do so without the code that loads charts. */
export function withDependencies(files: Files, dependencies: readonly FetchedChart[], folder = ''): Files {
  const added = dependencies.map(({ name, version, archive }): [string, Uint8Array] => [
    `${folder && `${folder}/`}charts/${name}-${version}.tgz`,
    archive,
  ]);
  return new Map([...files, ...added]);
}

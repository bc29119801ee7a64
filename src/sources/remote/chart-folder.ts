/** What can be told of a chart's dependencies, and done about them, without the code that loads charts. */

import type { Files } from '../../data/files.ts';
import { decodeText } from '../../data/text.ts';
import type { FetchedChart } from './charts.ts';

/** Puts the archives into the `charts/` of the chart in `folder`. */
export function withDependencies(files: Files, dependencies: readonly FetchedChart[], folder = ''): Files {
  const added = dependencies.map(({ name, version, archive }): [string, Uint8Array] => [
    `${folder && `${folder}/`}charts/${name}-${version}.tgz`,
    archive,
  ]);
  return new Map([...files, ...added]);
}

/** Whether any lock file names a chart that is not in `charts/` under its usual name. `missingDependencies` is exact. */
export function mayLackDependencies(files: Files): boolean {
  const present = new Set([...files.keys()].flatMap(subchartsOnPath));
  return [...files].some(([path, bytes]) => {
    const [, folder] = /^(.*\/|)(?:Chart|requirements)\.lock$/s.exec(path) ?? [];
    if (folder === undefined) return false;
    const names = decodeText(bytes).matchAll(/\bname"?: *["']?([\w.-]+)/g);
    return [...names].some(([, name]) => !present.has(`${folder}charts/${name}`));
  });
}

/** For `charts/a/charts/b-1.0.0.tgz`, these are `charts/a` and `charts/a/charts/b`. */
function subchartsOnPath(path: string): string[] {
  const plain = path.replace(/-v?\d+\.[^/]*\.tgz$/, '');
  return [...plain.matchAll(/charts\/(?=([^/]+))/g)].map(
    ({ index, 1: name }) => `${plain.slice(0, index)}charts/${name}`,
  );
}

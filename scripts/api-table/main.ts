/**
 * Usage: npx tsx scripts/api-table/main.ts KUBERNETES_API_CLONE SERVER_BIN_FOLDER...
 *
 * Writes src/kube/api/table.generated.json. Each folder holds the kube-apiserver of one minor version, and etcd is on
 * PATH. Versions without a server come from the tags of a clone of kubernetes/api.
 */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { NEWEST_MINOR, OLDEST_MINOR } from '../../src/kube/versions.ts';
import { snapshotFromSource } from './from-source.ts';
import { mergeSnapshots } from './merge.ts';
import { formatSection, type Snapshot } from './snapshot.ts';

function snapshotFromServer(folder: string): Snapshot {
  const command = [process.execPath, ...process.execArgv, join(import.meta.dirname, 'from-server.ts')];
  const output = execFileSync(join(import.meta.dirname, '../with-apiserver'), command, {
    env: { ...process.env, ADDONSMITH_APISERVER: '1', PATH: resolve(folder) + delimiter + process.env.PATH },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const snapshot: Snapshot = JSON.parse(output);
  console.log(`1.${snapshot.minor}: ${Object.keys(snapshot.kinds).length} kinds`);
  return snapshot;
}

const [clone, ...folders] = process.argv.slice(2);
if (!clone || !folders.length) throw new Error('usage: main.ts KUBERNETES_API_CLONE SERVER_BIN_FOLDER...');
const servers = folders.map(snapshotFromServer).sort((a, b) => a.minor - b.minor);
const sources: Snapshot[] = [];
for (let minor = OLDEST_MINOR; minor <= NEWEST_MINOR; minor++) sources.push(snapshotFromSource(clone, minor));
const { kinds, types } = mergeSnapshots(servers, sources);
writeFileSync(
  join(import.meta.dirname, '../../src/kube/api/table.generated.json'),
  `{"kinds":${formatSection(kinds)},"types":${formatSection(types)}}\n`,
);

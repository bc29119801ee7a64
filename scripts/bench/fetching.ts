import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';
import { createNodeClient } from '../../src/cli/remote/client.ts';
import { CATALOG } from '../../src/sources/catalog.ts';
import { helm, isolatedEnvironment, listen, makeRepository, startRegistry } from '../charts/publish.ts';
import { corpusPath, hasTool } from '../conformance/suite.ts';
import { type Bench, median, ms, NO_CHART } from './bench.ts';

const CHARTS = CATALOG.slice(0, 12);
const RUNS = 3;

/** Twelve charts of the catalogue into an empty cache, beside `helm pull` of one after another. All is on loopback. */
export async function fetching({ report }: Pick<Bench, 'report'>): Promise<void> {
  const folders = CHARTS.flatMap(({ id }) => corpusPath('catalog', id) ?? []);
  if (folders.length < CHARTS.length || !hasTool('helm')) return report('Fetching 12 charts', NO_CHART);
  const root = mkdtempSync(join(tmpdir(), 'addonsmith-'));
  const published = join(root, 'repository');
  const env = isolatedEnvironment(root);
  const repository = await listen(sirv(published, { dev: true }));
  const registry = hasTool('docker-registry') ? await startRegistry(join(root, 'storage')) : undefined;

  async function compare(kind: string, source: string, helmNames: (chart: string) => string[]): Promise<void> {
    const [own, helms]: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      const home = mkdtempSync(join(root, 'home-'));
      const fresh = isolatedEnvironment(home);
      const start = performance.now();
      const client = createNodeClient(fresh, console.warn);
      await Promise.all(CHARTS.map(({ chart, version }) => client.fetchChart({ source, chart, version })));
      const between = performance.now();
      for (const { chart, version } of CHARTS)
        await helm(fresh, 'pull', ...helmNames(chart), '--version', version, '-d', home);
      own.push(between - start);
      helms.push(performance.now() - between);
    }
    const [time, helmTime] = [median(own), median(helms)];
    report(
      `Fetching 12 charts from ${kind}`,
      `${ms(time)}, Helm ${ms(helmTime)}, ${(helmTime / time).toFixed(1)} times as fast`,
    );
  }

  try {
    await makeRepository(published, folders, env);
    await compare('a repository', repository.url, (chart) => [chart, '--repo', repository.url]);
    if (!registry) return;
    for (const { chart, version } of CHARTS) {
      await helm(env, 'push', join(published, `${chart}-${version}.tgz`), registry.url, '--plain-http');
    }
    await compare('a registry', registry.url, (chart) => [`${registry.url}/${chart}`, '--plain-http']);
  } finally {
    repository.close();
    registry?.close();
    rmSync(root, { recursive: true });
  }
}

import { createEngine } from '../../src/engine/engine.ts';
import { addAddon } from '../../src/project/add-addon.ts';
import { newProject } from '../../src/project/project.ts';
import { digestFiles } from '../../src/sources/file-sets.ts';
import type { Source } from '../../src/sources/source.ts';
import { type Bench, median, timed } from './bench.ts';
import { generatedChart } from './generated-chart.ts';

/** The time to make a link from values with that many credentials: under keys, in rows, in arguments and in one text. */
function linkTime(count: number): number {
  const engine = createEngine(new Map());
  const files = generatedChart(1, 1);
  const source: Source = { kind: 'files', name: 'generated', entry: '', digest: digestFiles(files) };
  engine.provide({ source, files });
  return median(
    Array.from({ length: 5 }, (_, run) => {
      // Each run uses new credentials, because search results are cached by text.
      const lines = (line: (name: string) => string): string =>
        Array.from({ length: count / 4 }, (_, index) => `  ${line(`${count}x${run}x${index}`)}\n`).join('');
      const values = [
        `keys:\n${lines((name) => `a${name}: {user: me, password: Key-${name}}`)}`,
        `env:\n${lines((name) => `- {name: A${name}_TOKEN, value: Row-${name}}`)}`,
        `args:\n  - --v=2\n${lines((name) => `- --token=Flag-${name}`)}`,
        `config: |\n${lines((name) => `password = Line-${name}`)}`,
      ].join('');
      const { project } = addAddon(newProject('1.34'), { source, name: 'generated', version: '', values });
      return timed(() => {
        const { omitted } = engine.save(project, { kind: 'link' });
        if (omitted.length !== (count / 4) * 3 + 1) throw new Error('not every credential was left out');
      });
    }),
  );
}

export function secrets({ report }: Pick<Bench, 'report'>): void {
  linkTime(1000);
  const [few, many] = [linkTime(300), linkTime(3000)];
  report(
    'A link without 3,000 credentials',
    `${many.toFixed(0)} ms, ${(many / few).toFixed(1)} times as long as without 300`,
  );
}

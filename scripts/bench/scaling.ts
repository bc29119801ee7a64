import { createEngine } from '../../src/engine/engine.ts';
import type { Engine } from '../../src/engine/protocol.ts';
import { addAddon } from '../../src/project/add-addon.ts';
import { withEnvironment } from '../../src/project/edit-environments.ts';
import { newProject } from '../../src/project/project.ts';
import { resolveAll } from '../../src/project/resolve.ts';
import { digestFiles } from '../../src/sources/file-sets.ts';
import type { Source } from '../../src/sources/source.ts';
import { type Bench, median, timed } from './bench.ts';
import { generatedChart } from './generated-chart.ts';

const BASE = { templates: 20, values: 20, addons: 2, environments: 0 };

function heapUsed(): number {
  if (!globalThis.gc) throw new Error('run this with node --expose-gc');
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

/** Loads, describes and evaluates a project of that size. The engine is returned with all that it keeps. */
function evaluate({ templates, values, addons, environments }: typeof BASE): Engine {
  const engine = createEngine(new Map());
  const files = generatedChart(templates, values);
  const source: Source = { kind: 'files', name: 'generated', entry: '', digest: digestFiles(files) };
  engine.provide({ source, files });
  let project = newProject('1.34');
  for (let index = 0; index < addons; index++) {
    project = addAddon(project, { source, name: 'generated', version: '', values: '' }).project;
  }
  for (let index = 0; index < environments; index++) project = withEnvironment(project, `cluster-${index}`);
  engine.describe(source);
  const results = resolveAll(project).flatMap((environment) => engine.evaluate(environment));
  if (results.some(({ output }) => output?.objects.length !== templates))
    throw new Error('the generated chart does not render');
  return engine;
}

function cost(size: typeof BASE): { time: number; memory: number } {
  const kept: Engine[] = [];
  const before = heapUsed();
  const time = median(Array.from({ length: 7 }, () => timed(() => kept.push(evaluate(size)))));
  return { time, memory: (heapUsed() - before) / kept.length };
}

export function scaling({ report }: Bench): void {
  for (let warmUp = 0; warmUp < 20; warmUp++) evaluate(BASE);
  const base = cost(BASE);
  const compare = (dimension: keyof typeof BASE, size: typeof BASE, small: ReturnType<typeof cost>): void => {
    const { time, memory } = cost({ ...size, [dimension]: size[dimension] * 10 });
    report(
      `Ten times the ${dimension}`,
      `${(time / small.time).toFixed(1)} times the time, ${(memory / small.memory).toFixed(1)} times the memory`,
    );
  };
  for (const dimension of ['values', 'templates', 'addons'] as const) compare(dimension, BASE, base);
  const three = { ...BASE, environments: 3 };
  compare('environments', three, cost(three));
}

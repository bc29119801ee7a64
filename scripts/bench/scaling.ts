import { createEngine } from '../../src/engine/engine.ts';
import type { Engine } from '../../src/engine/protocol.ts';
import type { AddonSource, Workspace } from '../../src/project/project.ts';
import { digestFiles } from '../../src/sources/file-sets.ts';
import { type Bench, median, timed } from './bench.ts';
import { generatedChart } from './generated-chart.ts';

const BASE = { templates: 20, values: 20, addons: 2 };

function heapUsed(): number {
  if (!globalThis.gc) throw new Error('run this with node --expose-gc');
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

/** Loads, describes and evaluates a workspace of that size. The engine is returned with all that it keeps. */
function evaluate({ templates, values, addons }: typeof BASE): Engine {
  const engine = createEngine({ builtins: new Map(), seed: new Uint8Array(32) });
  const files = generatedChart(templates, values);
  const source: AddonSource = { kind: 'files', name: 'generated', entry: '', digest: digestFiles(files), files };
  let workspace: Workspace = { kubeVersion: '1.34', addons: [] };
  for (let index = 0; index < addons; index++) {
    const entry = { ...engine.createEntry(workspace, source), settings: { release: `release-${index}` } };
    workspace = { ...workspace, addons: [...workspace.addons, entry] };
  }
  engine.describe(source);
  if (engine.evaluate(workspace).some(({ output }) => output?.objects.length !== templates))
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
  for (const dimension of ['values', 'templates', 'addons'] as const) {
    const { time, memory } = cost({ ...BASE, [dimension]: BASE[dimension] * 10 });
    report(
      `Ten times the ${dimension}`,
      `${(time / base.time).toFixed(1)} times the time, ${(memory / base.memory).toFixed(1)} times the memory`,
    );
  }
}

import type { Finding } from '../../../data/finding.ts';
import type { Path } from '../../../data/path.ts';
import { Budget } from '../../../template/budget.ts';
import type { GoMap, Reads } from '../../../template/go/index.ts';
import type { TracedText } from '../../../template/trace.ts';
import type { Chart } from '../chart/load.ts';
import { differingPaths, type Effects, effectsOf } from './effects.ts';
import type { Program, TemplateFile } from './program.ts';
import { enterFile } from './scopes.ts';

export interface FileRun {
  file: TemplateFile;
  output: TracedText;
  reads: Reads;
  effects: Effects;
  notes: Finding[];
  usedSeed: boolean;
}

/** An earlier pass over the same program and release, and the values that have changed since. */
export interface Earlier {
  runs: readonly FileRun[];
  changed: readonly Path[];
}

/**
 * Runs the program's files in order. An earlier run is returned again if nothing that it read has changed, whether
 * by the user's edit or by what an earlier file now writes into the values. Throws a `TemplateError`.
 */
export function runFiles(
  program: Program,
  scopes: ReadonlyMap<Chart, GoMap>,
  seed: Uint8Array,
  earlier: Earlier | undefined,
): FileRun[] {
  const budget = new Budget();
  const runs: FileRun[] = [];
  let changed = earlier?.changed;
  let printed = 0;
  /** How many files have left their mark on the scopes. */
  let caughtUp = 0;

  function enter({ name, owner }: TemplateFile): GoMap {
    const scope = scopes.get(owner.chart) as GoMap;
    enterFile(scope, name, `${owner.folder}/templates`);
    return scope;
  }

  function runAnew(file: TemplateFile, before: FileRun | undefined): FileRun {
    for (const skipped of runs.slice(caughtUp)) {
      const scope = enter(skipped.file);
      if (skipped.effects.size) program.execute(skipped.file, scope, budget, seed);
    }
    caughtUp = runs.length + 1;
    const { mutations, ...result } = program.execute(file, enter(file), budget, seed);
    const effects = effectsOf(mutations);
    const differing = before && differingPaths(before.effects, effects);
    changed = changed && differing && [...changed, ...differing];
    return { ...result, file, effects };
  }

  for (const [index, file] of program.files.entries()) {
    const before = earlier?.runs[index];
    const run = before && changed?.every((path) => !before.reads.affectedBy(path)) ? before : runAnew(file, before);
    printed += run.output.text.length;
    budget.checkLength(printed);
    runs.push(run);
  }
  return runs;
}

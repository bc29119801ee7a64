import type { Finding } from '../../../data/finding.ts';
import type { Path } from '../../../data/path.ts';
import type { GoMap, Reads, RunOptions } from '../../../template/go/index.ts';
import type { TracedText } from '../../../template/trace.ts';
import { answersDiffer } from '../../asked-apis.ts';
import { differingPaths, type Effects, effectsOf } from './effects.ts';
import type { Program, TemplateFile } from './program.ts';
import { enterFile, type Scopes } from './scopes.ts';

export interface FileRun {
  file: TemplateFile;
  output: TracedText;
  reads: Reads;
  effects: Effects;
  notes: Finding[];
  usedSeed: boolean;
  usedVersion: boolean;
  askedApis: readonly string[];
}

/** An earlier pass over the same program and release, and what has changed since. */
export interface Earlier {
  runs: readonly FileRun[];
  changed: readonly Path[];
  versionChanged: boolean;
  /** The extra API versions of that pass. */
  apiVersions: readonly string[];
}

/**
 * Runs the program's files in order. An earlier run is returned again if nothing that it read has changed, whether
 * by the user's edit or by what an earlier file now writes into the values. Throws a `TemplateError`.
 */
export function runFiles(
  program: Program,
  scopes: Scopes,
  { budget, seed }: RunOptions,
  earlier: Earlier | undefined,
): FileRun[] {
  const runs: FileRun[] = [];
  let changed = earlier?.changed;
  let printed = 0;
  /** How many files have left their mark on the scopes. */
  let caughtUp = 0;

  function enter({ name, owner }: TemplateFile): GoMap {
    const scope = scopes.byChart.get(owner.chart) as GoMap;
    enterFile(scope, name, `${owner.folder}/templates`);
    return scope;
  }

  function runAnew(file: TemplateFile, before: FileRun | undefined): FileRun {
    for (const skipped of runs.slice(caughtUp)) {
      const scope = enter(skipped.file);
      if (skipped.effects.size) program.execute(skipped.file, scope, budget, seed, scopes.release);
    }
    caughtUp = runs.length + 1;
    const { versionReads } = scopes;
    scopes.askedApis.clear();
    const { mutations, ...result } = program.execute(file, enter(file), budget, seed, scopes.release);
    const effects = effectsOf(mutations, budget);
    const differing = before && differingPaths(before.effects, effects);
    changed = changed && differing && [...changed, ...differing];
    return {
      ...result,
      file,
      effects,
      usedVersion: scopes.versionReads > versionReads,
      askedApis: [...scopes.askedApis],
    };
  }

  function isCurrent({ reads, usedVersion, askedApis }: FileRun): boolean {
    if (!changed || (usedVersion && earlier?.versionChanged)) return false;
    if (answersDiffer(askedApis, earlier?.apiVersions ?? [], scopes.release.apiVersions)) return false;
    return !changed.some((path) => reads.affectedBy(path));
  }

  for (const [index, file] of program.files.entries()) {
    const before = earlier?.runs[index];
    const run = before && isCurrent(before) ? before : runAnew(file, before);
    printed += run.output.text.length;
    budget.checkLength(printed);
    runs.push(run);
  }
  return runs;
}

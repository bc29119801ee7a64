import { diffArrays } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Project } from '../project/project.ts';
import { resolve } from '../project/resolve.ts';
import { BUILTINS } from '../sources/builtins.ts';
import {
  type AddonChange,
  applyEdit,
  EMPTY,
  edits,
  newEngine,
  resultOf,
  valuesTexts,
  withAddon,
} from './test-support.ts';

const IDS = [...BUILTINS.keys()];
const RUNS = Number(process.env.ADDONSMITH_FUZZ_RUNS ?? 40);
const settings = { seed: 20_240_607, numRuns: RUNS };

describe.each(IDS)('%s', (id) => {
  const source = { kind: 'builtin', id } as const;
  const describer = newEngine();
  const { dialect } = describer.describe(source);
  const alone = (change: AddonChange, kubeVersion = '1.34'): Project =>
    withAddon(describer, { ...EMPTY, spec: { ...EMPTY.spec, kubeVersion } }, source, change);

  test('evaluating after edits gives what a fresh engine gives', () => {
    const engine = newEngine();
    const steps = fc.array(fc.tuple(edits(engine, source), fc.constantFrom('1.20', '1.34'), fc.boolean()), {
      maxLength: 4,
    });
    fc.assert(
      fc.property(valuesTexts(engine, id, 0), steps, (first, changes) => {
        let values = first;
        let environment = resolve(alone({ values }));
        for (const [edit, kubeVersion, upgrade] of changes) {
          engine.evaluate(environment);
          values = applyEdit(values, edit, dialect);
          environment = resolve(alone({ values, upgrade }, kubeVersion));
        }
        const results = engine.evaluate(environment);
        expect(results).toEqual(newEngine().evaluate(environment));
        expect(results[0]?.findings.filter(({ rule }) => rule === 'internal-error')).toEqual([]);
      }),
      { ...settings, numRuns: RUNS / 2 },
    );
  });

  test('a line that an edit changes names the field, before or after', () => {
    const engine = newEngine();
    let compared = 0;
    fc.assert(
      fc.property(valuesTexts(engine, id, 1), edits(engine, source), (first, edit) => {
        const [before, after] = [first, applyEdit(first, edit, dialect)].map((values) => {
          const { printed, decided } = engine.linesOf(resolve(alone({ values })), id, edit.path);
          return {
            lines: resultOf(engine, alone({ values })).output?.text.split('\n'),
            named: new Set([...printed, ...decided]),
          };
        });
        if (!before?.lines || !after?.lines) return;
        const changes = changedLines(before.lines, after.lines);
        compared += changes.length;
        for (const { removed, added } of changes) {
          const unnamed = (lines: Line[], named: Set<number>): Line[] => lines.filter(({ line }) => !named.has(line));
          const [lost, gained] = [unnamed(removed, before.named), unnamed(added, after.named)];
          // A line that takes the place of a named one is accounted for.
          if (gained.length === added.length) expect(lost).toEqual([]);
          if (lost.length === removed.length) expect(gained).toEqual([]);
        }
      }),
      { ...settings, numRuns: RUNS * 2 },
    );
    expect(compared).toBeGreaterThan(0);
  });

  test('the line that gives an object its kind prints no field', () => {
    const engine = newEngine();
    const project = alone({});
    const lines = resultOf(engine, project).output?.text.split('\n') ?? [];
    const kinds = lines.flatMap((text, index) =>
      text.startsWith('kind: ') ? [engine.traceLine(resolve(project), id, index + 1)] : [],
    );
    expect(kinds.length).toBeGreaterThan(1);
    expect(kinds.flatMap((origin) => origin?.printed)).toEqual([]);
  });
});

interface Line {
  line: number;
  text: string;
}

/** Runs of changed lines, without those whose text the other side has too: a diff may pick either of equal lines. */
function changedLines(before: string[], after: string[]): { removed: Line[]; added: Line[] }[] {
  const runs = [{ removed: [] as Line[], added: [] as Line[] }];
  const at = { before: 1, after: 1 };
  const novel = (texts: string[], first: number, other: string[]): Line[] =>
    texts
      .map((text, index) => ({ line: first + index, text }))
      .filter(({ text }) => !other.includes(text) && !/^(# Source:|\s*$)/.test(text));
  for (const { added, removed, value } of diffArrays(before, after)) {
    if (removed) runs.at(-1)?.removed.push(...novel(value, at.before, after));
    else if (added) runs.at(-1)?.added.push(...novel(value, at.after, before));
    else runs.push({ removed: [], added: [] });
    if (!added) at.before += value.length;
    if (!removed) at.after += value.length;
  }
  return runs.filter(({ removed, added }) => removed.length || added.length);
}

import { diffArrays } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../data/input-error.ts';
import { getAt } from '../data/path.ts';
import { eraseValues } from '../data/yaml/edit.ts';
import { readValues } from '../data/yaml/values.ts';
import type { AddonEntry, Workspace } from '../project/project.ts';
import { serializeWorkspace } from '../project/serialize.ts';
import { BUILTINS } from '../sources/builtins.ts';
import type { Omission } from './protocol.ts';
import { applyEdit, EMPTY, edits, entries, newEngine, resultOf } from './test-support.ts';

const IDS = [...BUILTINS.keys()];
const RUNS = Number(process.env.ADDONSMITH_FUZZ_RUNS ?? 40);
const settings = { seed: 20_240_607, numRuns: RUNS };
const alone = (entry: AddonEntry): Workspace => ({ ...EMPTY, addons: [entry] });

describe.each(IDS)('%s', (id) => {
  const source = { kind: 'builtin', id } as const;

  test('evaluating after edits gives what a fresh engine gives', () => {
    const engine = newEngine();
    const steps = fc.array(fc.tuple(edits(engine, source), fc.constantFrom('1.20', '1.34'), fc.boolean()), {
      maxLength: 4,
    });
    fc.assert(
      fc.property(entries(engine, id, 0), steps, (first, changes) => {
        let workspace = alone(first);
        for (const [edit, kubeVersion, upgrade] of changes) {
          engine.evaluate(workspace);
          const entry = applyEdit(engine, workspace.addons[0] as AddonEntry, edit);
          workspace = { kubeVersion, addons: [{ ...entry, settings: { upgrade } }] };
        }
        const results = engine.evaluate(workspace);
        expect(results).toEqual(newEngine().evaluate(workspace));
        expect(results[0]?.findings.filter(({ rule }) => rule === 'internal-error')).toEqual([]);
      }),
      { ...settings, numRuns: RUNS / 2 },
    );
  });

  test('a line that an edit changes names the field, before or after', () => {
    const engine = newEngine();
    let compared = 0;
    fc.assert(
      fc.property(entries(engine, id, 1), edits(engine, source), (entry, edit) => {
        const [before, after] = [entry, applyEdit(engine, entry, edit)].map((state) => {
          const { printed, decided } = engine.linesOf(alone(state), state.key, edit.path);
          return {
            lines: resultOf(engine, alone(state)).output?.text.split('\n'),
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
    const workspace = alone(engine.createEntry(EMPTY, source));
    const lines = resultOf(engine, workspace).output?.text.split('\n') ?? [];
    const kinds = lines.flatMap((text, index) =>
      text.startsWith('kind: ') ? [engine.traceLine(workspace, id, index + 1)] : [],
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

describe('a workspace comes back', () => {
  const engine = newEngine();
  const receiver = newEngine(2);
  const choices = fc.record({ namespace: fc.constantFrom('tools', 'no'), upgrade: fc.boolean() }, { requiredKeys: [] });
  const workspaces: fc.Arbitrary<Workspace> = fc.record({
    kubeVersion: fc.constantFrom('1.20', '1.30.4', '1.36'),
    addons: fc
      .shuffledSubarray(IDS, { maxLength: 2 })
      .chain((ids) =>
        fc.tuple(
          ...ids.map((id) =>
            fc.tuple(entries(engine, id, 4), choices).map(([entry, chosen]) => ({ ...entry, settings: chosen })),
          ),
        ),
      ),
  });
  const asData = ({ kubeVersion, addons }: Workspace): unknown => ({
    kubeVersion,
    addons: addons.map((entry) => ({
      ...entry,
      values: readValues(entry.values, engine.describe(entry.source).dialect),
    })),
  });

  function expectEqualLessSecrets(restored: Workspace, workspace: Workspace, omitted: Omission[]): void {
    const addons = workspace.addons.map((entry, index) => {
      const secrets = omitted.flatMap((omission) =>
        omission.key === entry.key && omission.kind === 'secret' ? [omission.field] : [],
      );
      const { dialect } = engine.describe(entry.source);
      const values = restored.addons[index]?.values ?? '';
      if (!secrets.length) expect(values).toBe(entry.values);
      for (const path of secrets) expect(getAt(readValues(values, dialect), path)).toBeUndefined();
      return { ...entry, values: eraseValues(entry.values, secrets, dialect), missingSecrets: secrets };
    });
    expect(asData(restored)).toEqual(asData({ ...workspace, addons }));
  }

  test('through a link and through storage, less its secrets', () => {
    fc.assert(
      fc.property(workspaces, (workspace) => {
        const link = engine.link(workspace);
        expectEqualLessSecrets(
          receiver.restore({ kind: 'link', link: link.fragment }).workspace,
          workspace,
          link.omitted,
        );
        const stored = engine.store(workspace);
        expectEqualLessSecrets(
          receiver.restore({ kind: 'document', text: stored.text }).workspace,
          workspace,
          stored.omitted,
        );
      }),
      settings,
    );
  });

  test("whole through the tab's copy and through a bundle", () => {
    fc.assert(
      fc.property(workspaces, (workspace) => {
        expect(receiver.restore({ kind: 'document', text: serializeWorkspace(workspace) }).workspace).toEqual(
          workspace,
        );
        fc.pre(
          engine.evaluate(workspace).every(({ findings }) => findings.every(({ severity }) => severity !== 'error')),
        );
        const { bytes } = engine.bundle(workspace);
        expect(asData(receiver.restore({ kind: 'bundle', bytes }).workspace)).toEqual(asData(workspace));
      }),
      { ...settings, numRuns: RUNS / 2 },
    );
  });

  test('or is refused, however its link was mangled', () => {
    const workspace = alone(engine.createEntry(EMPTY, { kind: 'builtin', id: IDS[1] as string }));
    const { fragment } = engine.link(workspace);
    const place = fc.nat(fragment.length);
    fc.assert(
      fc.property(place, fc.nat(5), fc.string({ maxLength: 3 }), fc.boolean(), (at, cut, inserted, truncated) => {
        const link = fragment.slice(0, at) + inserted + (truncated ? '' : fragment.slice(at + cut));
        try {
          expect(receiver.restore({ kind: 'link', link }).workspace).toEqual(workspace);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }),
      { ...settings, numRuns: RUNS * 25 },
    );
  });
});

import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import catalog from '../../../src/addons/catalog.json' with { type: 'json' };
import { readFiles } from '../../../src/cli/read-files.ts';
import { formatValues } from '../../../src/data/yaml/edit.ts';
import { createEngine } from '../../../src/engine/engine.ts';
import type { AddonEntry } from '../../../src/project/project.ts';

const ADDONS = join(import.meta.dirname, '../../../src/addons');

export const engine = createEngine({
  builtins: new Map(catalog.map((id) => [id, readFiles(join(ADDONS, id))])),
  seed: randomBytes(32),
});

/** For each built-in, an entry for each of its presets. */
export function presetEntries(kubeVersion: string): { name: string; entry: AddonEntry }[][] {
  return catalog.map((id) => {
    const entry = engine.createEntry({ kubeVersion, addons: [] }, { kind: 'builtin', id });
    const { form, dialect } = engine.describe(entry.source);
    return form.presets.map((preset) => ({
      name: `${id}, ${preset.id}`,
      entry: { ...entry, values: formatValues(preset.values, dialect) },
    }));
  });
}

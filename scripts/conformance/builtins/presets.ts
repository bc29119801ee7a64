import { join } from 'node:path';
import catalog from '../../../src/addons/catalog.json' with { type: 'json' };
import { readFiles } from '../../../src/cli/read-files.ts';
import { formatValues } from '../../../src/data/yaml/edit.ts';
import { createEngine } from '../../../src/engine/engine.ts';
import type { NewAddon } from '../../../src/project/add-addon.ts';

const ADDONS = join(import.meta.dirname, '../../../src/addons');

export const engine = createEngine(new Map(catalog.map((id) => [id, readFiles(join(ADDONS, id))])));

/** For each built-in, an addon for each of its presets. */
export function presetAddons(): { title: string; addon: NewAddon }[][] {
  return catalog.map((id) => {
    const source = { kind: 'builtin', id } as const;
    const { form, dialect, name, version } = engine.describe(source);
    return form.presets.map((preset) => ({
      title: `${id}, ${preset.id}`,
      addon: { source, name, version, values: formatValues(preset.values, dialect) },
    }));
  });
}

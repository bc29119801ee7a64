import { unlessBadInput } from '../data/input-error.ts';
import { isTextLayer } from '../data/layer.ts';
import { getAt } from '../data/path.ts';
import { setValue, unsetValue } from '../data/yaml/edit.ts';
import { readValues, type YamlDialect } from '../data/yaml/values.ts';
import type { Rename } from '../sources/renamed.ts';
import { type Source, sourceId } from '../sources/source.ts';
import type { Project } from './project.ts';
import { environmentNames, resolveAddon } from './resolve.ts';

/**
 * Gives values their new keys in the files of an addon, wherever it has `source`. A file that an environment with
 * another source also reads keeps the old keys too.
 */
export function withMovedValues(
  project: Project,
  key: string,
  source: Source,
  renames: readonly Rename[],
  dialect: YamlDialect,
): Project {
  const names = environmentNames(project);
  const installations = (names.length ? names : [undefined]).map((name) => resolveAddon(project, key, name));
  const filesOf = (isMoved: boolean): Set<string> =>
    new Set(
      installations
        .filter((installation) => (sourceId(installation.source) === sourceId(source)) === isMoved)
        .flatMap(({ layers }) => layers.filter(isTextLayer).map(({ name }) => name)),
    );
  const [files, shared] = [new Map(project.files), filesOf(false)];
  for (const file of filesOf(true)) {
    const values = unlessBadInput(() => readValues(files.get(file) ?? '', dialect));
    for (const { from, to } of renames) {
      const value = getAt(values, from);
      if (value === undefined) continue;
      const text = files.get(file) ?? '';
      files.set(file, setValue(shared.has(file) ? text : unsetValue(text, from, dialect), to, value, dialect));
    }
  }
  return { ...project, files };
}

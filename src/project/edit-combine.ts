import { freePath } from './add-addon.ts';
import { freeKey } from './names.ts';
import type { AddonSpec, Project } from './project.ts';

/** Adds the addons of another project under free keys, which it returns. */
export function withAddonsOf(own: Project, other: Project): { project: Project; keys: string[] } {
  const [files, sources, addons] = [new Map(own.files), new Map(own.sources), { ...own.spec.addons }];
  const keys = Object.entries(other.spec.addons).map(([name, spec]) => {
    const key = freeKey(name, Object.keys(addons));
    const values = spec.values?.map((layer) => {
      if (typeof layer !== 'string') return layer;
      const file = freePath({ ...own, files }, `values/${key}/values`, '.yaml');
      files.set(file, other.files.get(layer) ?? '');
      return file;
    });
    const opened = other.sources.get(spec.source);
    const source = opened ? freePath({ ...own, sources }, `./sources/${key}`, '') : spec.source;
    if (opened) sources.set(source, opened);
    addons[key] = { ...spec, source, ...(values && { values }) } satisfies AddonSpec;
    return key;
  });
  return { project: { ...own, files, sources, spec: { ...own.spec, addons } }, keys };
}

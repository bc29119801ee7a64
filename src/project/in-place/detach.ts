import type { Json } from '../../data/json.ts';
import { withValue } from '../../data/update.ts';
import { freePath } from '../add-addon.ts';
import { namedFiles } from '../file/paths.ts';
import type { Project, ProjectSpec } from '../project.ts';
import { isPointer } from './pointer.ts';

/**
 * The project with a file of its own for each pointed text, and with its versions in the project file. It is for a
 * place that lacks the files which the pointers lead into. Pointers for which `stays` is true are kept.
 */
export function withoutPointers(project: Project, stays: (pointer: string) => boolean = () => false): Project {
  const pointers = namedFiles(project.spec).filter(({ path }) => isPointer(path) && !stays(path));
  if (!pointers.length) return project;
  const files = new Map(project.files);
  const copies = new Map<string, string>();
  let spec = project.spec as unknown as Json;
  for (const { path, at } of pointers) {
    const text = project.files.get(path) ?? '';
    files.delete(path);
    if (at.at(-1) === 'version') {
      spec = withValue(spec, at, text);
      continue;
    }
    const [environment, [, key, list]] = at[0] === 'environments' ? [at[1], at.slice(2)] : [undefined, at];
    const copy = copies.get(path) ?? freePath({ ...project, files }, `${list}/${key}/${environment ?? list}`, '.yaml');
    copies.set(path, copy);
    files.set(copy, text);
    spec = withValue(spec, at, copy);
  }
  return { ...project, spec: spec as unknown as ProjectSpec, files };
}

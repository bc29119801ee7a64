import type { Files } from '../../data/files.ts';
import { inFile } from '../../data/input-error.ts';
import { checkValuesSize } from '../../data/limits.ts';
import { decodeText } from '../../data/text.ts';
import { namedFiles, plainPath } from '../file/paths.ts';
import type { ProjectSpec } from '../project.ts';
import { type PointedText, YamlFile } from './locate.ts';
import { isPointer, parsePointer } from './pointer.ts';
import type { Shape } from './write.ts';

/** The pointers of a spec, without `./` before them. */
export function pointersOf(spec: ProjectSpec): Map<string, Shape> {
  const pointers = namedFiles(spec).filter(({ path }) => isPointer(path));
  return new Map(pointers.map(({ path, at }) => [plainPath(path), at.at(-1) === 'version' ? 'text' : 'values']));
}

/**
 * Reads pointed texts from a folder, and parses each file once. The function gives undefined for a name that is no
 * pointer, or whose file the folder lacks. It throws an `InputError` that names the file.
 */
export function pointerReader(folder: Files): (name: string) => PointedText | undefined {
  const parsed = new Map<string, YamlFile>();
  return (name) => {
    const pointer = parsePointer(plainPath(name));
    const bytes = pointer && folder.get(pointer.file);
    if (!pointer || !bytes) return undefined;
    checkValuesSize(bytes, pointer.file);
    return inFile(pointer.file, () => {
      const file = parsed.get(pointer.file) ?? new YamlFile(decodeText(bytes, { strict: true }));
      parsed.set(pointer.file, file);
      return file.read(pointer);
    });
  };
}

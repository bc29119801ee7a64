/**
 * Names a text within one of the user's own YAML files, such as `apps/web.yaml#HelmRelease/web/spec/values`. The
 * project file may have one wherever it has the path of a file, and as a version. In memory, the project holds the text
 * under that name like any other file, so only reading and writing a folder know the difference.
 */
export interface Pointer {
  readonly file: string;
  /** The kind and the name of a document, or its number in the file, from 0. */
  readonly document: readonly [kind: string, name: string] | number;
  /** Keys, list indexes, and `name=NAME` for the item of that name. They may go on into YAML that a text holds. */
  readonly steps: readonly string[];
}

const POINTER = /^(.+?\.ya?ml)#(.*\/.+)$/i;

export function isPointer(name: string | undefined): name is string {
  return name !== undefined && POINTER.test(name);
}

/** Undefined for the path of a whole file. As in a JSON pointer, `~1` stands for a slash and `~0` for a tilde. */
export function parsePointer(name: string): Pointer | undefined {
  const [, file, fragment] = POINTER.exec(name) ?? [];
  if (file === undefined || fragment === undefined) return undefined;
  const [first = '', ...rest] = fragment.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  if (/^\d*$/.test(first)) return { file, document: Number(first), steps: rest };
  return { file, document: [first, rest[0] ?? ''], steps: rest.slice(1) };
}

export function formatPointer({ file, document, steps }: Pointer): string {
  const all = [...(typeof document === 'number' ? [String(document || '')] : document), ...steps];
  return `${file}#${all.map((step) => step.replaceAll('~', '~0').replaceAll('/', '~1')).join('/')}`;
}

/** The file that a path or a pointer leads to. */
export function fileOf(name: string): string {
  return parsePointer(name)?.file ?? name;
}

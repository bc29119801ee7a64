import type { Files, TextFile } from '../../data/files.ts';
import { InputError } from '../../data/input-error.ts';
import { decodeText } from '../../data/text.ts';
import { parseYaml } from '../../data/yaml/tree.ts';
import { type Dict, fromYaml, type Host, readVariables, type Value } from '../../template/jinja/index.ts';
import { folderOf, joinPaths } from './paths.ts';

export interface VariablesFile extends TextFile {
  variables: Dict;
}

/** Runs a reader, and names the file in its errors. */
export function reading<T>(file: TextFile, read: (text: string) => T): T {
  try {
    if (isVaulted(file)) {
      throw new InputError('the whole file is encrypted with Ansible Vault: open what "ansible-vault view" prints');
    }
    return read(file.text);
  } catch (error) {
    if (error instanceof InputError) error.place.file ??= file.name;
    throw error;
  }
}

export function isVaulted({ text }: TextFile): boolean {
  return text.startsWith('$ANSIBLE_VAULT;');
}

/** The opened files as text, and Ansible's search for a file that a role names. */
export class Source implements Host {
  readonly files: Files;
  private readonly root: string;
  private readonly texts = new Map<string, TextFile>();

  constructor(files: Files, root: string) {
    this.files = files;
    this.root = root;
  }

  /** The same object each time. The path must be one of the files'. */
  text(name: string): TextFile {
    const file = this.texts.get(name) ?? { name, text: decodeText(this.files.get(name) ?? new Uint8Array()) };
    this.texts.set(name, file);
    return file;
  }

  variables(name: string): VariablesFile {
    const file = this.text(name);
    return { ...file, variables: reading(file, readVariables) };
  }

  yaml(name: string): Value {
    return reading(this.text(name), (text) => {
      const [root] = parseYaml(text);
      return root ? fromYaml(root) : null;
    });
  }

  /** An absolute name counts from the root of the opened files, as `role_path` does. */
  find(folder: string, name: string, from = ''): TextFile | undefined {
    const bases = name.startsWith('/') ? [''] : [joinPaths(this.root, folder), this.root, folderOf(from)];
    const path = bases.map((base) => joinPaths(base, name)).find((candidate) => this.files.has(candidate));
    return path === undefined ? undefined : this.text(path);
  }

  findTemplate = (name: string, from: string): TextFile | undefined => this.find('templates', name, from);

  findFile = (name: string, from: string): TextFile | undefined => this.find('files', name, from);
}

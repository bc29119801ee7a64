import type { Files, TextFile } from '../../data/files.ts';
import { InputError } from '../../data/input-error.ts';
import { decodeText } from '../../data/text.ts';
import { parseYaml } from '../../data/yaml/tree.ts';
import { type Dict, fromYaml, readVariables, type Value } from '../../template/jinja/index.ts';
import { folderOf, joinPaths } from './paths.ts';

export const BYTE_ORDER_MARK = '\ufeff';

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
export class RoleFiles {
  readonly files: Files;
  readonly root: string;
  /** The source of the role that includes this one, whose files are found too. */
  private readonly outer: RoleFiles | undefined;
  private readonly texts: Map<string, TextFile>;

  constructor(files: Files, root: string, outer?: RoleFiles) {
    this.files = files;
    this.root = root;
    this.outer = outer;
    this.texts = outer?.texts ?? new Map();
  }

  within(root: string): RoleFiles {
    return root === this.root ? this : new RoleFiles(this.files, root, this);
  }

  /**
   * A file as text, with any byte order mark, since Ansible prints that. The same object is returned each time. The
   * file must exist.
   */
  text(name: string): TextFile {
    const bytes = this.files.get(name) ?? new Uint8Array();
    const mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? BYTE_ORDER_MARK : '';
    const file = this.texts.get(name) ?? { name, text: mark + decodeText(bytes) };
    this.texts.set(name, file);
    return file;
  }

  /** A file as text for parsing, and so without a byte order mark. */
  data(name: string): TextFile {
    const { text } = this.text(name);
    return { name, text: text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text };
  }

  variables(name: string): VariablesFile {
    const file = this.data(name);
    return { ...file, variables: reading(file, readVariables) };
  }

  yaml(name: string): Value {
    return reading(this.data(name), (text) => {
      const [root] = parseYaml(text);
      return root ? fromYaml(root) : null;
    });
  }

  /** An absolute name counts from the root of the opened files, as `role_path` does. */
  find(folder: string, name: string, from = ''): TextFile | undefined {
    const bases = name.startsWith('/') ? [''] : [joinPaths(this.root, folder), this.root, folderOf(from)];
    const path = bases.map((base) => joinPaths(base, name)).find((candidate) => this.files.has(candidate));
    return path === undefined ? this.outer?.find(folder, name) : this.text(path);
  }
}

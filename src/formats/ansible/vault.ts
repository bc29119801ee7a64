/** What is encrypted with Ansible Vault is never read, only named. */
import type { TextFile } from '../../data/files.ts';
import type { Finding } from '../../data/finding.ts';
import type { Path } from '../../data/path.ts';
import { TemplateError } from '../../template/errors.ts';
import { Dict, List, type Value, Vaulted } from '../../template/jinja/index.ts';
import { isVaulted } from './source.ts';

const REMARK = ' is encrypted with Ansible Vault, so its variables are not here.';

/**
 * The comment that marks an encrypted file in values that were imported from an inventory. The warning about that file
 * shows for as long as the comment stays.
 */
export function sealedRemark(file: string): string {
  return file + REMARK;
}

export function remarkedFiles(values: string): string[] {
  const lines = values.includes(REMARK) ? values.split('\n') : [];
  return lines
    .filter((line) => line.startsWith('# ') && line.endsWith(REMARK))
    .map((line) => line.slice(2, -REMARK.length));
}

export function sealedNote(file: string): Finding {
  return {
    severity: 'warning',
    rule: 'vault-not-read',
    message: `${file} is encrypted with Ansible Vault, so the output lacks what it sets.`,
    fix: 'Open what "ansible-vault view" prints as values, or enter the values that matter.',
  };
}

/** If a variable is undefined, adds to the error that it may be in an encrypted file that we could not read. */
export function blameVault(error: TemplateError, sealed: readonly string[]): TemplateError {
  if (error.kind === 'undefined' && sealed.length) {
    error.message += `; if it is encrypted in ${sealed.join(' or ')}, enter its plain value`;
  }
  return error;
}

/**
 * Throws for an encrypted file. Ansible would decrypt it, and printing the cipher text instead would look like a valid
 * result.
 */
export function refuseSealed<T extends TextFile | undefined>(file: T): T {
  if (!file || !isVaulted(file)) return file;
  throw new TemplateError(
    'failed',
    `${file.name} is encrypted with Ansible Vault: open the role with its plain text`,
  ).advise('Decrypt a copy with ansible-vault, and open that.');
}

/** Where a value holds vaulted ones. A list counts as one value. */
export function vaultedPaths(value: Value): { path: Path; sealed: Value }[] {
  if (value instanceof Dict) {
    return value
      .entries()
      .flatMap(([key, item]) =>
        vaultedPaths(item.value).map(({ path, sealed }) => ({ path: [String(key), ...path], sealed })),
      );
  }
  const isSealed =
    value instanceof List ? value.values().some((item) => vaultedPaths(item).length) : value instanceof Vaulted;
  return isSealed ? [{ path: [], sealed: value }] : [];
}

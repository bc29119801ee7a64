/** Joins paths within the opened files. A `..` that leaves them stays, and so matches no file. */
export function joinPaths(...paths: string[]): string {
  const steps: string[] = [];
  for (const step of paths.join('/').split('/')) {
    if (step === '..' && steps.length && steps.at(-1) !== '..') steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return steps.join('/');
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** From the nearest to the root, which is the empty path. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let folder = path; folder !== ''; folder = folderOf(folder)) folders.push(folderOf(folder));
  return folders;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path.startsWith(`${folder}/`);
}

/** Ansible reads variables from YAML and JSON files and from those without an extension, but not from hidden ones. */
export function isVariablesName(path: string): boolean {
  return /^[^.]+$|^[^.].*\.(ya?ml|json)$/.test(baseName(path)) && !path.endsWith('~');
}

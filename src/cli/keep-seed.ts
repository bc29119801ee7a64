import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../data/input-error.ts';
import { decodeText, encodeText } from '../data/text.ts';
import { IGNORE_FILE } from '../project/file/paths.ts';
import { PROJECT_FILE, SECRETS_FILE } from '../project/project.ts';
import { readSecrets, writeSecrets } from '../project/saved/secrets-file.ts';
import { ignoreText } from '../project/saved/write-folder.ts';
import type { Context } from './context.ts';
import type { OpenedProject } from './open-project.ts';
import { holdsFormat1, pathInProject } from './project-folder.ts';
import { readFiles } from './read-files.ts';
import { writeAtomically } from './write-file.ts';

/**
 * For a command whose output holds generated keys. Where SOURCE is a project's folder without a seed, this stores the
 * one that was used, so that the next run does not replace the passwords in the cluster.
 */
export function keepSeed({ project, userPaths }: OpenedProject, { tell }: Context): void {
  const projectFile = userPaths.ofFile(PROJECT_FILE);
  if (projectFile === undefined || holdsFormat1(dirname(projectFile))) return;
  const [ignoreFile = '', secretsFile = ''] = [IGNORE_FILE, SECRETS_FILE].map((name) =>
    pathInProject(dirname(projectFile), name),
  );
  const text = textAt(secretsFile);
  const secrets = readSecrets(text ?? '');
  if (secrets.seed) return;
  try {
    writeAtomically(ignoreFile, encodeText(ignoreText([SECRETS_FILE], textAt(ignoreFile))));
    writeAtomically(secretsFile, encodeText(writeSecrets({ ...secrets, seed: project.seed }, text)), { secret: true });
    tell(`the seed of the generated keys is now in ${secretsFile}, which git ignores. Later runs give the same keys`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    tell(`the next run will generate other keys, since ${secretsFile} cannot be written: ${error.message}`);
  }
}

function textAt(path: string): string | undefined {
  const [bytes] = existsSync(path) ? readFiles(path).values() : [];
  return bytes && decodeText(bytes);
}

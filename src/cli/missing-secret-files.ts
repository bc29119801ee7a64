import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { decodeText } from '../data/text.ts';
import { PROJECT_FILE } from '../project/project.ts';
import type { Reported } from './report.ts';

/** A line of a bundle's `.gitignore` that names the file of an object. Such names need no escapes. */
const OBJECT_FILE = /^\/((?:manifests|hooks)\/([^/\s]+)\/[\w.-]+\.yaml)\r?$/gm;

/** For a SOURCE that is a clone of a bundle: the objects that it lacks, because git ignores their files. */
export function missingSecretFiles(source: string, addon: string | undefined): Reported[] {
  const folder = basename(source) === PROJECT_FILE ? dirname(source) : source;
  const textOf = (name: string): string =>
    existsSync(join(folder, name)) ? decodeText(readFileSync(join(folder, name))) : '';
  const needed = textOf('kustomization.yaml') + textOf('apply.sh');
  return [...textOf('.gitignore').matchAll(OBJECT_FILE)].flatMap(([, path = '', key = '']) => {
    if (!needed.includes(path) || existsSync(join(folder, path)) || key !== (addon ?? key)) return [];
    return {
      severity: 'warning',
      rule: 'missing-secret-file',
      message: `${path} is missing, so this bundle cannot be applied. It holds a secret, and .gitignore keeps it out of git.`,
      fix: 'Copy it from the bundle that was downloaded, or make the bundle again with its secrets.',
      file: join(folder, path),
      line: null,
      field: null,
      addon: key,
      environment: null,
    };
  });
}

import { existsSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Files } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import type { Restored } from '../engine/protocol.ts';
import { ansibleFormat } from '../formats/ansible/format.ts';
import { findCheckout } from '../formats/ansible/layout.ts';
import { intoFolder } from '../interop/bundle/layout.ts';
import type { AddonSource } from '../project/project.ts';
import type { Context } from './context.ts';
import { readFiles, readInput } from './read-files.ts';

const MAX_LISTED = 10;

/** What the SOURCE argument names: one addon, or a saved workspace. */
export async function resolveSource(argument: string, context: Context): Promise<AddonSource | Restored> {
  const { builtins, engine } = context;
  if (argument === '-') return openFiles(new Map([['stdin', await readInput(context.stdin())]]), 'stdin', context);
  if (builtins.has(argument)) {
    if (existsSync(argument))
      context.tell(`using the built-in ${argument}; write ./${argument} for the one in this folder`);
    return { kind: 'builtin', id: argument };
  }
  if (existsSync(argument)) return openPath(argument, context);
  if (/#|^v\d+\.[\w-]{20}/.test(argument)) return engine.restore({ kind: 'link', link: argument });
  if (/^(https?|oci):\/\//.test(argument)) {
    throw new InputError(
      'this address holds no workspace. If it is a chart, fetch it with "helm pull" and give the file',
    );
  }
  throw new InputError(
    `there is no file, folder or built-in named ${argument}. The built-ins are ${[...builtins.keys()].join(', ')}`,
  );
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

async function openPath(path: string, context: Context): Promise<AddonSource | Restored> {
  const name = basename(resolve(path));
  if (name === 'Chart.yaml' && !isFolder(path)) return openPath(dirname(path), context);
  const checkout = findCheckout(resolve(path), isFolder);
  if (checkout && (isFolder(path) || path.endsWith('.j2'))) {
    const files = ansibleFormat.select(new Map(intoFolder(readFiles(checkout.roles), 'roles/')), checkout.entry);
    if (ansibleFormat.entries(files).some((entry) => entry.path === checkout.entry)) {
      return context.engine.openSource(files, checkout.entry, name);
    }
  }
  try {
    // kOps names an addon after the folder of its template.
    const parent = name.endsWith('.template') && !isFolder(path) ? basename(dirname(resolve(path))) : '';
    return await openFiles(new Map(intoFolder(readFiles(path), parent && `${parent}/`)), name, context);
  } catch (error) {
    if (error instanceof InputError && !error.message.startsWith(name)) error.place.file ??= path;
    throw error;
  }
}

async function openFiles(given: Files, name: string, { engine }: Context): Promise<AddonSource | Restored> {
  const found = engine.inspect(given, name);
  if (found.kind === 'workspace') return found.restored;
  if (found.kind === 'values') {
    // One file that is no template is read as manifests, so that a check can say what they lack.
    if (found.files.has(name) && found.files.size === 1) return engine.openSource(found.files, '', name);
    throw new InputError(`${name} holds no chart, role, template or manifests`);
  }
  const [only, ...others] = found.entries;
  if (only && !others.length) return engine.openSource(found.files, only.path, name);
  const paths = found.entries.map(({ path }) => `\n  ${path || '.'}`);
  const more = paths.length > MAX_LISTED ? `\n  and ${paths.length - MAX_LISTED} more` : '';
  throw new InputError(
    `${name} holds ${paths.length} addons. Give the path of one:${paths.slice(0, MAX_LISTED).join('')}${more}`,
  );
}

/** Sentences that more than one tool's export needs. */
import { listSome } from '../../data/list-some.ts';
import { formatPath } from '../../data/path.ts';
import { shellQuote } from '../../data/shell.ts';
import { nameOf } from '../bundle/install/notes.ts';
import type { PlannedAddon, PlannedEnvironment, RenderedAddon } from './plan.ts';
import type { RenderedObject } from './rendered.ts';
import type { ExportFile } from './request.ts';

/** A user's text as inline code, which it cannot break out of. */
export function code(text: string): string {
  return `\`${text.replace(/[`\p{Cc}]/gu, ' ')}\``;
}

export function listCode(items: readonly string[]): string {
  return listSome(items.map(code));
}

export function renderedNote({ key, reason }: RenderedAddon, folder: string): string {
  return `${key} is written as rendered manifests in ${code(folder)}, because ${reason}. Export again to change them.`;
}

export function credentialNames({ credentials }: PlannedAddon): string {
  return listCode(credentials.paths.map(formatPath));
}

/** The note for a file of credentials that could not be written. */
export function lackingNote({ key, credentials }: PlannedAddon, { path }: ExportFile): string {
  const names = listCode(credentials.missing.map(formatPath)) || 'a credential';
  return `${code(path)} was not written, because the project has no value for ${names} of ${key}. Enter what is missing, and export again.`;
}

export function applyCommand({ path }: ExportFile): string {
  return code(`kubectl apply --server-side -f ${shellQuote(path)}`);
}

export function secretObjectsNote(
  { key }: RenderedAddon,
  objects: readonly RenderedObject[],
  file: ExportFile,
): string {
  const names = listCode(objects.filter(({ isSecret }) => isSecret).map(nameOf)) || 'its objects with credentials';
  return `Create ${names} for ${key}: ${applyCommand(file)}. Git ignores that file, because it holds credentials.`;
}

/** The namespaces that the user must create, for a tool that creates only the namespace of each release. */
export function namespaceNotes({ addons, install }: PlannedEnvironment): string[] {
  const homes = new Set(addons.map(({ namespace }) => namespace));
  const others = install.missingNamespaces.filter((name) => !homes.has(name));
  return others.length ? [`Create these namespaces first, since no addon does: ${listCode(others)}.`] : [];
}

/** Objects that two addons print. Of rendered manifests only the later is written, but two releases would both have it. */
export function clashNotes({ install }: PlannedEnvironment): string[] {
  const clashes = install.replaced
    .filter(({ object, by }) => object.key !== by.key)
    .map(({ object, by }) => `${code(nameOf(object))} (${object.key} and ${by.key})`);
  return clashes.length ? [`Two addons define the same object, and only one can own it: ${listSome(clashes)}.`] : [];
}

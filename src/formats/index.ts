import type { Files } from '../data/files.ts';
import type { Addon, Entry, Format, FormatId } from './addon.ts';
import { ansibleFormat } from './ansible/format.ts';
import { helmFormat } from './helm/format.ts';
import { kopsFormat } from './kops/format.ts';
import { manifestsFormat } from './manifests/format.ts';

const TEMPLATE_FORMATS: [FormatId, Format][] = [
  ['helm', helmFormat],
  ['ansible', ansibleFormat],
  ['kops', kopsFormat],
];

/** What the files offer. They count as plain manifests only when no tool has a template among them. */
export function findEntries(files: Files): (Entry & { format: FormatId })[] {
  const found = findTemplateEntries(files);
  return found.length ? found : manifestsFormat.entries(files).map((entry) => ({ ...entry, format: 'manifests' }));
}

/** The charts, roles and templates among the files. */
export function findTemplateEntries(files: Files): (Entry & { format: FormatId })[] {
  return TEMPLATE_FORMATS.flatMap(([format, { entries }]) => entries(files).map((entry) => ({ ...entry, format })));
}

export function selectFiles(files: Files, entry: string): Files {
  return formatOf(files, entry).select(files, entry);
}

/** Throws an `InputError`. */
export function loadAddon(files: Files, entry: string, name: string): Addon {
  return formatOf(files, entry).load(files, entry, name);
}

function formatOf(files: Files, entry: string): Format {
  const offering = TEMPLATE_FORMATS.find(([, format]) => format.entries(files).some(({ path }) => path === entry));
  return offering?.[1] ?? manifestsFormat;
}

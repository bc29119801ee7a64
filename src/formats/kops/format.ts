import type { Files } from '../../data/files.ts';
import { InputError } from '../../data/input-error.ts';
import type { JsonObject } from '../../data/json.ts';
import { decodeText } from '../../data/text.ts';
import { readValues } from '../../data/yaml/values.ts';
import type { Format } from '../addon.ts';
import { createKopsAddon } from './addon.ts';

const SCHEMA = 'values.schema.json';
const DEFAULTS = 'values.yaml';

/** kOps names an addon like a domain, or `networking.PROVIDER`. Any other folder is just where a file was put. */
const ADDON_FOLDER = /^networking\.|\.(io|sh|aws|org)$/;
const ADDON_LABEL = /^[ \t]+(?:k8s-addon|addon\.kops\.k8s\.io\/name): "?([\w.-]+)"?\s*$/m;

/** An entry is one template. A schema beside it brings its own form, and the defaults in `values.yaml`. */
export const kopsFormat: Format = {
  entries(files) {
    const templates = [...files.keys()].filter((path) => path.endsWith('.template'));
    const manifests = templates.length > 1 ? templates.filter((path) => /\.ya?ml\.template$/.test(path)) : templates;
    const inAddonFolders = manifests.filter((path) => /(^|\/)addons\//.test(path) && addonFolderOf(path));
    return (inAddonFolders.length ? inAddonFolders : manifests).sort().map((path) => ({
      path,
      title: path
        .split('/')
        .slice(-2)
        .join('/')
        .replace(/(\.ya?ml)?\.template$/, ''),
    }));
  },

  select(files, entry) {
    const wanted = files.has(beside(entry, SCHEMA)) ? [entry, beside(entry, SCHEMA), beside(entry, DEFAULTS)] : [entry];
    return new Map([...files].filter(([path]) => wanted.includes(path)));
  },

  load(files, entry, opened) {
    const bytes = files.get(entry);
    if (!bytes) throw new InputError('there is no such template', { file: entry });
    const text = decodeText(bytes);
    const folder = addonFolderOf(entry) ?? (ADDON_FOLDER.test(opened) ? opened : undefined);
    const addonName = folder ?? ADDON_LABEL.exec(text)?.[1] ?? '';
    const name = addonName.replace(/\.addons\.k8s\.io$/, '') || entry.replace(/^.*\/|(\.ya?ml)?\.template$/g, '');
    const schema = readMap(files, beside(entry, SCHEMA));
    const defaults = (schema && readMap(files, beside(entry, DEFAULTS))) ?? {};
    return createKopsAddon({ template: { name: entry, text }, addonName, name, schema, defaults });
  },
};

function beside(entry: string, file: string): string {
  return entry.slice(0, entry.lastIndexOf('/') + 1) + file;
}

function addonFolderOf(path: string): string | undefined {
  const folder = path.split('/').at(-2) ?? '';
  return ADDON_FOLDER.test(folder) ? folder : undefined;
}

function readMap(files: Files, file: string): JsonObject | undefined {
  const bytes = files.get(file);
  try {
    return bytes && readValues(decodeText(bytes), 'go');
  } catch (error) {
    if (error instanceof InputError) error.place.file = file;
    throw error;
  }
}

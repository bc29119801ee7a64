/** A quick look for releases, so that the importer is loaded only where it has work. */
import type { Files } from '../../data/files.ts';
import { decodeText } from '../../data/text.ts';

const RELEASE_KIND = /^(?: {0,4}|- )"?kind"?: *["']?(HelmRelease|Application|ApplicationSet)\b/m;
const RELEASE_GROUP = /helm\.toolkit\.fluxcd\.io\/v|argoproj\.io\/v/;
/** A chart or a project, perhaps packed within a folder, is opened as such. */
const OPENS_ITSELF = /^(Chart\.yaml|([^/]+\/)?addonsmith\.yaml)$/;

export function isHelmfile(path: string, text: string): boolean {
  if (/^apiVersion:/m.test(text) && /^kind:/m.test(text)) return false;
  if (/(^|\/)helmfile([^/]*|\.d\/[^/]+)\.ya?ml(\.gotmpl)?$/.test(path)) return true;
  return /^helmfiles:/m.test(text) || (/^releases:/m.test(text) && /\bchart:/.test(text));
}

export function isImportableText(text: string, path = ''): boolean {
  return (RELEASE_GROUP.test(text) && RELEASE_KIND.test(text)) || isHelmfile(path, text);
}

export function isImportable(files: Files): boolean {
  if ([...files.keys()].some((path) => OPENS_ITSELF.test(path))) return false;
  const isManifest = (path: string): boolean =>
    files.size === 1 || (/\.ya?ml(\.gotmpl)?$/.test(path) && !/(^|\/)templates\//.test(path));
  return [...files].some(([path, bytes]) => isManifest(path) && isImportableText(decodeText(bytes), path));
}

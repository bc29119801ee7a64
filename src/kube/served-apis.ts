import { Cursor } from './cursor.ts';
import { hookOf, isCreatedBy } from './hooks.ts';
import type { Manifest } from './manifest.ts';

/**
 * What a cluster's discovery lists once a CustomResourceDefinition or an APIService is installed, as Helm names it:
 * `group/version` and, where the kind is known, `group/version/Kind`. Any other object adds nothing.
 */
export function apisServedBy(manifest: Manifest): string[] {
  const { kind, object } = manifest;
  if (kind !== 'CustomResourceDefinition' && kind !== 'APIService') return [];
  if (!isCreatedBy('install', hookOf(manifest))) return [];
  const spec = new Cursor(object).at('spec');
  const group = spec.at('group').text;
  const listed = spec.all('versions.*');
  const versions = listed.length
    ? listed.filter((version) => version.at('served').filled).map((version) => version.at('name').text)
    : [spec.at('version').text];
  const custom = spec.at('names.kind').text;
  return versions
    .filter((version) => group && version)
    .flatMap((version) => [`${group}/${version}`, ...(custom ? [`${group}/${version}/${custom}`] : [])]);
}

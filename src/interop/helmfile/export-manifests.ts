import { Cursor } from '../../kube/cursor.ts';
import { writeDocuments } from '../export/document.ts';
import type { RenderedAddon } from '../export/plan.ts';
import { hasSecrets, type RenderedObject, secretObjectsFile } from '../export/rendered.ts';
import type { ExportFile } from '../export/request.ts';

const SECRETS_FILE = 'secrets/objects.yaml';
const PRINT_OBJECTS = `{{- /* The objects are files and not templates, so that braces in them stay text. */}}
{{- range $path, $_ := .Files.Glob "objects/*" }}
---
{{ $.Files.Get $path }}
{{- end }}
`;
/** Without `required`, an upgrade from a fresh clone would delete the Secrets from the cluster. */
const PRINT_SECRETS = `---
{{ .Files.Get "${SECRETS_FILE}" | required "${SECRETS_FILE} is missing, since git ignores it. Export the project again." }}
`;

/** Rendered manifests as a chart that prints them as they are. Its hooks still run, since Helm installs it. */
export function manifestsChart(addon: RenderedAddon): ExportFile[] {
  const early = new Set(crdsToInstallFirst(addon));
  const secrets = addon.objects.filter(({ isSecret }) => isSecret).map(({ text }) => text);
  return [
    { path: 'Chart.yaml', text: writeDocuments({ apiVersion: 'v2', name: addon.name, version: '1.0.0' }) },
    { path: 'templates/objects.yaml', text: PRINT_OBJECTS + (hasSecrets(addon) ? PRINT_SECRETS : '') },
    ...addon.objects
      .filter(({ isSecret }) => !isSecret)
      .map((object) => ({ path: `${early.has(object) ? 'crds' : 'objects'}/${object.file}`, text: object.text })),
    ...(hasSecrets(addon) ? [secretObjectsFile(SECRETS_FILE, addon, secrets)] : []),
  ];
}

/** The CRDs that the addon's own chart keeps in `crds/`, and those whose kinds its other objects have. */
function crdsToInstallFirst({ objects, run }: RenderedAddon): RenderedObject[] {
  const unprinted = new Set(run.sections.flatMap(({ part, parsed }) => (part.printed ? [] : parsed.manifests)));
  const used = new Set(objects.map(({ manifest }) => `${manifest.kind}.${manifest.apiVersion.split('/')[0]}`));
  return objects.filter(({ kind, manifest }) => {
    if (kind !== 'CustomResourceDefinition') return false;
    const spec = new Cursor(manifest.object).at('spec');
    return unprinted.has(manifest) || used.has(`${spec.at('names.kind').text}.${spec.at('group').text}`);
  });
}

import type { JsonObject } from '../data/json.ts';
import type { AddonEntry, AddonSource, Workspace } from './project.ts';

/** The version of the document's shape. A change to the shape raises it, and `restore` goes on reading the old ones. */
export const DOCUMENT_FORMAT = 1;

/** The workspace as it is, secrets included and files left out: for the tab's own copy, and never for sharing. */
export function serializeWorkspace({ kubeVersion, addons }: Workspace): string {
  return JSON.stringify(toDocument(kubeVersion, addons.map(entryDocument)));
}

export function toDocument(kubeVersion: string, addons: JsonObject[]): JsonObject {
  return { format: DOCUMENT_FORMAT, kubeVersion, addons };
}

/** Keys come in one order and empty parts are left out, so that equal entries give equal bytes. */
export function entryDocument({ key, source, version, values, settings, missingSecrets }: AddonEntry): JsonObject {
  const chosen = sortedRecord({ ...settings, templates: settings.templates && sortedRecord(settings.templates) });
  return {
    key,
    source: sourceDocument(source),
    version,
    values,
    ...(Object.keys(chosen).length ? { settings: chosen } : {}),
    ...(missingSecrets.length ? { missingSecrets: missingSecrets.map((path) => [...path]) } : {}),
  };
}

function sourceDocument(source: AddonSource): JsonObject {
  if (source.kind === 'builtin') return { kind: 'builtin', id: source.id };
  const { name, entry, digest, url } = source;
  return { kind: 'files', name, entry, digest, ...(url ? { url } : {}) };
}

function sortedRecord(record: Partial<JsonObject>): JsonObject {
  const entries = Object.entries(record).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))) as JsonObject;
}

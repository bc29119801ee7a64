/** What the files of a Flux export have in common. */
import { writeDocuments } from '../export/document.ts';
import type { ExportFile } from '../export/request.ts';

export const FLUX_NAMESPACE = 'flux-system';
export const KUSTOMIZATION_FILE = 'kustomization.yaml';
export const NAMESPACES_FILE = 'namespaces.yaml';
export const REPOSITORIES_FILE = 'repositories.yaml';
export const SUBSTITUTE = 'kustomize.toolkit.fluxcd.io/substitute';

/** What one addon adds to its environment's folder. */
export interface FluxAddon {
  /** What the folder's kustomization lists for it. */
  resource: string;
  files: ExportFile[];
  notes: string[];
}

/** An addon's file name, which avoids the export's own files. Keys have no dots, so `KEY.addon.yaml` is always free. */
export function addonFile(key: string): string {
  const isTaken = [KUSTOMIZATION_FILE, NAMESPACES_FILE, REPOSITORIES_FILE].includes(`${key}.yaml`);
  return isTaken ? `${key}.addon.yaml` : `${key}.yaml`;
}

export function kustomization(resources: readonly string[]): string {
  const head = writeDocuments({ apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', resources });
  // Kustomize refuses a file that has nothing but its kind.
  return resources.length ? head : `${head}resources: []\n`;
}

/** Whether Flux would change the text, should the Kustomization that applies it substitute variables. */
export function looksSubstitutable(text: string): boolean {
  return /\$[{$]/.test(text);
}

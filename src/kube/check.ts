import type { Finding } from '../data/finding.ts';
import type { Manifest } from './manifest.ts';

export interface CheckContext {
  minor: number;
  /** Where an object without a namespace goes. */
  namespace: string;
  /** The CustomResourceDefinitions of the workspace. */
  crds: readonly Manifest[];
}

/** What the API server of that version would say to one object. */
export function checkManifest(manifest: Manifest, _context: CheckContext): Finding[] {
  const message = `${manifest.kind} ${manifest.name} is not checked.`;
  return [{ severity: 'info', rule: 'not-checked', message, fix: '', outputLine: manifest.line }];
}

/** A kind that neither the table nor a CRD knows counts as namespaced, unless its name starts with `Cluster`. */
export function isNamespaced(manifest: Manifest, _crds: readonly Manifest[]): boolean {
  return !/^(Cluster|Namespace$|CustomResourceDefinition$|APIService$)|Class$|WebhookConfiguration$/.test(
    manifest.kind,
  );
}

import { Cursor } from './cursor.ts';
import type { Manifest } from './manifest.ts';

const EVENT = /^((pre|post)-(install|delete|upgrade|rollback)|test|test-success)$/;
const DELETE_POLICIES = ['before-hook-creation', 'hook-succeeded', 'hook-failed'] as const;

export type DeletePolicy = (typeof DELETE_POLICIES)[number];
export type Operation = 'install' | 'upgrade';

/** What the `helm.sh/hook` annotations of an object ask for. */
export interface Hook {
  /** Such as `pre-install` or `test`. */
  events: string[];
  weight: number;
  deletePolicies: DeletePolicy[];
}

/**
 * Undefined for an ordinary object. That includes one that names an event which Helm does not know, such as Helm 2's
 * `crd-install`: Helm drops it from a chart's templates, but installs it from `crds/`.
 */
export function hookOf({ object }: Manifest): Hook | undefined {
  const annotations = new Cursor(object).at('metadata.annotations');
  const events = listIn(annotations.key('helm.sh/hook'));
  if (!events.every((event) => EVENT.test(event))) return undefined;
  const weight = String(annotations.key('helm.sh/hook-weight').value);
  const policies = annotations.key('helm.sh/hook-delete-policy');
  return {
    events,
    weight: /^[-+]?\d+$/.test(weight) ? Number(weight) : 0,
    deletePolicies: policies.exists
      ? DELETE_POLICIES.filter((policy) => listIn(policies).includes(policy))
      : ['before-hook-creation'],
  };
}

/** Whether `helm install` or `helm upgrade` creates an object. Each creates every object that is not a hook. */
export function isCreatedBy(operation: Operation, hook: Hook | undefined): boolean {
  return !hook || hook.events.includes(`pre-${operation}`) || hook.events.includes(`post-${operation}`);
}

export function isTest(hook: Hook | undefined): boolean {
  return hook?.events.every((event) => event.startsWith('test')) ?? false;
}

/** Such as `Job/uninstall (pre-delete)`. */
export function describeHook({ kind, name }: Manifest, hook: Hook | undefined): string {
  return `${kind}${name && `/${name}`} (${hook?.events.join(', ')})`;
}

function listIn({ text }: Cursor): string[] {
  return text.split(',').map((item) => item.trim().toLowerCase());
}

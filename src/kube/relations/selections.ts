import { Cursor } from '../cursor.ts';
import { matchesLabels, matchesSelector } from '../selector.ts';

/** One object's choice of others, by their labels. */
export interface Selection {
  at: Cursor;
  of: 'pods' | 'services';
  /** Absent for the namespace of the object that selects. */
  namespaces?: string[] | 'any';
  matches(labels: Cursor): boolean;
}

/** Labels that controllers add to their pods, and that no template shows. */
const ADDED_LABEL =
  /^(statefulset\.kubernetes\.io\/pod-name|apps\.kubernetes\.io\/pod-index|controller-revision-hash|pod-template-hash|(batch\.kubernetes\.io\/)?job-name)$/;

function bySelector(at: Cursor, of: Selection['of'] = 'pods'): Selection {
  return { at, of, matches: (labels) => matchesSelector(at, labels) };
}

function ofService(spec: Cursor): Selection | undefined {
  const at = spec.at('selector');
  if (!at.filled || spec.at('type').text === 'ExternalName') return undefined;
  const written = at.items.filter(({ name }) => !ADDED_LABEL.test(name));
  const wanted = new Cursor(Object.fromEntries(written.map(({ name, value }) => [name, value ?? null])));
  return { at, of: 'pods', matches: (labels) => matchesLabels(wanted, labels) };
}

function ofBudget(root: Cursor): Selection {
  const at = root.at('spec.selector');
  // An empty selector selects every pod in policy/v1, and none before.
  const selects = root.at('apiVersion').text === 'policy/v1' ? at.exists : at.items.some((part) => part.filled);
  return selects ? bySelector(at) : { at, of: 'pods', matches: () => false };
}

function ofMonitor(spec: Cursor, of: Selection['of']): Selection {
  const names = spec.at('namespaceSelector.matchNames').texts;
  const namespaces = spec.at('namespaceSelector.any').filled ? 'any' : names.length ? names : undefined;
  return { ...bySelector(spec.at('selector'), of), namespaces };
}

export function findSelection(type: string, root: Cursor): Selection | undefined {
  switch (type) {
    case 'Service':
      return ofService(root.at('spec'));
    case 'PodDisruptionBudget':
      return ofBudget(root);
    case 'NetworkPolicy':
      return bySelector(root.at('spec.podSelector'));
    case 'PodMonitor.monitoring.coreos.com':
      return ofMonitor(root.at('spec'), 'pods');
    case 'ServiceMonitor.monitoring.coreos.com':
      return ofMonitor(root.at('spec'), 'services');
    default:
      return undefined;
  }
}

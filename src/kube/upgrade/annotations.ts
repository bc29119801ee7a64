import { isObject, type JsonObject, jsonEqual } from '../../data/json.ts';
import { isAppArmorAnnotation, isSeccompAnnotation, parseJson } from '../checks/pod.ts';
import type { Cursor } from '../cursor.ts';
import { containersOf } from '../pod-spec.ts';
import type { Plan } from './plan.ts';
import { upgradeChoice, upgradeIncomplete } from './rules.ts';

function profileOf(text: string): JsonObject | undefined {
  if (text === 'runtime/default' || text === 'docker/default') return { type: 'RuntimeDefault' };
  if (text === 'unconfined') return { type: 'Unconfined' };
  const localhostProfile = /^localhost\/(.+)/.exec(text)?.[1];
  return localhostProfile ? { type: 'Localhost', localhostProfile } : undefined;
}

function moveProfile(plan: Plan, annotation: Cursor, spec: Cursor, field: string): void {
  const [prefix = '', name] = annotation.name.split('/');
  const owner = prefix.startsWith('container.') ? containersOf(spec).find((c) => c.at('name').text === name) : spec;
  const profile = profileOf(annotation.text);
  if (!owner || (!profile && annotation.filled)) {
    const message = `the annotation ${annotation.name} names no ${owner ? 'known profile' : 'container of the pod'}`;
    plan.note(upgradeIncomplete, annotation, message, `Remove it, and set securityContext.${field}.`);
    return;
  }
  if (profile) plan.fill(owner.at('securityContext').key(field), profile);
  plan.remove(annotation);
}

function moveTolerations(plan: Plan, annotation: Cursor, spec: Cursor): void {
  const listed = parseJson(annotation.text || '[]');
  if (!Array.isArray(listed) || !listed.every(isObject)) {
    const message = 'the tolerations annotation is not a JSON list of tolerations';
    plan.note(upgradeIncomplete, annotation, message, 'Remove it, and use the field tolerations.');
    return;
  }
  const tolerations = spec.at('tolerations');
  const added = listed.filter((item) => !tolerations.items.some(({ value }) => jsonEqual(value, item)));
  for (const item of added) plan.append(tolerations, item);
  plan.remove(annotation);
  if (added.length)
    plan.note(upgradeChoice, tolerations, 'the tolerations of its annotation, which had no effect, now apply');
}

function moveCriticality(plan: Plan, annotation: Cursor, spec: Cursor, namespace: string): void {
  plan.remove(annotation);
  // The annotation never counted outside kube-system.
  if (spec.at('priorityClassName').filled || spec.at('priority').exists || !['', 'kube-system'].includes(namespace))
    return;
  plan.set(spec.at('priorityClassName'), 'system-cluster-critical');
  const message =
    'system-cluster-critical replaces the critical-pod annotation, so its pods may push others off a full node';
  plan.note(upgradeChoice, spec.at('priorityClassName'), message);
}

/** Turns the annotations of a pod into the fields that replaced them. */
export function upgradeAnnotations(plan: Plan, pod: Cursor, namespace: string): void {
  const spec = pod.at('spec');
  for (const at of pod.all('metadata.annotations.*')) {
    if (at.name === 'scheduler.alpha.kubernetes.io/critical-pod') moveCriticality(plan, at, spec, namespace);
    else if (at.name === 'scheduler.alpha.kubernetes.io/tolerations') moveTolerations(plan, at, spec);
    else if (isSeccompAnnotation(at) && plan.minor >= 19) moveProfile(plan, at, spec, 'seccompProfile');
    else if (isAppArmorAnnotation(at) && plan.minor >= 30) moveProfile(plan, at, spec, 'appArmorProfile');
  }
}

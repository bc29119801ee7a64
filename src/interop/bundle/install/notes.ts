/** What a notice tells of an install plan, in sentences that the app and the command share. */

import { listSome } from '../../../data/list-some.ts';
import { describeHook, isCreatedBy } from '../../../kube/hooks.ts';
import { type InstallPlan, installedObjects, type PlannedObject, scriptOnlyHooks } from './plan.ts';

/** An object that two addons define. Only that of `winner` is installed. */
export interface Clash {
  object: string;
  loser: string;
  winner: string;
}

export function clashesOf({ replaced }: InstallPlan): Clash[] {
  return replaced
    .filter(({ object, by }) => object.key !== by.key)
    .map(({ object, by }) => ({ object: nameOf(object), loser: object.key, winner: by.key }));
}

export function bundleNotes(plan: InstallPlan): string[] {
  return [
    ...note('Left out, as helm install does not run these hooks', plan.leftOut.map(hookName)),
    ...replacedNote(plan),
  ];
}

/** The notes for Copy, which gives the objects of `installedObjects` as one text, without `apply.sh`. */
export function copyNotes(plan: InstallPlan): string[] {
  const others = scriptOnlyHooks(plan);
  const isRun = ({ hook }: PlannedObject): boolean => isCreatedBy('install', hook);
  const timed = [...installedObjects(plan).filter(({ hook }) => hook), ...others.filter(isRun)];
  return [
    ...note(
      'Left out, as helm install does not run these hooks',
      [...others.filter((object) => !isRun(object)), ...plan.leftOut].map(hookName),
    ),
    ...note('Only the apply.sh of a download runs these hooks in their turn', timed.map(nameOf)),
    ...replacedNote(plan),
  ];
}

export function nameOf({ kind, manifest }: PlannedObject): string {
  return manifest.name ? `${kind}/${manifest.name}` : kind;
}

function hookName({ manifest, hook }: PlannedObject): string {
  return describeHook(manifest, hook);
}

function replacedNote({ replaced }: InstallPlan): string[] {
  const names = replaced.map(({ object, by }) => `${nameOf(object)} (from ${by.key})`);
  return note('Defined twice, and taken once', names);
}

function note(heading: string, items: readonly string[]): string[] {
  return items.length ? [`${heading}: ${listSome(items)}.`] : [];
}

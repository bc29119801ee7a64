import type { Cure } from '../../data/finding.ts';
import { formatPath } from '../../data/path.ts';
import { withSharedCrds } from '../../project/edit.ts';
import { changeSettings } from './addons.ts';
import { commit } from './history.ts';
import { currentInstallation } from './selectors.ts';
import { getState } from './store.ts';
import { applySuggestion } from './values.ts';

export function setSharedCrds(isShared: boolean): void {
  commit((project) => withSharedCrds(project, isShared));
}

/** The label of the button that applies a finding's cure. */
export function describeCure(cure: readonly Cure[]): string {
  const steps = cure.map((step) => {
    if ('shareCrds' in step) return 'share CRDs between addons';
    if ('api' in step) return `add ${step.api}`;
    const name = formatPath(step.path);
    if (typeof step.value === 'boolean') return `turn ${step.value ? 'on' : 'off'} ${name}`;
    return step.value === '' ? `empty ${name}` : `set ${name} to ${JSON.stringify(step.value)}`;
  });
  const verbOf = (step = ''): string | undefined => /^(turn \w+|add|empty) /.exec(step)?.[0];
  const brief = steps.map((step, at) =>
    verbOf(step) === verbOf(steps[at - 1]) ? step.slice(verbOf(step)?.length) : step,
  );
  return brief.join(' and ').replace(/^./, (initial) => initial.toUpperCase());
}

export function applyCure(cure: readonly Cure[]): void {
  for (const step of cure) {
    const named = currentInstallation(getState())?.settings.apiVersions ?? [];
    if ('shareCrds' in step) setSharedCrds(true);
    else if ('api' in step) changeSettings({ apiVersions: [...new Set([...named, step.api])] });
    else applySuggestion(step.path, step.value);
  }
}

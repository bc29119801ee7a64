import type { Finding } from '../../data/finding.ts';
import { environmentNames, resolveAddon } from '../../project/resolve.ts';
import { type Absences, isAwaited } from '../catalog/chart-state.ts';
import { selectEnvironment } from '../state/environments.ts';
import { evaluationSettled } from '../state/evaluation.ts';
import { goToFinding, selectAddon } from '../state/navigation.ts';
import { currentEnvironmentName } from '../state/selectors.ts';
import type { State } from '../state/store.ts';

/** An addon's first error in each environment that is not on screen. */
export function errorsElsewhere(
  state: State,
  key: string,
  absent: Absences,
): { environment: string; finding: Finding }[] {
  const { project } = state;
  if (!project?.spec.environments) return [];
  return environmentNames(project).flatMap((environment) => {
    const findings =
      environment === currentEnvironmentName(state) ? [] : state.checked.get(environment)?.results.get(key)?.findings;
    const finding = findings?.find(({ severity }) => severity === 'error');
    const isWaiting =
      finding?.rule === 'missing-files' &&
      Object.hasOwn(project.spec.addons, key) &&
      isAwaited(absent, resolveAddon(project, key, environment).source);
    return finding && !isWaiting ? [{ environment, finding }] : [];
  });
}

/** Shows an addon in an environment and, where one is given, the place of a finding. */
export async function showIn(environment: string, key: string, finding?: Finding): Promise<void> {
  selectAddon(key);
  selectEnvironment(environment);
  await evaluationSettled();
  if (finding) goToFinding(finding);
}

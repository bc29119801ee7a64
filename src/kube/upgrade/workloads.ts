import type { Cursor } from '../cursor.ts';
import type { Converter, Plan } from './plan.ts';
import { upgradeChoice, upgradeIncomplete } from './rules.ts';

const EXTENSIONS = 'extensions/v1beta1';
/** How extensions/v1beta1 said "no limit". */
const UNLIMITED = 2 ** 31 - 1;

/** Before apps/v1beta2, the selector and the object's own labels defaulted to the labels of the pods. */
export const convertWorkload: Converter = (plan, root, from) => {
  const labels = root.at('spec.template.metadata.labels');
  const selector = root.at('spec.selector');
  if (from.endsWith('v1beta1') && labels.filled) plan.fill(root.at('metadata.labels'), labels.value ?? null);
  if (selector.filled) return;
  if (!labels.filled) {
    const fix = 'Give the pod template labels.';
    plan.note(upgradeIncomplete, labels, 'apps/v1 needs a selector, and the pods have no labels to select', fix);
    return;
  }
  plan.set(selector.at('matchLabels'), labels.value ?? null);
  const fix = 'Keep these labels the same from now on; one that holds a version will block the next release.';
  plan.note(upgradeChoice, selector, 'the selector is made of all the labels of the pods, and can never change', fix);
};

export const convertDeployment: Converter = (plan, root, from, to) => {
  const spec = root.at('spec');
  convertWorkload(plan, root, from, to);
  plan.remove(spec.at('rollbackTo'));
  if (from === 'apps/v1beta1') plan.fill(spec.at('revisionHistoryLimit'), 2);
  if (from !== EXTENSIONS) return;
  plan.fill(spec.at('progressDeadlineSeconds'), UNLIMITED);
  plan.fill(spec.at('revisionHistoryLimit'), UNLIMITED);
  if (spec.at('strategy.type').text === 'Recreate') return;
  plan.fill(spec.at('strategy.rollingUpdate.maxSurge'), 1);
  plan.fill(spec.at('strategy.rollingUpdate.maxUnavailable'), 1);
};

function keepOnDelete(plan: Plan, strategy: Cursor): void {
  if (strategy.at('type').filled) return;
  plan.set(strategy.at('type'), 'OnDelete');
  const message = 'it keeps the old default OnDelete, so a change reaches a pod only when you delete it';
  plan.note(upgradeChoice, strategy.at('type'), message, 'Use RollingUpdate to have the pods replaced for you.');
}

export const convertDaemonSet: Converter = (plan, root, from, to) => {
  convertWorkload(plan, root, from, to);
  plan.remove(root.at('spec.templateGeneration'));
  if (from === EXTENSIONS) keepOnDelete(plan, root.at('spec.updateStrategy'));
};

export const convertStatefulSet: Converter = (plan, root, from, to) => {
  const strategy = root.at('spec.updateStrategy');
  convertWorkload(plan, root, from, to);
  // OnDelete is refused together with rollingUpdate.
  if (from === 'apps/v1beta1' && !strategy.at('rollingUpdate').exists) keepOnDelete(plan, strategy);
};

import { type Fact, fact } from '../cluster.ts';
import { hasNoDns } from '../facts.ts';

const PROVIDER = 'spec.externalDns.provider';
const DISABLED = 'spec.externalDns.disable';

const dnsControllerRetired = fact([hasNoDns, PROVIDER, DISABLED], (cluster) => {
  const isReplaced = cluster.isOn(DISABLED) || !['', 'dns-controller'].includes(cluster.text(PROVIDER));
  if (!isReplaced && !hasNoDns.of(cluster)) return false;
  cluster.note({
    severity: 'info',
    rule: 'kops-addon-off',
    message: 'This cluster does without the DNS controller, so kOps applies an empty manifest that removes it.',
    fix: 'Nothing needs to change, unless the cluster should publish DNS records with it.',
    field: isReplaced ? ['spec', 'externalDns'] : ['spec', 'topology', 'dns', 'type'],
  });
  return true;
});

/** Whether kOps puts an empty manifest in the place of this addon's template. */
export function isRetired(addonName: string): Fact<boolean> {
  return addonName === 'dns-controller.addons.k8s.io' ? dnsControllerRetired : fact([], () => false);
}

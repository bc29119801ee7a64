import type { ReactElement } from 'react';
import type { Finding } from '../../data/finding.ts';
import { MenuItem } from '../components/Menu.tsx';
import { ignoreRule, reportRule } from '../state/environments.ts';
import { currentInstallation } from '../state/selectors.ts';
import { useDerived } from '../state/use-derived.ts';

/** A button to ignore a finding's rule. Errors have none, since the cluster would refuse the manifests anyway. */
export function IgnoreRule({ finding: { severity, rule } }: { finding: Finding }): ReactElement | false {
  return (
    severity !== 'error' && (
      <button
        type="button"
        className="link"
        title={`Stop reporting ${rule} for this addon`}
        onClick={() => ignoreRule(rule)}
      >
        Ignore this rule
      </button>
    )
  );
}

/** A menu item for each rule that the addon on screen ignores. */
export function IgnoredRuleItems(): ReactElement[] {
  return useDerived((state) => [...new Set(currentInstallation(state)?.ignore)]).map((rule) => (
    <MenuItem key={rule} description="It is ignored for this addon." onSelect={() => reportRule(rule)}>
      {`Report ${rule} again`}
    </MenuItem>
  ));
}

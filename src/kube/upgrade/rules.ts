import type { Rule } from '../rule.ts';

export const upgradeChoice: Rule = {
  id: 'upgrade-choice',
  severity: 'info',
  summary: 'Says where an upgrade had to choose, or where its result behaves in a new way.',
  fix: 'Check that it is what you want.',
};

export const upgradeIncomplete: Rule = {
  id: 'upgrade-incomplete',
  severity: 'warning',
  summary: 'All that is outdated has a successor that means the same.',
  fix: 'Change the template yourself.',
};

export const UPGRADE_RULES: Rule[] = [upgradeChoice, upgradeIncomplete];

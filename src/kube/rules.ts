import { CHANGE_RULES } from './change/rules.ts';
import { CHECKS_BY_TOPIC } from './checks/index.ts';
import { PATCH_RULES } from './edit/rules.ts';
import { refusedLater } from './inspect.ts';
import { KIND_RULES } from './kinds.ts';
import { READING_RULES } from './reading-rules.ts';
import { RELATION_CHECKS } from './relations/rules.ts';
import type { Rule } from './rule.ts';
import { UPGRADE_RULES } from './upgrade/rules.ts';

/** Every rule on manifests, under the headings of docs/rules.md. */
export const RULES_BY_TOPIC: Record<string, readonly Rule[]> = {
  Reading: READING_RULES,
  'Kinds and versions': [...KIND_RULES, refusedLater],
  ...CHECKS_BY_TOPIC,
  'Between objects': RELATION_CHECKS,
  Upgrades: UPGRADE_RULES,
  Patches: PATCH_RULES,
  Changes: CHANGE_RULES,
};

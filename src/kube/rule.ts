import type { Finding, Severity } from '../data/finding.ts';

/** An entry of the rule reference. */
export interface Rule {
  /** Kebab-case. Programs rely on it, so it never changes. */
  id: string;
  severity: Severity;
  /** One sentence on what the rule asks for. */
  summary: string;
  fix: string;
}

export function toFinding(rule: Rule, message: string, outputLine: number, fix: string = rule.fix): Finding {
  return { severity: rule.severity, rule: rule.id, message, fix, outputLine };
}

import type { Finding } from '../../data/finding.ts';
import { groupBy } from '../components/group-by.ts';

/** Findings that say the same thing. The first stands for all. */
export type Repeated = [Finding, ...Finding[]];

/** A message about an object starts with its kind and name. */
const OBJECT_NAMED = /^[A-Z]\w* \S+/;

/** Two findings repeat each other when one field causes both, or when only the object that they name differs. */
function repetitionKey(finding: Finding): string {
  const { severity, rule, fix, field, suggestion, cure, setting, patch, outputLine, message } = finding;
  const said = outputLine ? (field ?? message.replace(OBJECT_NAMED, '')) : [field, message];
  return JSON.stringify([severity, rule, fix, suggestion, cure, setting, patch, said]);
}

/** The rows are in the order of their first findings. */
export function foldFindings(findings: readonly Finding[]): Repeated[] {
  return [...groupBy(findings, repetitionKey).values()] as Repeated[];
}

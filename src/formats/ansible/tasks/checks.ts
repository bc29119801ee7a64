import type { Finding } from '../../../data/finding.ts';
import type { Path } from '../../../data/path.ts';
import { analyzeExpression, type Scope, type Value } from '../../../template/jinja/index.ts';
import { orNothing, printed } from '../attempt.ts';

/**
 * The finding for a `fail` or `assert` task that stops the play. `clauses` are the conditions that led there, with the
 * decisive one last.
 */
export function failedCheck(message: string, clauses: readonly Value[], scope: Scope): Finding {
  const text = message.replace(/\s+/g, ' ').trim() || `${printed(clauses.at(-1) ?? '')} does not hold`;
  const words = new Set(text.match(/\w+/g));
  const fields = clauses
    .toReversed()
    .flatMap(variablesIn)
    .filter(([name]) => !scope.boundValue(String(name)));
  return {
    severity: 'warning',
    rule: 'task-fails',
    message: `Ansible stops at a check of the role: ${text.replace(/\.$/, '')}.`,
    fix: 'Change the value, or open the inventory that sets it.',
    field: fields.toReversed().find(([name]) => words.has(String(name))) ?? fields[0],
  };
}

function variablesIn(clause: Value): Path[] {
  const uses = typeof clause === 'string' ? orNothing(() => analyzeExpression(clause).uses) : [];
  return (uses ?? []).map(({ path }) => path);
}

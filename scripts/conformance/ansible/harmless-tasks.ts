/** Rewrites a role's tasks so that Ansible makes every decision and logs every template and check, but runs no module. */
import { getKey, isObject, type Json, type JsonObject } from '../../../src/data/json.ts';
import { parseYaml } from '../../../src/data/yaml/tree.ts';
import { toJson } from '../../../src/data/yaml/values.ts';
import { logTemplate } from './support.ts';

const CONTROL = /^(vars|loop|loop_control|with_items|with_dict)$/;
const KEPT = [
  'set_fact',
  'group_by',
  'include_vars',
  'include_tasks',
  'import_tasks',
  'include',
  'include_role',
  'import_role',
];

interface Rewriting {
  role: string;
  /** The names under which the role's tasks register what a host answered. */
  answers: string[];
}

/** `siblings` are all the task files of the role. */
export function harmlessTasks(role: string, text: string, siblings: string[]): object[] {
  const answers = siblings.flatMap((each) => [...each.matchAll(/^\s*register: (\w+)/gm)].map(([, name = '']) => name));
  const [root] = parseYaml(text);
  return rewriteAll(root ? toJson(root, 'python') : [], { role, answers });
}

function rewriteAll(tasks: Json | undefined, rewriting: Rewriting): object[] {
  return (Array.isArray(tasks) ? tasks : []).filter(isObject).flatMap((written) => {
    const task = Object.fromEntries(Object.entries(written).map(([key, value]) => [key.replace(/^.*\./, ''), value]));
    const control = Object.fromEntries(Object.entries(task).filter(([key]) => CONTROL.test(key)));
    const clauses = [task.when ?? []].flat();
    // No host answers here, so a template is rendered whatever the answer would be.
    const plain = clauses.filter(
      (clause) =>
        !String(clause)
          .split(/\W+/)
          .some((word) => rewriting.answers.includes(word)),
    );
    const when = task.set_fact || task.fail || task.assert ? clauses : plain;
    return actionsOf(task, rewriting).map((action) => ({ ...control, when, ...action, ignore_errors: true }));
  });
}

function actionsOf(task: JsonObject, rewriting: Rewriting): object[] {
  if (task.block) return [{ block: rewriteAll(task.block, rewriting) }];
  const kept = KEPT.find((module) => task[module] && !String(task[module]).startsWith('..'));
  if (kept) return [{ [kept]: task[kept] }];
  const name = `CHECK ${rewriting.role}`;
  if (task.fail) return [{ name, fail: { msg: 'TRIPPED' } }];
  if (task.assert) return [{ name, assert: { that: getKey(task.assert, 'that'), msg: 'TRIPPED' } }];

  const label = `task:${rewriting.role}`;
  const [source, destination] = ['src', 'dest'].map((key) => getKey(task.template, key));
  if (typeof source === 'string') {
    const vars = { ...(isObject(task.vars) ? task.vars : {}), logged_source: source, logged_destination: destination };
    const noted = '{{ logged_sources | default({}) | combine({logged_destination: logged_source}) }}';
    return [
      { ...logTemplate(label, 'logged_source'), vars },
      ...(source.includes('{{') ? [] : [{ set_fact: { logged_sources: noted }, vars }]),
    ];
  }
  if (task.slurp && typeof task.register === 'string') {
    const content = "{{ lookup('template', logged_sources[slurped], convert_data=false) | b64encode }}";
    return [{ set_fact: { [task.register]: { content } }, vars: { slurped: getKey(task.slurp, 'src') } }];
  }
  const piped = /lookup\('template', (\w+)\)/.exec(String(getKey(task.command, 'stdin')))?.[1];
  return piped ? [logTemplate(label, piped)] : [];
}

/** How many `fail` and `assert` tasks of this role stopped at their own condition. */
export function trippedChecks(log: string, role: string): number {
  return log.split('\nTASK [').filter((task) => task.includes(`CHECK ${role}]`) && task.includes('"TRIPPED"')).length;
}

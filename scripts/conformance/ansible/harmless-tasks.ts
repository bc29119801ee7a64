/** Rewrites a role's tasks so that Ansible makes every decision and logs every template, but runs no module. */
import { getKey, isObject, type Json, type JsonObject } from '../../../src/data/json.ts';
import { parseYaml } from '../../../src/data/yaml/tree.ts';
import { toJson } from '../../../src/data/yaml/values.ts';
import { logTemplate } from './support.ts';

const CONTROL = /^(when|vars|loop|loop_control|with_items|with_dict)$/;
const KEPT = ['set_fact', 'group_by', 'include_tasks', 'import_tasks'];

export function harmlessTasks(text: string, label: string): object[] {
  const [root] = parseYaml(text);
  return rewriteAll(root ? toJson(root, 'python') : [], label);
}

function rewriteAll(tasks: Json | undefined, label: string): object[] {
  return (Array.isArray(tasks) ? tasks : []).filter(isObject).flatMap((written) => {
    const task = Object.fromEntries(Object.entries(written).map(([key, value]) => [key.replace(/^.*\./, ''), value]));
    const action = actionOf(task, label);
    const control = Object.fromEntries(Object.entries(task).filter(([key]) => CONTROL.test(key)));
    return action ? [{ ...control, ...action, ignore_errors: true }] : [];
  });
}

function actionOf(task: JsonObject, label: string): object | undefined {
  if (task.block) return { block: rewriteAll(task.block, label) };
  const kept = KEPT.find((module) => task[module] && !String(task[module]).startsWith('..'));
  if (kept) return { [kept]: task[kept] };
  const source = getKey(task.template, 'src');
  if (typeof source === 'string') {
    const vars = { ...(isObject(task.vars) ? task.vars : {}), logged_source: source };
    return { ...logTemplate(label, 'logged_source'), vars };
  }
  const piped = /lookup\('template', (\w+)\)/.exec(String(getKey(task.command, 'stdin')))?.[1];
  return piped ? logTemplate(label, piped) : undefined;
}

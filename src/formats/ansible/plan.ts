/** Decides what becomes of each template: the role's tasks first, then the user's switches. */
import type { TextFile } from '../../data/files.ts';
import type { Scope } from '../../template/jinja/index.ts';
import { baseName } from './paths.ts';
import { BYTE_ORDER_MARK } from './source.ts';
import type { Step, TaskRun } from './tasks/run.ts';
import { namesTemplate, ownTasks } from './tasks/task.ts';
import type { Loaded } from './variables.ts';

export interface Job extends Step {
  /** True for a template that no task applies and that is only there to be read. */
  onlyShown: boolean;
}

export function planJobs({ role, reach }: Loaded, run: TaskRun, switches: Record<string, boolean> = {}): Job[] {
  const steps = run.steps.filter(
    ({ file, verbatim }) => !verbatim || (looksLikeManifest(file.text) && /\.ya?ml$/.test(file.name)),
  );
  const listed = new Set(steps.map(({ file }) => file));
  const hasWholeList = ownTasks(role.tasks, role.root).some(namesTemplate) && !run.gap;
  const isFragment = (file: TextFile): boolean =>
    baseName(file.name).startsWith('_') ||
    (reach.included.has(file) && !(hasWholeList && looksLikeManifest(file.text)));
  const unlisted = role.templates
    .filter((file) => !listed.has(file) && (file === role.lone || !isFragment(file)))
    .map((file) => {
      const isManifest = looksLikeManifest(file.text);
      return {
        ...plainStep(file, run.scope),
        on: !hasWholeList || !isManifest,
        onlyShown: hasWholeList && !isManifest,
      };
    });
  const jobs = [...steps.map((step) => ({ ...step, onlyShown: false })), ...unlisted];
  return role.lone ? jobs : applySwitches(jobs, switches);
}

function plainStep(file: TextFile, scope: Scope): Step {
  return { file, scope, options: {}, verbatim: false, on: true, doubt: undefined, deps: undefined };
}

/**
 * Applies the user's switches. A template that is switched on keeps the runs that the role gives it. If it has none, it
 * runs once.
 */
function applySwitches(jobs: Job[], switches: Record<string, boolean>): Job[] {
  const running = new Set(jobs.filter(({ on }) => on).map(({ file }) => file));
  return jobs.map((job) => {
    if (!Object.hasOwn(switches, job.file.name)) return job;
    const on = switches[job.file.name] === true && (job.on || !running.has(job.file));
    if (on) running.add(job.file);
    return { ...job, on, doubt: undefined };
  });
}

/**
 * Whether a template or its output looks like a manifest. Two typical keys are enough, so that a manifest with a
 * mistake in it is still checked.
 */
export function looksLikeManifest(marked: string): boolean {
  const text = marked.startsWith(BYTE_ORDER_MARK) ? marked.slice(1) : marked;
  const indent = /^( *)(?:[\w"]|\{\s*")/m.exec(text)?.[1] ?? '';
  const isJson = /^\s*\{\s*"/.test(text);
  const has = (key: string): boolean =>
    new RegExp(isJson ? `"(${key})"\\s*:` : `^( {${indent.length}})?["']?(${key})["']? *:`, 'm').test(text);
  return (has('apiVersion|kind') && has('metadata|spec')) || (has('kind') && has('items'));
}

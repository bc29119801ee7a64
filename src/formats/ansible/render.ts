import { sortForApply } from '../../data/apply-order.ts';
import type { Finding } from '../../data/finding.ts';
import { getKey, type Json, type JsonObject, setKey } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { Budget } from '../../template/budget.ts';
import { TemplateError } from '../../template/errors.ts';
import { listeningForLoops, Renderer, type Scope, toJson, Undefined } from '../../template/jinja/index.ts';
import type { Deps } from '../../template/trace.ts';
import { sliceTraced, type TracedText, TraceWriter, untraced } from '../../template/trace.ts';
import type { Part, RenderInput, Rendering } from '../addon.ts';
import { attempt } from './attempt.ts';
import { GROUPS, HOSTVARS } from './host-variables.ts';
import { blameKubeVersion } from './kube-version.ts';
import { roleOfTemplate } from './layout.ts';
import {
  loopedTexts,
  notRendered,
  onlyText,
  outrankedValues,
  shortenedVersion,
  undecided,
  unopenedRoles,
} from './notes.ts';
import { baseName, isWithin } from './paths.ts';
import { type Job, looksLikeManifest, planJobs } from './plan.ts';
import type { Role } from './role.ts';
import { BYTE_ORDER_MARK, isVaulted } from './source.ts';
import { runTasks, type TaskRun } from './tasks/run.ts';
import { type Loaded, namespaceVariable, type Stack, stackVariables } from './variables.ts';
import { blameVault, refuseSealed, sealedNote } from './vault.ts';

interface Planned {
  stack: Stack;
  budget: Budget;
  renderer: Renderer;
  jobs: Job[];
  run: TaskRun;
}

export function plan(loaded: Loaded, input: Parameters<typeof stackVariables>[1]): Planned {
  const { role, reach } = loaded;
  const stack = stackVariables(loaded, input);
  const budget = input.budget ?? new Budget();
  const renderer = new Renderer(budget);
  const isUsed = (name: string): boolean => reach.has(name);
  const run = runTasks(role.tasks, { source: role.source, renderer, budget, scopeWith: stack.scopeWith, isUsed });
  return { stack, budget, renderer, jobs: planJobs(loaded, run, input.settings?.templates), run };
}

export function switchesOf(jobs: Job[]): { file: string; on: boolean }[] {
  const running = new Set(jobs.filter(({ on }) => on).map(({ file }) => file.name));
  return [...new Set(jobs.map(({ file }) => file.name))].sort().map((file) => ({ file, on: running.has(file) }));
}

export function render(loaded: Loaded, input: RenderInput): Rendering {
  const looped = new Map<Deps, string>();
  const rendering = listeningForLoops(
    (text, deps) => looped.set(deps, text),
    () => renderJobs(loaded, input),
  );
  return { ...rendering, notes: [...rendering.notes, ...loopedTexts(looped, rendering.values)] };
}

function renderJobs(loaded: Loaded, input: RenderInput): Rendering {
  const { role, schema } = loaded;
  const { stack, budget, renderer, jobs, run } = plan(loaded, input);
  const running = jobs.filter(({ on }) => on);
  const unread = run.unseen.filter(({ what }) => what === 'vault').map(({ name }) => name);
  const sealed = [...new Set([...role.sealed, ...stack.sealed, ...unread])];
  const notes: Finding[] = [
    ...run.failed,
    ...sealed.map(sealedNote),
    ...unopenedRoles(run.unseen),
    ...outrankedValues(loaded, stack.overrides),
    ...shortenedVersion(stack.overrides),
    ...undecided(running, run.gap),
  ];
  const parts: Part[] = [];
  let length = 0;
  for (const job of running) {
    const output = attempt(() =>
      job.verbatim ? copy(job) : renderer.render(refuseSealed(job.file), job.scope, job.options),
    );
    if (output instanceof TemplateError) {
      // A file for the hosts often needs their facts, and must not keep the manifests from showing.
      if (role.lone || mustRender(job)) throw blameVault(blameKubeVersion(output, input.kubeVersion), sealed);
      notes.push(isVaulted(job.file) ? sealedNote(job.file.name) : notRendered(job, output));
    } else if (role.lone || output.text.trim()) {
      length += output.text.length;
      budget.checkLength(length);
      parts.push(toPart(role, job, output));
    }
  }
  const values = evaluateAll(loaded, stack);
  const namespaces = [
    getKey(values, namespaceVariable(schema) ?? ''),
    input.settings.namespace,
    getKey(schema, 'x-namespace'),
  ];
  return {
    parts: inApplyOrder(parts),
    namespace: namespaces.find((name) => typeof name === 'string') ?? 'default',
    values,
    reads: () => readsOf(renderer, loaded, stack),
    notes: [...notes, ...onlyText(parts)],
    usesSeed: renderer.usesSeed,
    switches: role.lone ? undefined : switchesOf(jobs),
  };
}

export function mustRender({ file, onlyShown }: Job): boolean {
  return (
    looksLikeManifest(file.text) ||
    (!onlyShown && !isVaulted(file) && /\.ya?ml(\.j2)?$/.test(file.name) && !/^[\w"'-][^\n{]*:/m.test(file.text))
  );
}

function copy({ file }: Job): TracedText {
  const writer = new TraceWriter();
  writer.write(file.text, { file: file.name, line: 1, literal: true, data: undefined, control: undefined });
  return writer;
}

function toPart(role: Role, { file, deps, onlyShown }: Job, output: TracedText): Part {
  const isManifest = !onlyShown && (looksLikeManifest(output.text) || looksLikeManifest(file.text));
  const isWrapped = isManifest && !role.lone;
  const writer = new TraceWriter();
  if (isWrapped) writer.append(untraced(`---\n# Source: ${shownName(role, file.name).replace(/[\s\p{Cc}]/gu, ' ')}\n`));
  // In the middle of a stream, the mark would become part of the first key.
  writer.append(isWrapped && output.text.startsWith(BYTE_ORDER_MARK) ? sliceTraced(output, 1) : output, deps);
  if (!role.lone && !output.text.endsWith('\n')) writer.append(untraced('\n'));
  const { text, spans } = writer;
  return { text, spans, file: file.name, printed: isManifest || !!role.lone, use: isManifest ? 'manifest' : 'text' };
}

function shownName({ name, root }: Role, file: string): string {
  if (isWithin(file, root)) return `${name}/${file.slice(root ? root.length + 1 : 0)}`;
  const other = roleOfTemplate(file) ?? '';
  return baseName(other) + file.slice(other.length);
}

/** A template goes where its earliest object belongs. Otherwise the role's own order stays. */
function inApplyOrder(parts: Part[]): Part[] {
  const manifests = parts
    .filter(({ use }) => use === 'manifest')
    .map((part) => {
      const kinds = [...part.text.matchAll(/^kind: *["']?(\w+)/gm)].map(([, kind = '']) => ({ kind }));
      return { kind: sortForApply(kinds)[0]?.kind ?? '', part };
    });
  return [...sortForApply(manifests).map(({ part }) => part), ...parts.filter(({ use }) => use !== 'manifest')];
}

/** An inventory brings all of its groups, and whatever a template or a check may name. None of that is a slip. */
function readsOf(renderer: Renderer, { reach }: Loaded, { overrides }: Stack): Path[] {
  const isIndirect = (name: string): boolean => reach.has(name) && !reach.uses.has(name);
  const brought = overrides.keys().map(String).filter(isIndirect);
  return [...renderer.reads(), ...[GROUPS, HOSTVARS, ...brought].map((name) => [name])];
}

/** On a renderer of its own, since the render did not read all of these. */
function evaluateAll({ reach }: Loaded, { overrides, scopeWith }: Stack): JsonObject {
  const scope = scopeWith([]);
  const renderer = new Renderer();
  const values: JsonObject = {};
  for (const name of new Set([...reach.uses.keys(), ...reach.checked, ...overrides.keys().map(String)])) {
    const written = scope.written(name);
    if (written)
      setKey(values, name, (name !== HOSTVARS ? evaluate(renderer, name, scope) : undefined) ?? toJson(written.value));
  }
  return values;
}

/** Undefined where Ansible could not evaluate the variable. */
export function evaluate(renderer: Renderer, name: string, scope: Scope): Json | undefined {
  try {
    const { value } = renderer.variable(name, scope);
    return value instanceof Undefined ? undefined : toJson(value);
  } catch (error) {
    if (error instanceof TemplateError) return undefined;
    throw error;
  }
}

/** Writes an install plan as `apply.sh`. Of all that manifests hold, only checked namespace names reach the script. */
import { shellQuote } from '../../../data/shell.ts';
import { type CheckContext, checkManifest } from '../../../kube/check.ts';
import { Cursor } from '../../../kube/cursor.ts';
import type { DeletePolicy } from '../../../kube/hooks.ts';
import type { Need } from '../../addon-order.ts';
import type { AddonPlan, InstallPlan, Phase, PlannedObject } from './plan.ts';
import { SCRIPT_HEAD, SCRIPT_TAIL } from './script-frame.ts';

/** Helm 3 and a client-side apply take an object with one of these findings, but a server-side apply refuses it. */
const REFUSED_SERVER_SIDE = ['duplicate-entry', 'unknown-empty-field'];
/** Deleting one of these destroys what it holds, so a run never does that just to create it again. */
const NEVER_REPLACED = ['Namespace', 'PersistentVolume', 'PersistentVolumeClaim'];
const NEEDED: Record<Need['reason'], string> = {
  api: 'CRDs and webhooks',
  crd: 'CRDs',
  namespace: 'namespace',
  capability: 'APIs',
  webhook: 'webhooks',
};
const WHY: Record<Method, string[]> = {
  apply: [],
  apply_client_side: ['# A server-side apply refuses a repeated entry in a list, or an unknown field that is null.'],
  create: ['# An object with a generated name cannot be applied, so each run creates another.'],
};
const WARN_OF_SECRETS = `echo 'Warning: this bundle was made without some of its secrets. README.md names them.' >&2`;

/** The function of the script that sends an object. */
type Method = 'apply' | 'apply_client_side' | 'create';

interface ScriptInput {
  paths: ReadonlyMap<PlannedObject, string>;
  /** The files of objects that `.gitignore` lists, and that a clone therefore lacks. */
  secretFiles: readonly string[];
  context: CheckContext;
  /** Whether a secret had no value when the bundle was made. */
  lacksSecrets: boolean;
}

export function writeApplyScript(plan: InstallPlan, input: ScriptInput): string {
  const files = (objects: readonly PlannedObject[]): string[] => pathsOf(objects, input);
  const paragraphs = [
    step('Namespaces', [
      ...call('apply', files(plan.namespaces)),
      ...call('create_namespaces', plan.missingNamespaces),
    ]),
    step('CustomResourceDefinitions', call('apply_crds', files(plan.crds))),
    ...plan.addons.map((addon) => addonLines(addon, input)),
    input.lacksSecrets ? [WARN_OF_SECRETS] : [],
  ];
  const body = paragraphs.filter((lines) => lines.length).map((lines) => indent(lines).join('\n'));
  const secretFiles = indent(input.secretFiles).map((line) => `\n${line}`);
  return [
    SCRIPT_HEAD,
    `# The manifests were rendered and checked for Kubernetes 1.${input.context.minor}.\ntarget_minor=${input.context.minor}\n`,
    `install_addons() {\n${body.join('\n\n') || '  :'}\n}\n`,
    `# Git ignores these, so a clone lacks them.\nsecret_files=${shellQuote(secretFiles.join(''))}\n`,
    SCRIPT_TAIL,
  ].join('\n');
}

function addonLines(addon: AddonPlan, input: ScriptInput): string[] {
  const { key, needs, objects, awaited } = addon;
  const reasons = needs.map((need) => `# It needs the ${NEEDED[need.reason]} of ${need.key}.`);
  const waitFor = (workloads: PlannedObject[], comment: string): string[] => {
    const lines = call('wait_for_workloads', pathsOf(workloads.filter(hasRolloutStatus), input));
    return lines.length ? [comment, ...lines] : [];
  };
  const lines = step(key, [
    ...hookLines(addon, 'pre', input),
    ...objectLines(objects, input),
    ...waitFor(awaited.beforePostHooks, '# These answer the webhooks that see the hooks below.'),
    ...hookLines(addon, 'post', input),
    ...waitFor(awaited.afterPostHooks, '# These answer the webhooks that see the objects of later addons.'),
  ]);
  return lines.length ? [...reasons, ...lines] : [];
}

/** One call for each run of objects that are sent the same way. */
function objectLines(objects: readonly PlannedObject[], input: ScriptInput): string[] {
  const runs: { method: Method; members: PlannedObject[] }[] = [];
  for (const object of objects) {
    const method = methodOf(object, input);
    if (runs.at(-1)?.method !== method) runs.push({ method, members: [] });
    runs.at(-1)?.members.push(object);
  }
  return runs.flatMap(({ method, members }) => [...WHY[method], ...call(method, pathsOf(members, input))]);
}

function hookLines({ hooks }: AddonPlan, moment: 'pre' | 'post', input: ScriptInput): string[] {
  const linesOf = (phase: Phase): string[] =>
    hooks[phase].length ? [...hooks[phase].map((object) => hookLine(object, input)), 'end_hooks'] : [];
  const [install, upgrade] = [linesOf(`${moment}-install`), linesOf(`${moment}-upgrade`)];
  if (install.length && install.join() === upgrade.join()) {
    return [`# The ${moment}-install hooks, which are also the ${moment}-upgrade hooks.`, ...install];
  }
  return Object.entries({ install, upgrade }).flatMap(([operation, lines]) =>
    lines.length
      ? [`# The ${moment}-${operation} hooks.`, `if [ "$operation" = ${operation} ]; then`, ...indent(lines), 'fi']
      : [],
  );
}

function hookLine(object: PlannedObject, input: ScriptInput): string {
  const kind = runsToCompletion(object) ? [object.kind] : [];
  const words = [methodOf(object, input), ...pathsOf([object], input), ...kind, ...deletePoliciesOf(object)];
  return `hook ${words.map(shellQuote).join(' ')}`;
}

function deletePoliciesOf(object: PlannedObject): DeletePolicy[] {
  const { id, kind, hook } = object;
  // Helm never deletes a CRD, and cannot delete what has no name.
  if (!hook || !id || kind === 'CustomResourceDefinition') return [];
  const afterwards = hook.deletePolicies.filter((policy) => policy !== 'before-hook-creation');
  // Helm would stop at a Job or a Pod that an earlier run has left. Only a new one can run again.
  const isReplaced = runsToCompletion(object) || hook.deletePolicies.includes('before-hook-creation');
  return isReplaced && !NEVER_REPLACED.includes(kind) ? ['before-hook-creation', ...afterwards] : afterwards;
}

function runsToCompletion({ kind, manifest: { apiVersion } }: PlannedObject): boolean {
  return (kind === 'Job' && apiVersion === 'batch/v1') || (kind === 'Pod' && apiVersion === 'v1');
}

/** Whether `kubectl rollout status` works for a workload. It does not with the strategy `OnDelete`. */
function hasRolloutStatus({ manifest }: PlannedObject): boolean {
  return new Cursor(manifest.object).at('spec.updateStrategy.type').text !== 'OnDelete';
}

function methodOf({ id, manifest }: PlannedObject, { context }: ScriptInput): Method {
  if (!id) return 'create';
  const isRefused = checkManifest(manifest, context).some(({ rule }) => REFUSED_SERVER_SIDE.includes(rule));
  return isRefused ? 'apply_client_side' : 'apply';
}

function pathsOf(objects: readonly PlannedObject[], { paths }: ScriptInput): string[] {
  return objects.flatMap((object) => paths.get(object) ?? []);
}

function step(title: string, lines: readonly string[]): string[] {
  return lines.length ? [`step ${shellQuote(title)}`, ...lines] : [];
}

/** A command with one argument on each line, so that a change to the bundle is a small change to the script. */
function call(command: string, words: readonly string[]): string[] {
  if (words.length < 2) return words.map((word) => `${command} ${shellQuote(word)}`);
  const lines = [command, ...indent(words.map(shellQuote))];
  return lines.map((line, index) => (index < words.length ? `${line} \\` : line));
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

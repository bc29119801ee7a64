/** What a form should offer: the variables that the templates reach. */
import { type Json, type JsonObject, setKey } from '../../../data/json.ts';
import { overlaps, type Path } from '../../../data/path.ts';
import { TemplateError } from '../../../template/errors.ts';
import { Dict, List, str, toJson, type Value } from '../../../template/jinja/index.ts';
import type { Addon, UndeclaredValue } from '../../addon.ts';
import { GROUPS, HOSTNAME, HOSTVARS } from '../host-variables.ts';
import { builtInDefaults } from '../hosts.ts';
import { KUBE_VERSION } from '../kube-version.ts';
import { isVaultedVar, outrankingFile } from '../notes.ts';
import type { Job } from '../plan.ts';
import { Reach, type Use } from '../reach.ts';
import { mustRender, plan } from '../render.ts';
import { ENVIRONMENT, type Loaded } from '../variables.ts';
import { vaultedPaths } from '../vault.ts';

export function describeVariables(loaded: Loaded): Pick<Addon, 'defaults' | 'defaultsTexts' | 'undeclared'> {
  const { role, schema } = loaded;
  const reach = new Reach(role, { certain: certainTemplates(loaded) });
  const written = new Map<string, Value>();
  // The role's own defaults come first, since they are what its users set most.
  for (const { variables } of role.defaults.toReversed()) {
    for (const [key, { value }] of variables.entries()) if (!written.has(String(key))) written.set(String(key), value);
  }
  for (const [key, { value }] of role.vars.flatMap(({ variables }) => variables.entries()))
    written.set(String(key), value);
  const isOffered = (name: string): boolean =>
    (reach.uses.has(name) || reach.checked.has(name)) &&
    name !== KUBE_VERSION &&
    (!outrankingFile(role, name) || isVaultedVar(role, name));
  const defaults: JsonObject = {};
  const undeclared: UndeclaredValue[] = [];
  for (const [name, value] of written) {
    if (!isOffered(name)) continue;
    const uses = reach.uses.get(name) ?? [];
    for (const { path, sealed } of vaultedPaths(value)) undeclared.push(askForVaulted([name, ...path], sealed, uses));
    const plain = withoutVaulted(value);
    if (plain !== undefined) setKey(defaults, name, plain);
    undeclared.push(
      ...askFor(
        name,
        uses.filter(({ path }) => lacksKey(value, path.slice(1))),
      ),
    );
  }
  const builtIn = builtInDefaults(role);
  for (const [name, uses] of reach.uses) {
    const isDefined = written.has(name) || builtIn.get(name) || reach.setByTasks.has(name);
    if (isOffered(name) && !isDefined) undeclared.push(...askFor(name, uses));
  }
  if (reach.uses.has(KUBE_VERSION) && !schema?.['x-groups']) {
    undeclared.push({
      path: [KUBE_VERSION],
      required: false,
      type: 'string',
      help: 'Follows the target version unless you set it.',
    });
  }
  for (const name of reach.environment) {
    const help = `Stands in for the environment variable ${name}.`;
    undeclared.push({ path: [ENVIRONMENT, name], required: false, type: 'string', help });
  }
  const defaultsTexts = role.defaults.filter(({ variables }) =>
    variables.keys().some((name) => isOffered(String(name))),
  );
  return { defaults, undeclared, defaultsTexts: defaultsTexts.map(({ text }) => ({ prefix: [], text })) };
}

/** The manifests that the role renders when nothing is set. */
function certainTemplates(loaded: Loaded): Pick<Job, 'file' | 'options'>[] {
  if (loaded.role.lone) return [{ file: loaded.role.lone, options: {} }];
  try {
    const { jobs } = plan(loaded, { layers: [] });
    return jobs.filter((job) => job.on && !job.verbatim && !job.doubt && mustRender(job));
  } catch (error) {
    if (error instanceof TemplateError) return [];
    throw error;
  }
}

/** Whether a default lacks a key that a template reads. An empty map lacks none, because the user chooses its keys. */
function lacksKey(value: Value, [key, ...rest]: Path): boolean {
  if (!(value instanceof Dict) || !value.size || typeof key !== 'string') return false;
  const item = value.get(key);
  return !item || lacksKey(item.value, rest);
}

function isNeeded({ guarded, conditional }: Use): boolean {
  return !guarded && !conditional;
}

/**
 * A default without its vaulted parts. If they stayed, the form would write them as null when the user edits a sibling.
 */
function withoutVaulted(value: Value): Json | undefined {
  if (!vaultedPaths(value).length) return toJson(value);
  if (!(value instanceof Dict)) return undefined;
  const entries = value.entries().map(([key, item]) => [String(key), withoutVaulted(item.value)] as const);
  return Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
}

function askForVaulted(path: Path, sealed: Value, uses: Use[]): UndeclaredValue {
  const help = 'The default is encrypted with Ansible Vault. Enter its plain value.';
  const required = uses.some((use) => isNeeded(use) && overlaps(use.path, path));
  return { path, required, type: sealed instanceof List ? 'array' : 'string', secret: true, help };
}

/**
 * Declares the fields for an undefined variable: one for each key that the templates name, or a single one if they also
 * use the variable as a whole.
 */
function askFor(name: string, uses: Use[]): UndeclaredValue[] {
  if (name === HOSTVARS) {
    return [
      {
        path: [name],
        required: false,
        type: 'object',
        help: 'The variables of each host, by its name. An inventory fills them.',
      },
    ];
  }
  if (name === HOSTNAME) {
    const help = 'The host that renders the templates. With groups, it is the first of the control plane.';
    return [{ path: [name], required: uses.some(isNeeded), type: 'string', help }];
  }
  const cut = uses.map((use) => {
    const index = use.path.findIndex((step) => typeof step === 'number');
    return index === -1 ? use : { ...use, path: use.path.slice(0, index), type: 'array' as const };
  });
  return askForKeys(name, cut, 1);
}

/** Declares the fields below a common prefix. All the `uses` share the first `depth` steps of their paths. */
function askForKeys(name: string, uses: Use[], depth: number): UndeclaredValue[] {
  const byKey = new Map<string | number | undefined, Use[]>();
  for (const use of uses) {
    const sameKey = byKey.get(use.path[depth]) ?? [];
    byKey.set(use.path[depth], sameKey);
    sameKey.push(use);
  }
  const whole = byKey.get(undefined) ?? [];
  byKey.delete(undefined);
  // A test of whether the map is defined does not count as using it as a whole.
  if (byKey.size && whole.every(({ guarded, type }) => guarded && !type)) {
    return [...byKey.values()].flatMap((sameKey) => askForKeys(name, sameKey, depth + 1));
  }
  const type = name === GROUPS ? (depth > 1 ? 'array' : 'object') : byKey.size ? 'object' : typeOf(whole);
  return whole
    .slice(0, 1)
    .map(({ path }) => ({ path, required: uses.some(isNeeded), type, help: helpFor(name, whole) }));
}

/** Guesses a variable's type from its uses. It is a boolean only if every use is a condition. */
function typeOf(uses: Use[]): UndeclaredValue['type'] {
  if (uses.every(({ type }) => type === 'boolean')) return 'boolean';
  return uses.find(({ type }) => type && type !== 'boolean')?.type;
}

function helpFor(name: string, uses: Use[]): string | undefined {
  if (name === GROUPS) return 'Host names, as an inventory gives them.';
  if (name.startsWith('ansible_')) return 'A fact that Ansible gathers from the host.';
  const fallback = uses.find((use) => use.fallback !== undefined)?.fallback;
  const isShown = fallback !== undefined && fallback !== '' && !(fallback instanceof Dict || fallback instanceof List);
  return isShown ? `Unset, the template uses ${str(fallback)}.` : undefined;
}

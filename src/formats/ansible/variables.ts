/** Puts all variables in Ansible's order of precedence. */
import { getKey, type JsonObject } from '../../data/json.ts';
import { type Layer, onlyText } from '../../data/layer.ts';
import { Dict, type Host, readVariables, Scope, type Traced } from '../../template/jinja/index.ts';
import type { RenderInput } from '../addon.ts';
import { type RoleVariables, sourceWithin } from './dependencies.ts';
import { HOSTVARS } from './host-variables.ts';
import { builtInDefaults, describeHosts, roleNames } from './hosts.ts';
import { splitInventory } from './inventory/inventory.ts';
import { KUBE_VERSION, spellKubeVersion } from './kube-version.ts';
import { baseName } from './paths.ts';
import type { Reach } from './reach.ts';
import type { Role } from './role.ts';
import { type RoleFiles, reading, type VariablesFile } from './source.ts';
import { combineValues } from './values/combine.ts';
import { refuseSealed, remarkedFiles } from './vault.ts';

/** The map in the overrides that stands in for the environment of `lookup('env')`. */
export const ENVIRONMENT = 'lookup_env';

/** A role with what is known of it before any render. */
export interface Loaded {
  role: Role;
  reach: Reach;
  schema: JsonObject | undefined;
}

export interface Stack {
  /** The user's values, with the namespace that the settings name. */
  overrides: Dict;
  /** The files of an inventory that could not be read. */
  sealed: string[];
  /**
   * The scope for a task that runs inside these roles, which are listed from the outermost. The task's own variables
   * override all others.
   */
  scopeWith(taskVars: readonly Dict[], roles?: readonly RoleVariables[]): Scope;
}

/** Without a `kubeVersion`, the role's own default for it stays. */
export function stackVariables(loaded: Loaded, input: Pick<RenderInput, 'layers'> & Partial<RenderInput>): Stack {
  const { role, reach, schema } = loaded;
  const { overrides, sealed } = readOverrides(loaded, input.layers);
  const variable = namespaceVariable(schema);
  const namespace = input.settings?.namespace;
  if (variable && namespace) overrides.set(variable, { value: namespace, mark: 'unsafe' });
  const hostOf = (source: RoleFiles): Host => ({
    findTemplate: (name, from) => refuseSealed(source.find('templates', name, from)),
    findFile: (name, from) => refuseSealed(source.find('files', name, from)),
    environment: (name) => environmentOf(overrides, name),
    seed: input.seed,
  });
  const { own, hostvars } = describeHosts(role, overrides, hostOf(role.source));
  const target = Dict.of(input.kubeVersion ? [[KUBE_VERSION, spellKubeVersion(role, reach, input.kubeVersion)]] : []);
  const builtIn = builtInDefaults(role);
  const exposed = (files: VariablesFile[]): VariablesFile[] => files.filter((file) => !role.unexposed.has(file));
  const [defaults, vars] = [exposed(role.defaults), exposed(role.vars)];

  function scopeWith(taskVars: readonly Dict[], roles: readonly RoleVariables[] = []): Scope {
    const inner = roles.at(-1);
    const layers = [
      builtIn,
      ...(inner && inner.root !== role.root ? [roleNames(baseName(inner.root), inner.root)] : []),
      ...[...defaults, ...roles.flatMap((each) => each.defaults)].map(({ variables }) => variables),
      target,
      own,
      ...[...vars, ...roles.flatMap((each) => each.vars)].map(({ variables }) => variables),
      overrides,
      ...taskVars,
    ];
    return new Scope(layers, hostOf(sourceWithin(role.source, roles))).bind(hostvars ? [[HOSTVARS, hostvars]] : []);
  }

  return { overrides, sealed, scopeWith };
}

export function namespaceVariable(schema: JsonObject | undefined): string | undefined {
  const name = getKey(schema, 'x-namespace-variable');
  return typeof name === 'string' ? name : undefined;
}

function readOverrides({ role, reach }: Loaded, layers: readonly Layer[]): Pick<Stack, 'overrides' | 'sealed'> {
  const only = onlyText(layers);
  const isPlain = only && !splitInventory([only]).inventory;
  const text = isPlain ? only.text : combineValues(role, reach, layers);
  return { overrides: isPlain ? reading(only, readVariables) : readVariables(text), sealed: remarkedFiles(text) };
}

function environmentOf(overrides: Dict, name: string): Traced {
  const map = overrides.get(ENVIRONMENT)?.value;
  const value = map instanceof Dict ? map.get(name)?.value : undefined;
  const isText = typeof value !== 'object' && value !== undefined;
  return { value: isText ? String(value) : '', at: [[ENVIRONMENT, name]] };
}

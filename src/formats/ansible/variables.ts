/** Puts all variables in Ansible's order of precedence. */
import { getKey, type JsonObject } from '../../data/json.ts';
import { Dict, type Host, readVariables, Scope, type Traced } from '../../template/jinja/index.ts';
import type { RenderInput, ValuesInput } from '../addon.ts';
import { builtInDefaults, describeHosts, HOSTVARS } from './hosts.ts';
import { splitInventory } from './inventory/inventory.ts';
import { KUBE_VERSION, spellKubeVersion } from './kube-version.ts';
import type { Reach } from './reach.ts';
import type { Role } from './role.ts';
import { reading } from './source.ts';
import { combineValues } from './values/combine.ts';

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
  scopeWith(taskVars: readonly Dict[]): Scope;
}

/** Without a `kubeVersion`, the role's own default for it stays. */
export function stackVariables(loaded: Loaded, input: Pick<RenderInput, 'values'> & Partial<RenderInput>): Stack {
  const { role, reach, schema } = loaded;
  const overrides = readOverrides(loaded, input.values);
  const variable = namespaceVariable(schema);
  const namespace = input.settings?.namespace;
  if (variable && namespace) overrides.set(variable, { value: namespace, mark: 'unsafe' });
  const { findTemplate, findFile } = role.source;
  const host: Host = {
    findTemplate,
    findFile,
    environment: (name) => environmentOf(overrides, name),
    seed: input.seed,
  };
  const { own, hostvars } = describeHosts(role, overrides, host);
  const target = Dict.of(input.kubeVersion ? [[KUBE_VERSION, spellKubeVersion(role, reach, input.kubeVersion)]] : []);
  const below = [
    builtInDefaults(role),
    ...role.defaults.map(({ variables }) => variables),
    target,
    own,
    ...role.vars.map(({ variables }) => variables),
  ];
  return {
    overrides,
    scopeWith: (taskVars) =>
      new Scope([...below, ...taskVars, overrides], host).bind(hostvars ? [[HOSTVARS, hostvars]] : []),
  };
}

export function namespaceVariable(schema: JsonObject | undefined): string | undefined {
  const name = getKey(schema, 'x-namespace-variable');
  return typeof name === 'string' ? name : undefined;
}

function readOverrides({ role, reach }: Loaded, values: ValuesInput): Dict {
  const [only] = values.files;
  const isPlain = only && values.files.length === 1 && !values.set.length && !splitInventory(values.files).inventory;
  return isPlain ? reading(only, readVariables) : readVariables(combineValues(role, reach, values));
}

function environmentOf(overrides: Dict, name: string): Traced {
  const map = overrides.get(ENVIRONMENT)?.value;
  const value = map instanceof Dict ? map.get(name)?.value : undefined;
  const isText = typeof value !== 'object' && value !== undefined;
  return { value: isText ? String(value) : '', at: [[ENVIRONMENT, name]] };
}

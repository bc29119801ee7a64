import type { Files, TextFile } from '../../data/files.ts';
import { inFile } from '../../data/input-error.ts';
import { getKey, type JsonObject } from '../../data/json.ts';
import { onlyText } from '../../data/layer.ts';
import { readValues } from '../../data/yaml/values.ts';
import { Renderer } from '../../template/jinja/index.ts';
import type { Addon } from '../addon.ts';
import type { Traits } from '../traits.ts';
import { describeVariables } from './form/describe.ts';
import { readDescription, readSchema } from './form/schema.ts';
import { KUBE_VERSION } from './kube-version.ts';
import { Reach } from './reach.ts';
import { evaluate, plan, render, switchesOf } from './render.ts';
import { loadRole, type Role } from './role.ts';
import { combineValues } from './values/combine.ts';
import { exportValues } from './values/export.ts';
import { type Stack, stackVariables } from './variables.ts';

const TRAITS: Traits = {
  merge: 'top-level',
  nullDeletes: false,
  takesValues: true,
  hasVariables: true,
  printsText: true,
  takesApiVersions: false,
  fixesNamespaces: false,
  imports: 'inventory',
  valueReference: String.raw`([A-Za-z_][\w.]*)`,
};

export function loadRoleAddon(files: Files, entry: string, name: string): Addon {
  const role = loadRole(files, entry, name);
  const reach = new Reach(role);
  const loaded = { role, reach, schema: readSchema(role, reach) };
  const version = getKey(loaded.schema, 'x-version');
  return {
    format: 'ansible',
    traits: TRAITS,
    dialect: 'python',
    // A schema with `x-namespace` means that the role has its own field for the namespace, or needs a fixed one. It
    // then takes no namespace setting.
    defaultNamespace: getKey(loaded.schema, 'x-namespace') === undefined ? 'default' : undefined,
    name: role.name,
    version: typeof version === 'string' ? version : '',
    description: readDescription(role),
    schema: loaded.schema,
    ...describeVariables(loaded),
    templates: traceableFiles(role, reach),
    kubeVersionField: [KUBE_VERSION],
    render: (input) => render(loaded, input),
    defaultKubeVersion: kubeVersionIn(stackVariables(loaded, { layers: [] })),
    switches: (input) => (role.lone ? undefined : switchesOf(plan(loaded, input).jobs)),
    kubeVersionOf: (layers) => {
      const stack = stackVariables(loaded, { layers });
      return stack.overrides.get(KUBE_VERSION) && kubeVersionIn(stack);
    },
    readOverrides(layers) {
      const read = (): JsonObject => readValues(combineValues(role, reach, layers), 'python');
      const only = onlyText(layers);
      return only ? inFile(only.name, read) : read();
    },
    combineValues: (layers) => combineValues(role, reach, layers),
    exportValues: (input) => exportValues(loaded, input),
  };
}

function traceableFiles({ templates, borrowed, source, lone }: Role, reach: Reach): TextFile[] {
  const copied = lone ? [] : [...source.files.keys()].filter((path) => /(^|\/)files\/.*\.ya?ml$/.test(path));
  return [...new Set([...templates, ...borrowed, ...reach.included, ...copied.map((path) => source.text(path))])];
}

function kubeVersionIn({ scopeWith }: Stack): string | undefined {
  const version = evaluate(new Renderer(), KUBE_VERSION, scopeWith([]));
  return typeof version === 'string' || typeof version === 'number' ? String(version) : undefined;
}

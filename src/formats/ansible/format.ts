import type { Files, TextFile } from '../../data/files.ts';
import { getKey } from '../../data/json.ts';
import { Renderer } from '../../template/jinja/index.ts';
import type { Addon, Format } from '../addon.ts';
import { describeVariables } from './form/describe.ts';
import { readDescription, readSchema } from './form/schema.ts';
import { KUBE_VERSION } from './kube-version.ts';
import { findEntries } from './layout.ts';
import { Reach } from './reach.ts';
import { evaluate, plan, render, switchesOf } from './render.ts';
import { loadRole, type Role, selectRole } from './role.ts';
import { combineValues } from './values/combine.ts';
import { exportValues } from './values/export.ts';
import { type Stack, stackVariables } from './variables.ts';

/** An Ansible role, a role of a Kubespray checkout, or one Jinja template. */
export const ansibleFormat: Format = { entries: findEntries, select: selectRole, load };

function load(files: Files, entry: string, name: string): Addon {
  const role = loadRole(files, entry, name);
  const reach = new Reach(role);
  const loaded = { role, reach, schema: readSchema(role, reach) };
  const version = getKey(loaded.schema, 'x-version');
  return {
    format: 'ansible',
    dialect: 'python',
    name: role.name,
    version: typeof version === 'string' ? version : '',
    description: readDescription(role),
    schema: loaded.schema,
    ...describeVariables(loaded),
    templates: traceableFiles(role, reach),
    kubeVersionField: [KUBE_VERSION],
    render: (input) => render(loaded, input),
    defaultKubeVersion: kubeVersionIn(stackVariables(loaded, { values: { files: [], set: [] } })),
    switches: (input) => (role.lone ? undefined : switchesOf(plan(loaded, input).jobs)),
    kubeVersionOf: (values) => {
      const stack = stackVariables(loaded, { values });
      return stack.overrides.get(KUBE_VERSION) && kubeVersionIn(stack);
    },
    combineValues: (values) => combineValues(role, reach, values),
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

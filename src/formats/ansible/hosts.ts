/** The variables that Ansible makes from the inventory. The overrides stand in for it with `groups` and `hostvars`. */
import { Dict, type Host, List, Scope, scopeView, type Traced } from '../../template/jinja/index.ts';
import { dependOn } from '../../template/trace.ts';
import { GROUPS, HOSTNAME, HOSTVARS } from './host-variables.ts';
import { ADDRESS_FACTS, CLUSTER_GROUP, CONTROL_PLANE_GROUP } from './kubespray.ts';
import type { Role } from './role.ts';

/** These variables are written as expressions over `groups` and the host's name, so that they are traced to those. */
const FROM_INVENTORY = Dict.of([
  ['inventory_hostname_short', "{{ inventory_hostname.split('.')[0] }}"],
  [
    'group_names',
    "{{ groups | dict2items | selectattr('value', 'contains', inventory_hostname) | map(attribute='key') | reject('==', 'all') | sort(case_sensitive=true) }}",
  ],
  ...['ansible_play_hosts_all', 'ansible_play_hosts', 'ansible_play_batch'].map((name): [string, string] => [
    name,
    `{{ groups.${CLUSTER_GROUP} | default(groups.all) }}`,
  ]),
]);

export function roleNames(name: string, root: string): Dict {
  return new Dict([
    ['role_name', { value: name, mark: 'unsafe' }],
    ['role_path', { value: `/${root}`, mark: 'unsafe' }],
  ]);
}

/** The variables that Ansible supplies, which have a lower precedence than any default. */
export function builtInDefaults({ name, root, inCheckout }: Role): Dict {
  const own = roleNames(name, root);
  return new Dict([FROM_INVENTORY, own, ...(inCheckout ? [ADDRESS_FACTS] : [])].flatMap((layer) => layer.entries()));
}

/** The host that renders the templates. */
export function renderingHost(groups: ReadonlyMap<string, readonly string[]>): string | undefined {
  return groups.get(CONTROL_PLANE_GROUP)?.[0] ?? groups.get('all')?.[0] ?? [...groups.values()].flat()[0];
}

interface Hosts {
  /** The host's name and its own entry of `hostvars`. Only the user's values override these. */
  own: Dict;
  hostvars: Traced | undefined;
}

export function describeHosts(role: Role, values: Dict, host: Host): Hosts {
  const groups = new Map(
    dictEntries(values.get(GROUPS)).map(([name, { value }]) => [
      name,
      value instanceof List ? value.values().map(String) : [],
    ]),
  );
  const entries = new Map(
    dictEntries(values.get(HOSTVARS)).map(([name, { value }]) => [name, value instanceof Dict ? value : new Dict()]),
  );
  const named = values.get(HOSTNAME)?.value;
  const current = typeof named === 'string' ? named : renderingHost(groups);
  if (current === undefined) return { own: new Dict(), hostvars: undefined };

  const nameOf = (name: string): Dict => new Dict([[HOSTNAME, { value: name, mark: 'unsafe' }]]);
  const perHost = new Set([...entries.values()].flatMap((entry) => entry.keys()));
  const shared = new Dict(values.entries().filter(([name]) => !perHost.has(name)));
  const base = builtInDefaults(role);
  const views = new Dict();
  const hostvars = { value: views, deps: dependOn([HOSTVARS]) };
  for (const name of new Set([current, ...[...groups.values()].flat(), ...entries.keys()])) {
    const entry = entries.get(name) ?? new Dict();
    // As in Ansible, another host's variables lack the role's defaults.
    const layers = name === current ? [base, entry, values, nameOf(name)] : [base, shared, entry, nameOf(name)];
    let scope: Scope | undefined;
    views.set(name, { value: scopeView(() => (scope ??= new Scope(layers, host).bind([[HOSTVARS, hostvars]]))) });
  }
  return { own: new Dict([...(entries.get(current)?.entries() ?? []), ...nameOf(current).entries()]), hostvars };
}

function dictEntries(traced: Traced | undefined): [string, Traced][] {
  return traced?.value instanceof Dict ? traced.value.entries().map(([key, item]) => [String(key), item]) : [];
}

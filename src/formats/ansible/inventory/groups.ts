/** Hosts and groups, as Ansible's inventory plugins build them. */
import { InputError } from '../../../data/input-error.ts';
import { IMPLIED_GROUPS } from '../kubespray.ts';
import type { Variables } from '../values/written.ts';

const MAX_HOSTS = 10_000;
const MAX_GROUPS = 1000;

export interface Group {
  name: string;
  hosts: Set<string>;
  children: Set<Group>;
  variables: Variables;
}

export class Groups {
  readonly groups = new Map<string, Group>();
  /** The variables on each host's own line. */
  readonly hosts = new Map<string, Variables>();

  constructor() {
    this.group('all').children.add(this.group('ungrouped'));
  }

  group(name: string): Group {
    const group = this.groups.get(name) ?? { name, hosts: new Set(), children: new Set(), variables: new Map() };
    this.groups.set(name, group);
    if (this.groups.size > MAX_GROUPS)
      throw new InputError(`the inventory has more than the limit of ${MAX_GROUPS} groups`);
    return group;
  }

  /** The pattern may hold ranges, as in `node[01:20]`, and end in a port. */
  addHosts(pattern: string, group: Group, variables: Variables): void {
    const [, names = pattern, port] = /^((?:\[[^\]]*\]|[^:[])+):(\d+)$/.exec(pattern) ?? [];
    for (const name of expandRanges(names)) {
      group.hosts.add(name);
      this.hosts.set(
        name,
        new Map([...(this.hosts.get(name) ?? []), ...(port ? [['ansible_port', port] as const] : []), ...variables]),
      );
      if (this.hosts.size > MAX_HOSTS) throw tooManyHosts();
    }
  }

  /**
   * Fills in the implied groups `all` and `ungrouped`. Returns the hosts of each group, and the groups in order of
   * precedence, parents first.
   */
  resolve(): { members: Map<string, string[]>; byPrecedence: Group[] } {
    const all = this.group('all');
    const ungrouped = this.group('ungrouped');
    const others = (): Group[] => [...this.groups.values()].filter((group) => group !== all && group !== ungrouped);
    const adopt = (): void => {
      const children = new Set([...this.groups.values()].flatMap((group) => [...group.children]));
      for (const group of others()) if (!children.has(group)) all.children.add(group);
    };
    const grouped = new Set(others().flatMap((group) => [...group.hosts]));
    ungrouped.hosts = new Set([...this.hosts.keys()].filter((host) => !grouped.has(host)));
    adopt();
    const order = hostsOf(all);
    for (const [name, sources] of IMPLIED_GROUPS) {
      const joining = new Set(sources.flatMap((source) => hostsOf(this.groups.get(source))));
      const present = new Set(hostsOf(this.groups.get(name)));
      for (const host of order) if (joining.has(host) && !present.has(host)) this.group(name).hosts.add(host);
    }
    adopt();
    const depths = this.depths();
    const priority = ({ variables }: Group): number => Number(variables.get('ansible_group_priority') ?? 1) || 0;
    const byPrecedence = [...this.groups.values()].sort(
      (a, b) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0) || priority(a) - priority(b) || (a.name < b.name ? -1 : 1),
    );
    return {
      members: new Map([...this.groups].map(([name, group]) => [name, group === all ? order : hostsOf(group)])),
      byPrecedence,
    };
  }

  /** The depth of each group, which is the length of the longest path to it from `all`. */
  private depths(): Map<Group, number> {
    const depths = new Map<Group, number>();
    let level = new Set(this.groups.values());
    for (let depth = 0; level.size; depth++) {
      for (const group of level) depths.set(group, depth);
      const next = new Set([...level].flatMap((group) => [...group.children]));
      const [member] = next;
      if (member && next.size === level.size)
        throw new InputError(`the groups around ${member.name} contain each other`);
      level = next;
    }
    return depths;
  }
}

/** A group's own hosts, then those of its children, level by level. */
function hostsOf(group: Group | undefined): string[] {
  const descendants = new Set(group ? [group] : []);
  for (const { children } of descendants) for (const child of children) descendants.add(child);
  return [...new Set([...descendants].flatMap(({ hosts }) => [...hosts]))];
}

function expandRanges(pattern: string): string[] {
  let names = [''];
  for (const [piece, from, to = '', step] of pattern.matchAll(
    /\[(\d*|[a-zA-Z]):(\d+|[a-zA-Z])(?::(\d+))?\]|[^[]+|\[/g,
  )) {
    const endings = from === undefined ? [piece] : expandRange(from || '0', to, Number(step) || 1);
    if (names.length * endings.length > MAX_HOSTS) throw tooManyHosts();
    names = names.flatMap((name) => endings.map((ending) => name + ending));
  }
  return names;
}

function expandRange(from: string, to: string, step: number): string[] {
  const isNumeric = /\d/.test(from);
  const [first, last] = [from, to].map((end) => (isNumeric ? Number(end) : end.charCodeAt(0))) as [number, number];
  if (Number.isNaN(last) || last < first) throw new InputError(`the host range [${from}:${to}] does not run upwards`);
  if ((last - first) / step > MAX_HOSTS) throw tooManyHosts();
  return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => first + index * step).map(
    (code) =>
      isNumeric ? String(code).padStart(from.startsWith('0') ? from.length : 0, '0') : String.fromCharCode(code),
  );
}

function tooManyHosts(): InputError {
  return new InputError(`the inventory has more than the limit of ${MAX_HOSTS.toLocaleString('en')} hosts`);
}

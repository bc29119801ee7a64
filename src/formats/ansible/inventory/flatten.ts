/** Turns an inventory into overrides: the variables of the rendering host that the templates can use. */
import { GROUPS, HOSTNAME, HOSTVARS } from '../host-variables.ts';
import { renderingHost } from '../hosts.ts';
import { KUBE_VERSION } from '../kube-version.ts';
import { CLUSTER_GROUP, CONTROL_PLANE_GROUP } from '../kubespray.ts';
import { outrankingFile } from '../notes.ts';
import { Reach } from '../reach.ts';
import type { Role } from '../role.ts';
import { toValues, type Variables, type Written, writeString } from '../values/written.ts';
import type { Inventory } from './inventory.ts';

export function flattenInventory(inventory: Inventory, role: Role): { variables: Variables; remarks: string[] } {
  const { groups, folders } = inventory;
  const { members, byPrecedence } = groups.resolve();
  const memberSets = new Map([...members].map(([name, hosts]) => [name, new Set(hosts)]));
  const host = renderingHost(members);

  /** An inventory that lists no host yet, as Kubespray's sample, is read for a host of the control plane. */
  function variablesOf(name: string | undefined): Variables {
    const own =
      name === undefined
        ? ['all', CLUSTER_GROUP, CONTROL_PLANE_GROUP]
        : byPrecedence.map((group) => group.name).filter((group) => memberSets.get(group)?.has(name));
    const layers = [
      ...own.map((group) => groups.groups.get(group)?.variables),
      ...[own.slice(0, 1), own.slice(1)].flatMap((tier) =>
        folders.flatMap(({ groupFiles }) => tier.map((group) => groupFiles.get(group))),
      ),
      groups.hosts.get(name ?? ''),
      ...folders.map(({ hostFiles }) => hostFiles.get(name ?? '')),
    ];
    return new Map(layers.flatMap((layer) => [...(layer ?? [])]));
  }

  const seen = variablesOf(host);
  const reach = new Reach(role, { values: [toValues(seen)] });
  const isKept = ([name]: [string, Written]): boolean => reach.has(name) || name === KUBE_VERSION;
  const kept = [...seen].filter(isKept);
  const outranked = kept.map(([name]) => name).filter((name) => outrankingFile(role, name));
  const variables: Variables = new Map(kept.filter(([name]) => !outranked.includes(name)));

  if ([GROUPS, HOSTVARS, HOSTNAME].some((name) => reach.uses.has(name))) {
    variables.set(GROUPS, new Map([...members].map(([name, hosts]) => [writeString(name), hosts.map(writeString)])));
  }
  if (reach.uses.has(HOSTVARS)) {
    const hosts = (members.get('all') ?? []).map((name): [string, Variables] => [
      writeString(name),
      new Map([...variablesOf(name)].filter(isKept)),
    ]);
    const differences = withoutShared(hosts);
    if (differences.size) variables.set(HOSTVARS, differences);
  }
  const ofHost = [groups.hosts.get(host ?? ''), ...folders.map(({ hostFiles }) => hostFiles.get(host ?? ''))];
  const isOwn = (name: string): boolean => ofHost.some((layer) => layer?.has(name));
  // Warn about variables that only this host sets. That is needless if `hostvars` is kept, because the export then
  // leaves them out.
  const own = groups.hosts.size > 1 && !variables.has(HOSTVARS) ? [...variables.keys()].filter(isOwn) : [];
  const remarks = [
    ...outranked.map(
      (name) => `The inventory's ${name} is left out, since ${outrankingFile(role, name)} wins over it.`,
    ),
    ...own.map((name) => `${name} is set for the host ${host} alone. Remove it before this goes to group_vars.`),
  ];
  return { variables, remarks };
}

/** Drops each variable that every host gets from the same definition, such as one in `group_vars/all`. */
function withoutShared(hosts: [string, Variables][]): Variables {
  const shared = new Set(
    [...(hosts[0]?.[1] ?? [])]
      .filter(([name, value]) => hosts.every(([, own]) => own.get(name) === value))
      .map(([name]) => name),
  );
  const rest = hosts.map(([host, own]): [string, Variables] => [
    host,
    new Map([...own].filter(([name]) => !shared.has(name))),
  ]);
  return new Map(rest.filter(([, own]) => own.size));
}

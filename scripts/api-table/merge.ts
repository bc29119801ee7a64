import type { KindEntry, Span, Table } from '../../src/kube/api/table.ts';
import { NEWEST_MINOR, OLDEST_MINOR } from '../../src/kube/versions.ts';
import type { FieldFacts, Snapshot } from './snapshot.ts';

/** Types of kubernetes/apimachinery that only kinds newer than every server use. */
const UNPUBLISHED: Snapshot['types'] = {
  'meta.v1.GroupResource': { group: { type: 'string' }, resource: { type: 'string' } },
};

/** One snapshot for each minor version: the server's word where there is a server, and else the source's. */
function fillGaps(servers: Snapshot[], sources: Snapshot[]): Snapshot[] {
  return sources.map((source) => {
    const { minor } = source;
    const before = servers.findLast((server) => server.minor <= minor);
    const after = servers.find((server) => server.minor >= minor);
    if (before?.minor === minor) {
      return { minor, kinds: { ...source.kinds, ...before.kinds }, types: { ...source.types, ...before.types } };
    }
    // kubernetes/api lacks ObjectMeta, CRDs and APIServices: those come from the nearest server.
    const nearest = after ?? before;
    const foreign = ([key]: [string, unknown]): boolean => /^(meta|apiextensions|apiregistration)\./.test(key);
    const kinds = { ...Object.fromEntries(Object.entries(nearest?.kinds ?? {}).filter(foreign)) };
    for (const [key, kind] of Object.entries(source.kinds)) {
      const isNew = !sources.some((earlier) => earlier.minor === before?.minor && key in earlier.kinds);
      const stable = !after && isNew && /v\d+ /.test(key);
      const kept = key in (before?.kinds ?? {}) && minor < (kind.removed ?? Number.POSITIVE_INFINITY);
      kinds[key] = { ...kind, served: stable || kept || key in (after?.kinds ?? {}) };
    }
    const types = {
      ...UNPUBLISHED,
      ...Object.fromEntries(Object.entries(nearest?.types ?? {}).filter(foreign)),
      ...source.types,
    };
    return { minor, kinds, types };
  });
}

/** The first and last minor, left open where they are those of `whole`. */
function spanOf(minors: number[], whole: number[] = [OLDEST_MINOR, NEWEST_MINOR]): Span {
  const [first, last] = [Math.min(...minors), Math.max(...minors)];
  return { ...(first > Math.min(...whole) && { since: first }), ...(last < Math.max(...whole) && { until: last }) };
}

function mergeKind(key: string, snapshots: Snapshot[]): KindEntry {
  const known = snapshots.flatMap(({ minor, kinds }) => (kinds[key] ? [{ minor, ...kinds[key] }] : []));
  const served = known.filter((kind) => kind.served);
  const latest = served.at(-1) ?? known.at(-1);
  return {
    ...(served.length && { type: latest?.type }),
    namespaced: latest?.namespaced ?? true,
    ...spanOf((served.length ? served : known).map(({ minor }) => minor)),
    deprecated: known.findLast((kind) => kind.deprecated)?.deprecated,
    removed: known.findLast((kind) => kind.removed)?.removed,
  };
}

/** Only a server can tell that the constants of a type are all that a field takes. A beta type follows its v1. */
function isEnum(type: string, field: string, servers: Snapshot[]): boolean {
  const stable = type.replace(/^extensions\./, 'networking.').replace(/\.v\d\w*\./, '.v1.');
  return servers.some(({ types }) => types[type]?.[field]?.values ?? types[stable]?.[field]?.values);
}

export function mergeSnapshots(servers: Snapshot[], sources: Snapshot[]): Table {
  const snapshots = fillGaps(servers, sources);
  const table: Table = { kinds: {}, types: {} };
  const pending = new Set<string>();
  for (const key of [...new Set(snapshots.flatMap(({ kinds }) => Object.keys(kinds)))].sort()) {
    const kind = mergeKind(key, snapshots);
    table.kinds[key] = kind;
    if (kind.type) pending.add(kind.type);
  }
  for (const type of pending) {
    const versions = snapshots.filter(({ types }) => type in types);
    if (!versions.length) throw new Error(`no version declares ${type}`);
    const whole = versions.map(({ minor }) => minor);
    const entries: Table['types'][string] = {};
    for (const field of [...new Set(versions.flatMap(({ types }) => Object.keys(types[type] ?? {})))].sort()) {
      const history = (from: Snapshot[]): (FieldFacts & { minor: number })[] =>
        from.flatMap(({ minor, types }) => (types[type]?.[field] ? [{ minor, ...types[type][field] }] : []));
      const facts = history(versions);
      const [published, declared] = [history(servers), history(sources)];
      const name = (published.at(-1) ?? facts.at(-1))?.type ?? 'any';
      const span = spanOf(
        facts.map(({ minor }) => minor),
        whole,
      );
      const values = isEnum(type, field, servers) ? mergeValues([...published, ...declared]) : undefined;
      const nonEmpty = values && !('' in values) && (name !== 'string' || declared.at(-1)?.pointer);
      const details = { ...span, ...(values && { values }), ...(nonEmpty && { nonEmpty: true }) };
      entries[field] = Object.keys(details).length ? { type: name, ...details } : name;
      const struct = /\w+\.\w+\.\w+$/.exec(name)?.[0];
      if (struct) pending.add(struct);
    }
    table.types[type] = entries;
  }
  return table;
}

/** Each value of an enum, with the minor that brought it, or 0 for those that it always had. */
function mergeValues(facts: (FieldFacts & { minor: number })[]): Record<string, number> | undefined {
  const listed = facts.filter((fact) => fact.values).sort((a, b) => a.minor - b.minor);
  const values: Record<string, number> = {};
  for (const { minor, values: names = [] } of listed) {
    for (const name of names) values[name] ??= minor === listed[0]?.minor ? 0 : minor;
  }
  return listed.length ? values : undefined;
}

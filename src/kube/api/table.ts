import generated from './table.generated.json';

/** Minor versions, both included. An absent end is open. */
export interface Span {
  since?: number;
  until?: number;
}

/**
 * A kind in the table. It has no `type` if no server of the table serves it by default, and its span of versions then
 * comes from the source code.
 */
export interface KindEntry extends Span {
  type?: string;
  namespaced: boolean;
  deprecated?: number;
  removed?: number;
}

export interface FieldEntry extends Span {
  /**
   * A key of `types`, or `string`, `bool`, `int32`, `int64`, `number`, `bytes`, `quantity`, `int-or-string`, `time` or
   * `any`. `[]T` is a list, `{}T` a map, `list|T` one T or a list of them, and `bool|T` a T or a boolean.
   */
  type: string;
  /** The values of an enum, each with the minor that brought it. */
  values?: Record<string, number>;
  /** Whether `""` is refused, where other enums take it for their default. */
  nonEmpty?: boolean;
}

/** What `scripts/api-table` generates. Kinds are keyed `apps/v1 Deployment`, and types `apps.v1.Deployment`. */
export interface Table {
  kinds: Record<string, KindEntry>;
  types: Record<string, Record<string, string | FieldEntry>>;
}

export interface ApiKind extends KindEntry {
  apiVersion: string;
  kind: string;
}

const TABLE: Table = generated;

const KINDS = new Map(
  Object.entries(TABLE.kinds).map(([key, entry]): [string, ApiKind] => {
    const [apiVersion = '', kind = ''] = key.split(' ');
    return [key, { ...entry, apiVersion, kind }];
  }),
);

export const API_KINDS: readonly ApiKind[] = [...KINDS.values()];

export function inSpan({ since = 0, until = Number.POSITIVE_INFINITY }: Span, minor: number): boolean {
  return since <= minor && minor <= until;
}

export function splitApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.lastIndexOf('/');
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}

export function findKind(apiVersion: string, kind: string): ApiKind | undefined {
  return KINDS.get(`${apiVersion} ${kind}`);
}

/** Whether a server with default settings takes it. */
export function isServed(entry: ApiKind, minor: number): boolean {
  return entry.type !== undefined && inSpan(entry, minor);
}

/** The best apiVersion under which that version serves a built-in kind: the one that will last longest. */
export function preferredApiVersion(kind: string, minor: number): string | undefined {
  const lifetime = (entry: ApiKind): number => entry.until ?? Number.MAX_SAFE_INTEGER;
  const served = API_KINDS.filter((entry) => entry.kind === kind && isServed(entry, minor));
  return served.sort((a, b) => lifetime(b) - lifetime(a) || b.apiVersion.localeCompare(a.apiVersion))[0]?.apiVersion;
}

/** A field, with a name such as `PodSpec.hostUsers`. */
export interface NamedField extends FieldEntry {
  id: string;
}

const FIELDS = new Map<string, ReadonlyMap<string, NamedField>>();

/** A struct's name without its group and version. */
export function structName(type: string): string {
  return type.slice(type.lastIndexOf('.') + 1);
}

/** The fields that a struct has in any version. Undefined for every other type. */
export function fieldsOf(type: string): ReadonlyMap<string, NamedField> | undefined {
  const known = FIELDS.get(type);
  if (known || !Object.hasOwn(TABLE.types, type)) return known;
  const fields = new Map<string, NamedField>();
  for (const [name, entry] of Object.entries(TABLE.types[type] ?? {})) {
    fields.set(name, { id: `${structName(type)}.${name}`, ...(typeof entry === 'string' ? { type: entry } : entry) });
  }
  FIELDS.set(type, fields);
  return fields;
}

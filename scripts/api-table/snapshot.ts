export interface KindFacts {
  type: string;
  namespaced: boolean;
  served: boolean;
  deprecated?: number;
  removed?: number;
}

export interface FieldFacts {
  /** As `src/kube/api/table.ts` describes it. */
  type: string;
  values?: string[];
  /** Whether Go holds it by pointer, so that `""` differs from nothing. */
  pointer?: boolean;
  /** The tags `patchStrategy` and `patchMergeKey`. */
  patch?: { strategy: string; key?: string };
}

/** The API of one minor version. Kinds are keyed `apps/v1 Deployment`, and types `apps.v1.Deployment`. */
export interface Snapshot {
  minor: number;
  kinds: Record<string, KindFacts>;
  types: Record<string, Record<string, FieldFacts>>;
}

/** Types whose JSON form is not that of their Go fields. */
export const SCALAR_TYPES = new Map([
  ['Quantity', 'quantity'],
  ['IntOrString', 'int-or-string'],
  ['Time', 'time'],
  ['MicroTime', 'time'],
  ['RawExtension', 'any'],
  ['FieldsV1', 'any'],
  ['JSON', 'any'],
  ['JSONSchemaPropsOrStringArray', 'any'],
]);

/** One entry a line, so that a new version reads well as a diff. */
export function formatSection(entries: object): string {
  const lines = Object.entries(entries).map(([key, entry]) => `${JSON.stringify(key)}:${JSON.stringify(entry)}`);
  return `{\n${lines.sort().join(',\n')}\n}`;
}

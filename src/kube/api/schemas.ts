import { getKey, isObject, type Json, type JsonObject, setKey } from '../../data/json.ts';
import { getAt } from '../../data/path.ts';
import { API_KINDS, fieldsOf, inSpan, isServed, type NamedField, splitApiVersion, structName } from './table.ts';

const SCALARS = new Map<string, JsonObject>([
  ['string', { type: 'string' }],
  ['bytes', { type: 'string' }],
  ['time', { type: 'string' }],
  ['bool', { type: 'boolean' }],
  ['int32', { type: 'integer' }],
  ['int64', { type: 'integer' }],
  ['number', { type: 'number' }],
  ['quantity', { 'x-kubernetes-int-or-string': true, format: 'quantity' }],
  ['int-or-string', { 'x-kubernetes-int-or-string': true }],
]);

/** Enums that the server enforces and its OpenAPI document leaves out. */
const UNLISTED_ENUMS = new Map([
  ['LabelSelectorRequirement.operator', ['In', 'NotIn', 'Exists', 'DoesNotExist']],
  ['MetricSpec.type', ['Resource', 'ContainerResource', 'Pods', 'Object', 'External']],
  ['MetricTarget.type', ['Utilization', 'AverageValue', 'Value']],
  ['HPAScalingPolicy.type', ['Pods', 'Percent']],
  ['HPAScalingRules.selectPolicy', ['Max', 'Min', 'Disabled']],
  ['StatefulSetPersistentVolumeClaimRetentionPolicy.whenDeleted', ['Retain', 'Delete']],
  ['StatefulSetPersistentVolumeClaimRetentionPolicy.whenScaled', ['Retain', 'Delete']],
]);

/** The schemas of built-in kinds and of custom resources, all in the form that a CRD uses. */
export class KindSchemas {
  private readonly structs = new Map<string, JsonObject>();

  /** `definitionsOf` gives the CRDs that may define a kind. */
  constructor(
    private readonly minor: number,
    private readonly definitionsOf: (kind: string) => readonly JsonObject[],
  ) {}

  /** `apiVersions` are those that the object may have, as far as they are known. Of an unknown kind it has the metadata. */
  of(kind: string, apiVersions: readonly string[]): JsonObject {
    const groups = apiVersions.map((apiVersion) => splitApiVersion(apiVersion).group);
    const isInGroup = (group: Json | undefined): boolean => !groups.length || groups.includes(String(group));
    const builtIn = API_KINDS.filter(
      (entry) =>
        entry.kind === kind && isServed(entry, this.minor) && isInGroup(splitApiVersion(entry.apiVersion).group),
    ).toSorted((a, b) => b.apiVersion.localeCompare(a.apiVersion));
    const type = (builtIn.find(({ apiVersion }) => apiVersions.includes(apiVersion)) ?? builtIn[0])?.type;
    if (type) return this.ofType(type);

    const definition = this.definitionsOf(kind).find(
      (crd) => getAt(crd, ['spec', 'names', 'kind']) === kind && isInGroup(getAt(crd, ['spec', 'group'])),
    );
    const listed = getAt(definition, ['spec', 'versions']);
    const versions = Array.isArray(listed) ? listed : [];
    const version =
      versions.find((entry) => apiVersions.some((wanted) => wanted.endsWith(`/${getKey(entry, 'name')}`))) ??
      versions.find((entry) => getKey(entry, 'storage'));
    const properties = getAt(version, ['schema', 'openAPIV3Schema', 'properties']);
    const metadata = this.ofType('meta.v1.ObjectMeta');
    return { type: 'object', properties: { ...(isObject(properties) && properties), metadata } };
  }

  private ofType(type: string, field?: NamedField): JsonObject {
    if (type.startsWith('[]')) return { type: 'array', items: this.ofType(type.slice(2), field) };
    if (type.startsWith('{}')) return { type: 'object', additionalProperties: this.ofType(type.slice(2), field) };
    const fields = fieldsOf(type);
    if (fields) return this.ofStruct(type, fields);
    const listed = Object.entries(field?.values ?? {}).filter(([value, since]) => value && since <= this.minor);
    const values = listed.length ? listed.map(([value]) => value) : UNLISTED_ENUMS.get(field?.id ?? '');
    return values ? { type: 'string', enum: values } : (SCALARS.get(type) ?? {});
  }

  private ofStruct(type: string, fields: ReadonlyMap<string, NamedField>): JsonObject {
    const known = this.structs.get(type);
    if (known) return known;
    // A type that holds itself takes anything there.
    this.structs.set(type, {});
    const properties: JsonObject = {};
    for (const [name, field] of fields) {
      if (inSpan(field, this.minor)) setKey(properties, name, this.ofType(field.type, field));
    }
    const schema = { type: 'object', title: structName(type), properties };
    this.structs.set(type, schema);
    return schema;
  }
}

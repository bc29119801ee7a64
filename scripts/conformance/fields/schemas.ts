import { load } from 'js-yaml';
import type { Path } from '../../../src/data/path.ts';
import type { Rendering } from '../../../src/formats/addon.ts';
import { apiRoot, type Client } from '../kube/client.ts';

export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  type?: string;
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[];
}

interface Definition {
  spec?: {
    group?: string;
    names?: { kind: string };
    versions?: { name: string; schema?: { openAPIV3Schema: Schema } }[];
  };
}

/** What the server's OpenAPI documents and a chart's CRDs say of a place. It shares no table or code with the inference. */
export class Schemas {
  private readonly defined = new Map<string, Schema>();

  /** `kinds` is keyed by apiVersion and kind, and `named` by the name that a `$ref` ends in. */
  private constructor(
    private readonly kinds: ReadonlyMap<string, Schema>,
    private readonly named: ReadonlyMap<string, Schema>,
  ) {}

  static async ofServer(client: Client): Promise<Schemas> {
    const [kinds, named] = [new Map<string, Schema>(), new Map<string, Schema>()];
    for (const apiVersion of new Set((await client.servedKinds()).map((served) => served.apiVersion))) {
      type OpenApi = { components: { schemas: Record<string, Schema> } };
      const { components } = await client.get<OpenApi>(`/openapi/v3${apiRoot(apiVersion)}`);
      for (const [name, schema] of Object.entries(components.schemas)) {
        named.set(name, schema);
        for (const { group, version, kind } of schema['x-kubernetes-group-version-kind'] ?? [])
          kinds.set(`${group ? `${group}/` : ''}${version} ${kind}`, schema);
      }
    }
    return new Schemas(kinds, named);
  }

  withDefinitionsIn(rendering: Rendering | undefined): Schemas {
    const extended = new Schemas(this.kinds, this.named);
    const documents = (rendering?.parts ?? []).flatMap(({ text }) => text.split(/^---.*$/m));
    for (const text of documents.filter((document) => document.includes('openAPIV3Schema'))) {
      const { spec } = load(text, { json: true }) as Definition;
      for (const { name, schema } of spec?.versions ?? [])
        if (schema) extended.defined.set(`${spec?.group}/${name} ${spec?.names?.kind}`, schema.openAPIV3Schema);
    }
    return extended;
  }

  at(apiVersion: string, kind: string, place: Path): Schema | undefined {
    // Every object has the same metadata, whether or not its kind is known.
    const key = place[0] === 'metadata' ? 'v1 ConfigMap' : `${apiVersion} ${kind}`;
    let schema = this.kinds.get(key) ?? this.defined.get(key);
    for (const step of place) {
      const member =
        typeof step === 'number' ? schema?.items : (schema?.properties?.[step] ?? schema?.additionalProperties);
      schema = typeof member === 'object' ? this.resolve(member) : undefined;
    }
    return schema;
  }

  private resolve(schema: Schema): Schema | undefined {
    const reference = schema.$ref ?? schema.allOf?.[0]?.$ref;
    return reference ? this.named.get(reference.replace('#/components/schemas/', '')) : schema;
  }
}

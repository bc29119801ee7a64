import { dereference, type Schema } from '@cfworker/json-schema';
import { InputError } from '../../../data/input-error.ts';
import type { Profile } from '../profile.ts';

/**
 * What each dynamic anchor stands for. An anchor is bound by the outermost schema resource that has it, among those
 * that were entered on the way to a subschema. The name of a `$recursiveAnchor` is the empty text.
 */
export type DynamicAnchors = ReadonlyMap<string, Schema>;

/** Finds what the references in one schema lead to. */
export class References {
  private readonly byUri: Record<string, Schema | boolean>;
  private readonly anchorsByResource = new Map<string, Map<string, Schema>>();

  constructor(
    root: Schema | boolean,
    private readonly profile: Profile,
  ) {
    this.byUri = dereference(root, Object.create(null), new URL('file:///values.schema.json'));
    for (const schema of Object.values(this.byUri)) {
      const name = dynamicAnchorOf(schema);
      if (name === undefined || typeof schema === 'boolean') continue;
      const resource = resourceOf(schema);
      this.anchorsByResource.set(resource, (this.anchorsByResource.get(resource) ?? new Map()).set(name, schema));
      if (name) this.byUri[`${resource}#${name}`] ??= schema;
    }
  }

  /** The scope within a subschema. It keeps its identity unless the subschema's resource binds a further anchor. */
  enter(schema: Schema, scope: DynamicAnchors): DynamicAnchors {
    const anchors = [...(this.anchorsByResource.get(resourceOf(schema)) ?? [])];
    return anchors.every(([name]) => scope.has(name)) ? scope : new Map([...anchors, ...scope]);
  }

  /** The targets of a subschema's `$ref`, `$dynamicRef` or `$recursiveRef`. Throws an `InputError`. */
  target(schema: Schema, keyword: string, scope: DynamicAnchors): Schema | boolean {
    const written: string = schema[keyword];
    if (keyword === '$ref') return this.find(schema.__absolute_ref__ ?? resourceOf(schema), written);
    const { href, hash } = new URL(written, resourceOf(schema));
    const found = this.find(href.replace(/#$/, ''), written);
    const name = hash.slice(1);
    return dynamicAnchorOf(found) === name ? (scope.get(name) ?? found) : found;
  }

  /** Helm would fetch a schema from the web. We make no request, and so allow any value. */
  private find(uri: string, written: string): Schema | boolean {
    const found = this.byUri[uri];
    if (found !== undefined) return found;
    const isElsewhere = !(uri.replace(/#.*/, '') in this.byUri);
    if (isElsewhere && (/^https?:/.test(uri) || (uri.startsWith('urn:') && this.profile.allowsUnknownUrns)))
      return true;
    throw new InputError(`it refers to ${written}, which the schema lacks`);
  }
}

function dynamicAnchorOf(schema: Schema | boolean): string | undefined {
  if (typeof schema === 'boolean') return undefined;
  if (typeof schema.$dynamicAnchor === 'string') return schema.$dynamicAnchor;
  return schema.$recursiveAnchor === true ? '' : undefined;
}

function resourceOf(schema: Schema): string {
  return (schema.__absolute_uri__ ?? '').replace(/#.*/, '');
}

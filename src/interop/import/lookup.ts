import { getKey, jsonEqual } from '../../data/json.ts';
import { textAt } from './data.ts';
import { kindOf, nameOf, namespaceOf, type Resource } from './resource.ts';

/** The objects of one cluster, by the names that others refer to them by. */
export class Lookup {
  private readonly byName = new Map<string, Resource[]>();

  /** `elsewhere` is asked for what the cluster lacks, since some objects are applied by hand. */
  constructor(
    resources: readonly Resource[] = [],
    private readonly elsewhere?: (kind: string) => Lookup | undefined,
  ) {
    for (const resource of resources) this.add(resource);
  }

  add(resource: Resource): void {
    const kind = kindOf(resource);
    // With `configurations`, kustomize renames references along with what they refer to.
    const names = kind ? new Set([nameOf(resource), textAt(resource.first, 'metadata', 'name')]) : [];
    for (const id of [...[...names].map((name) => `${kind}/${name}`), kind]) {
      const known = this.byName.get(id);
      if (known) known.push(resource);
      else this.byName.set(id, [resource]);
    }
  }

  all(kind: string): readonly Resource[] {
    return this.byName.get(kind) ?? [];
  }

  /**
   * An object without a namespace matches any namespace. Undefined if several objects match and their contents differ.
   */
  find(kind: string, name: string, namespace: string): Resource | undefined {
    const named = this.byName.get(`${kind}/${name}`) ?? [];
    const exact = named.filter((resource) => namespaceOf(resource) === namespace);
    const [first, ...others] = exact.length ? exact : named.filter((resource) => !namespace || !namespaceOf(resource));
    if (!first) return this.elsewhere?.(kind)?.find(kind, name, namespace);
    const isSame = ({ object }: Resource): boolean =>
      ['data', 'stringData'].every((key) => jsonEqual(object[key], first.object[key])) &&
      ['url', 'ref', 'type', 'chart', 'version'].every((key) =>
        jsonEqual(getKey(object.spec, key), getKey(first.object.spec, key)),
      );
    return others.every(isSame) ? first : undefined;
  }
}

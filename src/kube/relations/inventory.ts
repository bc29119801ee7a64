import { API_KINDS } from '../api/table.ts';
import { Cursor } from '../cursor.ts';
import { type Identity, objectId, typeOf } from '../identity.ts';
import { isNamespaced } from '../kinds.ts';
import type { Manifest } from '../manifest.ts';
import { podTemplateOf } from '../pod-spec.ts';
import { findReferences, type Reference } from './references.ts';
import { findSelection, type Selection } from './selections.ts';

export interface AddonManifests {
  name: string;
  /** Where an object without a namespace goes. */
  namespace: string;
  /** Whether that namespace is known to exist, as for an addon that the user's own tool already deploys. */
  hasNamespace?: boolean;
  manifests: readonly Manifest[];
}

/** What follows from one manifest alone. */
interface Facts {
  type: string;
  root: Cursor;
  /** For a workload. */
  pod: Cursor | undefined;
  references: Reference[];
  selection: Selection | undefined;
}

/** An object at its place in the project. */
export interface Placed extends Identity, Facts {
  manifest: Manifest;
  addon: number;
}

const CLUSTER_WIDE = new Set(API_KINDS.filter(({ namespaced }) => !namespaced).map(({ kind }) => kind));
/** The limit on selectors times objects, since each selector is tried on every object. */
export const MAX_PAIRS = 10_000_000;
const FACTS = new WeakMap<Manifest['object'], Facts>();

function factsOf({ object, apiVersion, kind }: Manifest): Facts {
  const known = FACTS.get(object);
  if (known) return known;
  const root = new Cursor(object);
  const type = typeOf(apiVersion, kind);
  const pod = type === 'PodTemplate' ? undefined : podTemplateOf(root);
  const facts = { type, root, pod, references: findReferences(type, root, pod), selection: findSelection(type, root) };
  FACTS.set(object, facts);
  return facts;
}

export function targetOf(from: Placed, { type, namespace, at }: Reference): Identity {
  return { type, namespace: CLUSTER_WIDE.has(type) ? '' : (namespace ?? from.namespace), name: at.text };
}

function addTo<T>(index: Map<string, T[]>, key: string, item: T): void {
  const items = index.get(key);
  if (items) items.push(item);
  else index.set(key, [item]);
}

/** The objects of a project, to be looked up by name, by type and by label. */
export class Inventory {
  readonly addons: readonly AddonManifests[];
  readonly objects: readonly Placed[];
  readonly workloads: readonly Placed[];
  /** Set if the project exceeds `MAX_PAIRS`. Selectors are then not matched at all. */
  readonly ignoresSelectors: boolean;
  private readonly byKey = new Map<string, Placed[]>();
  private readonly byType = new Map<string, Placed[]>();
  private readonly referrers = new Map<string, { from: Placed; verb: Reference['verb'] }[]>();
  private readonly selections = new Map<Placed, Placed[]>();

  constructor(addons: readonly AddonManifests[]) {
    const all = addons.flatMap(({ manifests }) => manifests);
    const crds = all.filter(({ kind }) => kind === 'CustomResourceDefinition');
    const scopes = new Map<string, boolean>();
    this.ignoresSelectors = all.filter((manifest) => factsOf(manifest).selection).length * all.length > MAX_PAIRS;
    this.addons = addons;
    this.objects = addons.flatMap(({ namespace: home, manifests }, addon) =>
      manifests.map((manifest) => {
        const { type, root, pod, references, selection: written } = factsOf(manifest);
        const selection = this.ignoresSelectors ? undefined : written;
        if (!scopes.has(type)) scopes.set(type, isNamespaced(manifest, crds));
        const namespace = scopes.get(type) ? (manifest.namespace ?? home) : '';
        return { type, root, pod, references, selection, manifest, addon, namespace, name: manifest.name };
      }),
    );
    this.workloads = this.objects.filter(({ pod }) => pod);
    for (const object of this.objects) {
      if (object.name) addTo(this.byKey, objectId(object), object);
      addTo(this.byType, object.type, object);
      for (const reference of object.references) {
        addTo(this.referrers, objectId(targetOf(object, reference)), { from: object, verb: reference.verb });
      }
    }
  }

  /** The first object that is defined under a name. */
  find(identity: Identity): Placed | undefined {
    return this.byKey.get(objectId(identity))?.[0];
  }

  ofType(type: string): readonly Placed[] {
    return this.byType.get(type) ?? [];
  }

  /** The objects that refer to `to` with this verb, such as those that make it or scale it. */
  thatDo(verb: Reference['verb'], to: Identity): Placed[] {
    return (this.referrers.get(objectId(to)) ?? []).filter((entry) => entry.verb === verb).map(({ from }) => from);
  }

  selectedBy(object: Placed): Placed[] {
    const { selection } = object;
    if (!selection) return [];
    const { of, namespaces = [object.namespace], matches } = selection;
    const selected =
      this.selections.get(object) ??
      (of === 'pods' ? this.workloads : this.ofType('Service')).filter(
        ({ namespace, pod, root }) =>
          (namespaces === 'any' || namespaces.includes(namespace)) && matches((pod ?? root).at('metadata.labels')),
      );
    this.selections.set(object, selected);
    return selected;
  }

  /** The fewest pods that a workload runs at once. For a DaemonSet, on each node. */
  replicasOf(workload: Placed): number {
    const { type, root } = workload;
    const count = (at: Cursor | undefined, fallback: number): number =>
      typeof at?.value === 'number' ? Math.max(0, at.value) : fallback;
    if (type === 'Job' || type === 'CronJob') {
      const job = root.at(type === 'Job' ? 'spec' : 'spec.jobTemplate.spec');
      return Math.min(count(job.at('parallelism'), 1), count(job.at('completions'), Number.POSITIVE_INFINITY));
    }
    const replicas = count(root.at('spec.replicas'), 1);
    const scaler = this.thatDo('scales', workload).find((other) => other.type === 'HorizontalPodAutoscaler');
    // An autoscaler leaves a workload alone that is scaled to zero.
    return scaler && replicas ? count(scaler.root.at('spec.minReplicas'), 1) : replicas;
  }
}

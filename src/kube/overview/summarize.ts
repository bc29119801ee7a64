import { type Identity, objectId } from '../identity.ts';
import type { Manifest } from '../manifest.ts';
import { Inventory, type Placed, targetOf } from '../relations/inventory.ts';
import { NEWEST_MINOR } from '../versions.ts';
import { listImages } from './images.ts';
import type { Overview, OverviewObject } from './overview.ts';
import { listPermissions } from './permissions.ts';
import { judgePodSecurity } from './pod-security.ts';
import { sumRequests } from './requests.ts';

/** `namespace` is where objects without one go, and `minor` picks the version of the Pod Security Standards. */
export function summarize(manifests: readonly Manifest[], namespace: string, minor: number = NEWEST_MINOR): Overview {
  const inventory = new Inventory([{ name: '', namespace, manifests }]);
  return {
    ...draw(inventory, minor),
    images: listImages(inventory),
    requests: sumRequests(inventory),
    permissions: listPermissions(inventory),
  };
}

function describe({ type, name, namespace }: Identity): OverviewObject {
  return { kind: type.replace(/\..*/, ''), name, ...(namespace && { namespace }) };
}

function draw(inventory: Inventory, minor: number): Pick<Overview, 'objects' | 'links'> {
  const objects = inventory.objects.map(
    (object): OverviewObject => ({
      ...describe(object),
      line: object.manifest.line,
      ...(object.pod && { podSecurity: judgePodSecurity(object.pod, minor) }),
    }),
  );
  // An object that is referred to but absent is indexed by its key.
  const indexes = new Map<Placed | string, number>(inventory.objects.map((object, index) => [object, index]));
  const indexOf = (target: Identity, object: Placed | undefined): number => {
    const index = indexes.get(object ?? objectId(target)) ?? objects.push(describe(target)) - 1;
    indexes.set(object ?? objectId(target), index);
    return index;
  };
  const links = new Map<string, Overview['links'][number]>();
  for (const [from, object] of inventory.objects.entries()) {
    const link = (to: number, label: string): unknown => links.set(`${from} ${to} ${label}`, { from, to, label });
    for (const selected of inventory.selectedBy(object)) link(indexOf(selected, selected), 'selects');
    for (const reference of object.references) {
      const target = targetOf(object, reference);
      link(indexOf(target, inventory.find(target)), reference.verb);
    }
  }
  return { objects, links: [...links.values()] };
}

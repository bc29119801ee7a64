import { joinDeps } from '../../../template/trace.ts';
import { type Cluster, fact } from '../cluster.ts';
import { dependOnAll } from '../spec/to-go.ts';
import { find, type Item, itemsOf, membersOf } from './tree.ts';

const PROXY = 'spec.assets.containerProxy';
const REGISTRY = 'spec.assets.containerRegistry';

export const mirrors = fact([PROXY, REGISTRY], (cluster) => ({
  proxy: cluster.text(PROXY).replace(/\/$/, ''),
  registry: cluster.text(REGISTRY),
}));

/** Points every container at the cluster's own registry or pull-through proxy. */
export function mirrorImages(objects: readonly Item[], cluster: Cluster): void {
  const { value, reads } = cluster.use(() => mirrors.of(cluster));
  if (!value.proxy && !value.registry) return;
  for (const image of objects.flatMap(imagesIn)) {
    if (typeof image.value !== 'string') continue;
    image.value = inRegistry(behindProxy(image.value, value.proxy), value.registry);
    image.origin = { ...image.origin, data: joinDeps(image.origin.data, dependOnAll(reads)) };
  }
}

function imagesIn(item: Item): Item[] {
  const containers = ['containers', 'initContainers'].flatMap((key) => itemsOf(find(item, key)));
  const within = [...itemsOf(item), ...(membersOf(item)?.values() ?? [])];
  return [...containers.flatMap((container) => find(container, 'image') ?? []), ...within.flatMap(imagesIn)];
}

function behindProxy(image: string, proxy: string): string {
  if (!proxy) return image;
  const [first = '', ...rest] = image.split('/');
  const namesRegistry = rest.length > 1 || /[.:]/.test(first);
  return [proxy, ...(namesRegistry ? rest : [image])].join('/');
}

/** A registry may have no folders, so the path is flattened into the name. */
function inRegistry(image: string, registry: string): string {
  if (!registry) return image;
  const name = image.replace(/^registry\.k8s\.io\//, '');
  return name.startsWith(`${registry}/`) ? name : `${registry}/${name.replaceAll('/', '-')}`;
}

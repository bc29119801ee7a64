import { findImages } from '../images.ts';
import type { Inventory } from '../relations/inventory.ts';
import type { Overview } from './overview.ts';

export function listImages({ objects }: Inventory): Overview['images'] {
  const users = new Map<string, Set<string>>();
  for (const { root, manifest, name } of objects) {
    for (const { image, isSetting } of findImages(root)) {
      const user = `${manifest.kind}/${name}${isSetting ? ' (as a setting)' : ''}`;
      users.set(image, (users.get(image) ?? new Set<string>()).add(user));
    }
  }
  return [...users].map(([image, usedBy]) => ({ image, usedBy: [...usedBy] }));
}

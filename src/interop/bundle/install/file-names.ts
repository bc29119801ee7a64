import { applyRank } from '../../../data/apply-order.ts';
import { encodeText } from '../../../data/text.ts';
import { Cursor } from '../../../kube/cursor.ts';
import { slug } from '../../../project/names.ts';
import { digestBytes } from '../../../sources/file-sets.ts';
import { type InstallPlan, installedObjects, type PlannedObject, scriptOnlyHooks } from './plan.ts';

const LONGEST_NAME = 90;

/**
 * The file of each object: `manifests/KEY/NN-kind-name.yaml` for what an install creates, and `hooks/KEY/…` for the
 * other hooks, so that a tool which applies all of `manifests/` runs none of them. A name depends on no other object,
 * unless two would share it.
 */
export function nameFiles(plan: InstallPlan): Map<PlannedObject, string> {
  const homes = new Map(plan.addons.map(({ key, namespace }) => [key, namespace]));
  const claims = [
    ...installedObjects(plan).map((object) => ({ object, stem: stemOf('manifests', object) })),
    ...scriptOnlyHooks(plan).map((object) => ({ object, stem: stemOf('hooks', object) })),
  ];
  // If two objects want one file name, that in the addon's own namespace gets it, whatever order they are printed in.
  const precedence = ({ key, namespace, id }: PlannedObject): string => `${namespace === homes.get(key) ? 0 : 1}${id}`;
  claims.sort((a, b) => {
    const [first, second] = [precedence(a.object), precedence(b.object)];
    return Number(first > second) - Number(first < second);
  });

  const repeats = new Map<string, number>();
  const paths = new Map<PlannedObject, string>();
  for (const { object, stem } of claims) {
    const elsewhere = object.namespace !== homes.get(object.key) && slug(object.namespace ?? '', LONGEST_NAME);
    let name = stem;
    if (repeats.has(name) && elsewhere) name = `${stem}.${elsewhere}`;
    if (repeats.has(name)) name = `${stem}.${digestBytes(encodeText(object.id ?? '')).slice(0, 8)}`;
    const count = (repeats.get(name) ?? 0) + 1;
    repeats.set(name, count);
    paths.set(object, `${name}${count > 1 ? `.${count}` : ''}.yaml`);
  }
  return paths;
}

function stemOf(folder: string, { key, kind, manifest }: PlannedObject): string {
  const name = manifest.name || new Cursor(manifest.object).at('metadata.generateName').text;
  return `${folder}/${key}/${String(applyRank(kind)).padStart(2, '0')}-${slug(`${kind} ${name}`, LONGEST_NAME)}`;
}

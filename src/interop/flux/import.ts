import { getAt } from '../../data/path.ts';
import { listAt, textAt, textsAt } from '../import/data.ts';
import { Lookup } from '../import/lookup.ts';
import { type Additions, OverlayBuilder } from '../import/overlay.ts';
import { targetOf } from '../import/overlay-patches.ts';
import type { Reader } from '../import/reader.ts';
import { kindOf, nameOf, namespaceOf, originsAt, type Resource, titleOf } from '../import/resource.ts';
import { plainTarget, sourceTree } from './import-source.ts';
import { hasVariableSources, substituter } from './import-variables.ts';

/** The objects that a file or a folder puts into a cluster, with all that its Flux Kustomizations lead to. */
export function buildCluster(
  reader: Reader,
  path: string,
  elsewhere: (kind: string) => Lookup | undefined,
): Resource[] {
  const resources: Resource[] = [];
  const [own, lookup] = [new Lookup(), new Lookup([], elsewhere)];
  const seen = new Set<string>();
  let waiting: Resource[] = [];
  const add = (resource: Resource): void => {
    resources.push(resource);
    own.add(resource);
    lookup.add(resource);
    // After bootstrap, a Kustomization builds the folder that holds it.
    const id = [namespaceOf(resource), nameOf(resource), textAt(resource.object, 'spec', 'path')].join(' ');
    if (kindOf(resource) !== 'Kustomization' || seen.has(id)) return;
    seen.add(id);
    waiting.push(resource);
  };

  const first = new OverlayBuilder(reader).build(path);
  // A bootstrap Kustomization builds this very path, perhaps with patches or variables, so its build is preferred.
  const around = new Lookup(first, elsewhere);
  const buildsPath = (resource: Resource): boolean => path !== '' && plainTarget(reader, resource) === path;
  const bootstrap = first.find((resource) => kindOf(resource) === 'Kustomization' && buildsPath(resource));
  const rebuilt = bootstrap ? buildKustomization(reader, bootstrap, around) : [];
  for (const resource of rebuilt.length ? rebuilt : first) add(resource);
  if (rebuilt.length) waiting = waiting.filter((resource) => !buildsPath(resource));

  while (waiting.length) {
    // A Kustomization whose variables or artifact are still missing is built later, since another build may add them.
    const hasSource = ({ object }: Resource): boolean =>
      textAt(object, 'spec', 'sourceRef', 'kind') !== 'ExternalArtifact' || own.all('ArtifactGenerator').length > 0;
    const ready = new Set(waiting.filter((resource) => hasSource(resource) && hasVariableSources(resource, own)));
    const round = ready.size ? [...ready] : waiting;
    waiting = waiting.filter((resource) => ready.size > 0 && !ready.has(resource));
    for (const kustomization of round) buildKustomization(reader, kustomization, lookup).forEach(add);
  }
  return resources;
}

function buildKustomization(reader: Reader, kustomization: Resource, lookup: Lookup): Resource[] {
  const { object, where } = kustomization;
  reader.use(where);
  return reader.attempt(where, titleOf(kustomization), () => {
    const sourceRef = getAt(object, ['spec', 'sourceRef']);
    const { folders, follow } = sourceTree(reader, kustomization, sourceRef, textAt(object, 'spec', 'path'), lookup);
    const additions = additionsOf(kustomization);
    const built = folders.flatMap((folder) => new OverlayBuilder(reader, follow).build(folder, additions));
    return built.map(substituter(reader, kustomization, new Lookup(built, () => lookup)));
  });
}

function additionsOf(kustomization: Resource): Additions {
  const { object, where } = kustomization;
  const spec = object.spec;
  const patches = listAt(spec, 'patches').map((entry, index) => {
    const text = textAt(entry, 'patch');
    const origin = originsAt(kustomization, ['spec', 'patches', index, 'patch']).findLast(
      ({ value }) => value === text,
    );
    return { text, target: targetOf(entry), where, pointers: [origin?.pointer] };
  });
  const older = [
    ...listAt(spec, 'patchesStrategicMerge').map((patch) => ({ text: JSON.stringify(patch), target: undefined })),
    ...listAt(spec, 'patchesJson6902').map((entry) => ({
      text: JSON.stringify(listAt(entry, 'patch')),
      target: targetOf(entry),
    })),
  ];
  return {
    where,
    namespace: textAt(spec, 'targetNamespace'),
    namePrefix: textAt(spec, 'namePrefix'),
    nameSuffix: textAt(spec, 'nameSuffix'),
    components: textsAt(spec, 'components'),
    patches: [...patches, ...older.map((patch) => ({ ...patch, where, pointers: [] }))],
  };
}

import { InputError } from '../../data/input-error.ts';
import type { Json, JsonObject } from '../../data/json.ts';
import { withValue } from '../../data/update.ts';
import { listAt, mapAt, textAt, textsAt } from './data.ts';
import { withGenerated } from './overlay-generators.ts';
import { type OverlayPatch, patchesOf, withPatches } from './overlay-patches.ts';
import { withReplacements } from './overlay-replacements.ts';
import type { Document, Reader } from './reader.ts';
import type { Where } from './release.ts';
import { folderOf, within } from './repository.ts';
import { isRelease, kindOf, nameOf, type Resource } from './resource.ts';

export const KUSTOMIZATION_FILES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
const REMOTE = /^([a-z+]+:\/\/|git@|(github|gitlab)\.com[/:]|bitbucket\.org\/)/i;
const PIPE_BUILD = 'Pipe in the output of "kustomize build"';
/** Keys that may add or change releases, and that only kustomize itself can follow. */
const PAST_SUBSET = ['generators', 'transformers', 'vars'];
const MAX_DEPTH = 100;

/** What a Flux Kustomization adds to the kustomization of its path. */
export interface Additions {
  where: Where;
  namespace: string;
  namePrefix: string;
  nameSuffix: string;
  components: string[];
  patches: OverlayPatch[];
}

/** One kustomization, as its steps need it. */
export interface Overlay extends Document {
  reader: Reader;
  /** The path in the repository of a path that it names. Throws an `InputError` for one that leaves the repository. */
  follow(path: string): string;
}

export function kustomizationIn(reader: Reader, folder: string): string | undefined {
  return KUSTOMIZATION_FILES.map((name) => within(folder, name)).find((path) => reader.text(path) !== undefined);
}

/** Builds the part of kustomize that decides what releases say. A cycle, or a path that leaves, is an `InputError`. */
export class OverlayBuilder {
  /** The folders that are being built, the outermost first. */
  private readonly open: string[] = [];

  /** `follow` is for a build in which folders lie elsewhere than in the repository. */
  constructor(
    private readonly reader: Reader,
    private readonly follow: Reader['follow'] = (folder, path, where) => reader.follow(folder, path, where),
  ) {}

  /** A file's objects, or a folder's. As in Flux, a folder without a kustomization stands for all that is in it. */
  build(path: string, additions?: Additions): Resource[] {
    return this.reader.isFolder(path) ? this.buildFolder(path, [], additions) : this.readFile(path);
  }

  private readFile(path: string): Resource[] {
    this.reader.reached.add(path);
    return this.reader.resources(path);
  }

  private scan(folder: string): Resource[] {
    return (this.reader.repository.list(folder) ?? []).flatMap((name) => {
      const path = within(folder, name.replace(/\/$/, ''));
      if (!name.endsWith('/')) return /\.ya?ml$/.test(name) ? this.readFile(path) : [];
      return name.startsWith('.') || this.reader.isChart(path) ? [] : this.buildFolder(path, []);
    });
  }

  /** `given` are the objects of the kustomization that has this one as a component. */
  private buildFolder(folder: string, given: Resource[], additions?: Additions): Resource[] {
    const { reader, open } = this;
    const file = kustomizationIn(reader, folder);
    const [document] = file ? reader.documents(file) : [];
    const where = { file: file ?? additions?.where.file ?? folder };
    if (open.includes(folder)) {
      const cycle = [...open.slice(open.indexOf(folder)), folder].map((path) => path || '.').join(' → ');
      throw new InputError(`the kustomizations include each other in a cycle: ${cycle}`, where);
    }
    if (open.length > MAX_DEPTH) throw new InputError(`the overlays are more than ${MAX_DEPTH} deep`, where);
    open.push(folder);
    if (file) reader.reached.add(file);
    if (file) reader.use({ file });
    const overlay: Overlay = {
      ...(document ?? { data: {}, pointer: { file: '', document: 0, steps: [] } }),
      ...{ reader, where },
      follow: (path) => this.follow(folder, path, { ...where, line: lineOf(reader.text(where.file), path) }),
    };
    const named = [...textsAt(overlay.data, 'resources'), ...textsAt(overlay.data, 'bases')];
    const own = file ? named.flatMap((path) => this.include(overlay, path, [])) : this.scan(folder);
    let resources = withGenerated([...given, ...own], overlay);
    for (const path of [...textsAt(overlay.data, 'components'), ...(additions?.components ?? [])]) {
      resources = this.include(overlay, path, resources);
    }
    open.pop();
    reader.spend(resources.length + 1);
    notePastSubset(overlay, resources);
    return transform(resources, overlay, additions);
  }

  private include(overlay: Overlay, named: string, given: Resource[]): Resource[] {
    const { reader } = this;
    const path = REMOTE.test(named) ? undefined : overlay.follow(named);
    if (path !== undefined && reader.isFolder(path)) return this.buildFolder(path, given);
    if (path !== undefined && reader.text(path) !== undefined) {
      const isKustomization = path === kustomizationIn(reader, folderOf(path));
      return isKustomization ? this.buildFolder(folderOf(path), given) : [...given, ...this.readFile(path)];
    }
    const where = { ...overlay.where, line: lineOf(reader.text(overlay.where.file), named) };
    const reason = path === undefined ? `is not fetched. ${PIPE_BUILD} if it has releases` : 'does not exist';
    reader.note('skipped', where, `${named.replace(/\/\/[^/]*@/, '//')} ${reason}.`);
    return given;
  }
}

/** The steps in kustomize's order. */
function transform(given: Resource[], overlay: Overlay, additions: Additions | undefined): Resource[] {
  const { data, reader } = overlay;
  const setting = (key: 'namespace' | 'namePrefix' | 'nameSuffix'): string => additions?.[key] || textAt(data, key);
  const [namespace, prefix, suffix] = [setting('namespace'), setting('namePrefix'), setting('nameSuffix')];
  const labels = Object.assign(
    {},
    ...listAt(data, 'labels').map((entry) => mapAt(entry, 'pairs')),
    mapAt(data, 'commonLabels'),
  );
  const annotations = mapAt(data, 'commonAnnotations');
  const early = [...patchesOf(overlay, 'patchesStrategicMerge'), ...patchesOf(overlay, 'patches')];
  const named = withPatches(given, [...early, ...(additions?.patches ?? [])], reader).map((resource) => {
    const metadata: JsonObject = { ...mapAt(resource.object, 'metadata'), name: prefix + nameOf(resource) + suffix };
    const add = (key: string, pairs: JsonObject): void => {
      if (Object.keys(pairs).length) metadata[key] = { ...mapAt(metadata, key), ...pairs };
    };
    add('labels', labels);
    add('annotations', annotations);
    if (namespace) metadata[resource.object.kind === 'Namespace' ? 'name' : 'namespace'] = namespace;
    return { ...resource, object: withValue(resource.object, ['metadata'], metadata as Json) as JsonObject };
  });
  return withReplacements(withPatches(named, patchesOf(overlay, 'patchesJson6902'), reader), overlay);
}

function notePastSubset({ data, where, reader }: Overlay, resources: readonly Resource[]): void {
  const note = (kind: 'skipped' | 'incomplete', key: string, message: string): void =>
    reader.note(kind, { ...where, line: lineOf(reader.text(where.file), `${key}:`) }, message);
  if (listAt(data, 'helmCharts').length) {
    note('skipped', 'helmCharts', 'The charts under helmCharts are rendered by kustomize, and are no releases.');
  }
  const keys = PAST_SUBSET.filter((key) => listAt(data, key).length);
  // kustomize changes the image of whatever is in a list of containers, also within values.
  const hasContainers = ({ object }: Resource): boolean => /"(initC|c)ontainers":\[/.test(JSON.stringify(object));
  if (listAt(data, 'images').length && resources.filter(isRelease).some(hasContainers)) keys.push('images');
  if (!resources.some((resource) => isRelease(resource) || kindOf(resource) === 'Kustomization')) return;
  for (const key of keys) note('incomplete', key, `"${key}" is not applied. ${PIPE_BUILD}.`);
}

function lineOf(text: string | undefined, sought: string): number | undefined {
  const offset = text?.indexOf(sought) ?? -1;
  return offset === -1 ? undefined : text?.slice(0, offset).split('\n').length;
}

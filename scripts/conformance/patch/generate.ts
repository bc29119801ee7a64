/** Patches such as people write, with their usual mistakes, made from the objects that they are for. */
import { getKey, isObject, type Json, type JsonObject } from '../../../src/data/json.ts';
import { getAt, type Path } from '../../../src/data/path.ts';
import { withValue } from '../../../src/data/update.ts';
import { namingKeyOf } from '../../../src/kube/edit/align.ts';
import { containerImages, splitImage } from '../../../src/kube/edit/images.ts';
import type { ImageSpec, Patch, PatchTarget } from '../../../src/kube/edit/kustomization.ts';
import { formatPatch, pointerTo } from '../../../src/kube/edit/smallest-patch.ts';
import { idOf } from '../../../src/kube/edit/target.ts';

const SCALARS: Json[] = ['text', 'a: "b" #c', 'two\nlines\n', '0755', 'no', '', 'é', 7, 0, true, false];
/** What names an object, and the subjects of a binding, of which kustomize refuses one without a name. */
const FIXED = /^(apiVersion|kind|subjects|metadata\.(name|namespace))$/;

/** kustomize's `test` compares texts as they are spelled in JSON, and it spells these signs as escapes. */
function toGoJson(value: Json): string {
  return JSON.stringify(value).replace(/[&<>]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
}

export class Generator {
  private readonly random: () => number;

  constructor(random: () => number) {
    this.random = random;
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.random() * items.length)] as T;
  }

  /** From one to `most` results. */
  some<T>(most: number, make: () => T): T[] {
    return Array.from({ length: 1 + Math.floor(this.random() * most) }, make);
  }

  patch(objects: readonly JsonObject[]): Patch {
    const object = this.pick(objects);
    if (this.chance(0.35)) {
      const operations = this.some(3, () => this.operation(object));
      return { text: this.chance(0.2) ? toGoJson(operations) : formatPatch(operations), target: this.target(object) };
    }
    const { apiVersion = '', kind = '', metadata } = object;
    const namespace = getKey(metadata, 'namespace');
    const head = { apiVersion, kind, metadata: { name: idOf(object).name, ...(namespace ? { namespace } : {}) } };
    const patch = this.chance(0.03)
      ? { ...head, $patch: 'delete' }
      : this.some(3, () => this.place(object)).reduce((rest: Json, path) => this.withChange(rest, object, path), head);
    return { text: formatPatch(patch), ...(this.chance(0.5) && { target: this.target(object) }) };
  }

  images(objects: readonly JsonObject[]): ImageSpec[] {
    const names = objects.flatMap(containerImages).map(({ text }) => splitImage(text).name);
    if (!names.length || this.chance(0.5)) return [];
    return this.some(2, () => ({
      name: this.chance(0.8) ? this.pick(names) : this.pick(['.*', '.*/[a-m].*', 'nginx']),
      ...(this.chance(0.5) && { newName: this.pick(['other', 'localhost:5000/a/b']) }),
      ...(this.chance(0.5) && { newTag: '1.10' }),
      ...(this.chance(0.3) && { digest: `sha256:${'ab'.repeat(32)}` }),
    }));
  }

  private chance(share: number): boolean {
    return this.random() < share;
  }

  /** Items of lists are likelier, since that is where merges differ. */
  private place(object: JsonObject): Path {
    const within = (value: Json, path: Path): Path[] => {
      if (FIXED.test(path.join('.'))) return [];
      const members = Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
      const weight =
        !path.length || path.join() === 'metadata' ? 0 : isObject(value) && typeof path.at(-1) === 'number' ? 4 : 1;
      return [...Array(weight).fill(path), ...members.flatMap(([step, inner]) => within(inner, [...path, step]))];
    };
    return this.pick([...within(object, []), ['metadata', 'annotations'], ['metadata', 'labels']]);
  }

  private target(object: JsonObject): PatchTarget {
    const { apiVersion, kind, name, namespace } = idOf(object);
    const labels = getAt(object, ['metadata', 'labels']);
    const [key, value] = this.pick(
      Object.entries(isObject(labels) && Object.keys(labels).length ? labels : { app: 'none' }),
    );
    const selectors = [
      `${key}=${value}`,
      key,
      `${key} in (x, ${value})`,
      `${key}!=x,!absent`,
      `${key} notin (${value})`,
    ];
    return this.pick<PatchTarget>([
      { kind, name },
      { kind, name },
      { kind },
      { kind: `${kind}|Absent`, name: `${name.slice(0, 6)}.*` },
      { kind, name, namespace: namespace || 'default' },
      { group: apiVersion.replace(/\/.*|^v1$/, ''), version: apiVersion.replace(/.*\//, ''), kind, name },
      { kind, labelSelector: this.pick(selectors) },
      { kind, name, annotationSelector: this.pick(['!helm.sh/hook', 'helm.sh/hook']) },
    ]);
  }

  private operation(object: JsonObject): Json {
    const path = this.place(object);
    const value = getAt(object, path) ?? null;
    const pointer = pointerTo(path);
    // kustomize cannot go on with labels or annotations that are no texts.
    if (path.includes('metadata')) {
      return typeof value === 'string'
        ? this.pick<Json>([
            { op: 'remove', path: pointer },
            { op: 'replace', path: pointer, value: 'changed' },
          ])
        : { op: 'add', path: '/metadata/annotations/a.io~1b', value: 'added' };
    }
    const end = Array.isArray(value) ? this.pick(['-', '-', '0', '-1', '9']) : 'extra';
    const added = Array.isArray(value) ? this.anotherItem(value[0]) : this.pick(SCALARS);
    const inside = typeof value === 'object' || this.chance(0.05) ? `${pointer}/${end}` : pointer;
    return this.pick<Json>([
      { op: 'add', path: inside, value: added },
      { op: 'add', path: inside, value: added },
      { op: 'replace', path: pointer, value: typeof value === 'object' && value ? value : this.pick(SCALARS) },
      { op: 'replace', path: inside, value: added },
      { op: 'remove', path: this.chance(0.9) ? pointer : inside },
      { op: 'test', path: pointer, value: this.chance(0.9) ? value : 'other' },
      { op: 'copy', from: pointer, path: '/copied' },
      { op: 'move', from: pointer, path: '/moved' },
    ]);
  }

  private anotherItem(like: Json | undefined): Json {
    const key = namingKeyOf(like);
    if (!isObject(like) || !key) return like ?? 'item';
    const port = Object.keys(like).find((name) => /^(containerPort|port)$/.test(name));
    const number = 1 + Math.floor(this.random() * 9999);
    return { ...like, [key]: `new-${number}`, ...(port && { [port]: number }) };
  }

  /** The merge patch with a change at one more place of the object. Items are named as the object names them. */
  private withChange(patch: Json, object: JsonObject, path: Path): Json {
    let result = patch;
    const at: (string | number)[] = [];
    for (const [depth, step] of path.entries()) {
      const list = getAt(result, at);
      if (list !== undefined && (typeof step === 'number' ? !Array.isArray(list) : !isObject(list))) return patch;
      at.push(typeof step === 'string' ? step : Array.isArray(list) ? list.length : 0);
      const item = getAt(object, path.slice(0, depth + 1));
      if (typeof step === 'string' || !isObject(item)) continue;
      const isKept = (key: string): boolean =>
        /^(name|mountPath|containerPort|port|ip|topologyKey)$/.test(key) ||
        (/^(protocol|whenUnsatisfiable)$/.test(key) && this.chance(0.7));
      result = withValue(result, at, Object.fromEntries(Object.entries(item).filter(([key]) => isKept(key))));
    }
    const change = this.change(getAt(object, path) ?? {}, path, getAt(result, at));
    // Without its name, an item is no longer one that a patch can speak of.
    return change === null && getAt(result, at) !== undefined ? patch : withValue(result, at, change);
  }

  private change(value: Json, path: Path, written: Json | undefined): Json {
    const isItem = typeof path.at(-1) === 'number';
    const base = isObject(written) ? written : {};
    if (!isItem && this.chance(0.15)) return null;
    if (Array.isArray(value)) {
      const item = this.anotherItem(value[0]);
      return this.pick<Json>([[item], [item], [...value, item], [item, { $patch: 'replace' }], []]);
    }
    if (!isObject(value)) {
      if (written !== undefined) return written;
      return this.chance(0.02) ? { wrong: 'shape' } : this.pick(path.includes('labels') ? ['a', '1'] : SCALARS);
    }
    if (path.includes('metadata') && path.at(-1) !== 'metadata')
      return { ...base, 'a.io/b': this.pick(['c', 'no', '1']) };
    return this.pick<Json>([
      { ...base, extra: this.pick(SCALARS) },
      { ...base, extra: { kept: 1, dropped: null, list: [1] } },
      { ...base, $patch: 'delete' },
      { ...base, extra: 1, $patch: 'replace' },
    ]);
  }
}

import { isObject, type Json, type JsonObject } from '../../../src/data/json.ts';
import { formatPath, getAt, type Path } from '../../../src/data/path.ts';
import { type FieldEntry, fieldsOf, findKind } from '../../../src/kube/api/table.ts';
import { Cursor } from '../../../src/kube/cursor.ts';
import { changed } from '../../../src/kube/fixtures/samples.ts';

interface Mutant {
  name: string;
  object: JsonObject;
}

const TEXTS = [
  ...[
    '',
    ' ',
    'x',
    'Upper',
    'a_b',
    'a.b',
    'a/b',
    'a b',
    'a-',
    '-a',
    '9a',
    '80',
    '*',
    '..',
    '../a',
    '/a',
    'a//b',
    'a=b',
  ],
  ...['0%', '150%', '1Gi', '-1', '1500m', 'None', 'example.com/a', '192.0.2.1', '192.0.2.0/24', '127.0.0.1', '::1'],
  ...[16, 53, 64, 254].map((length) => 'a'.repeat(length)),
];
const NUMBERS = [-1, 0, 1, 2, 31, 101, 512, 601, 3601, 65536, 100_001, 1_000_000_001, 2 ** 31];
const OTHER_TYPES: Json[] = [true, 7, 1.5, 'text', [], {}, ['a'], { a: 'b' }];

interface Place {
  at: Cursor;
  /** Undefined inside a custom resource. */
  field: FieldEntry | undefined;
}

function placesOf(at: Cursor, field: FieldEntry | undefined): Place[] {
  const type = field?.type.replace(/^\w+\|/, '') ?? '';
  const inner = (child: Cursor): FieldEntry | undefined =>
    /^(\[\]|\{\})/.test(type) ? { ...field, type: type.slice(2) } : fieldsOf(type)?.get(child.name);
  return [{ at, field }, ...at.items.flatMap((child) => placesOf(child, inner(child)))];
}

function placesIn(object: JsonObject): Place[] {
  const type = findKind(String(object.apiVersion), String(object.kind))?.type;
  // A change of kind or namespace would test routing, and not the object.
  return placesOf(new Cursor(object), type ? { type } : undefined).filter(({ at }) => !isFixed(at.path));
}

/** Whether a path must not be mutated. That includes what the server or kubectl fills in, which no manifest holds. */
function isFixed(path: Path): boolean {
  return /^(apiVersion|kind|status|metadata\.(namespace|resourceVersion|selfLink|managedFields))$/.test(
    formatPath(path),
  );
}

/** Makes objects that differ from a valid one in one place. The same seed gives the same mutants. */
export class Mutator {
  private state: number;
  private readonly samples: { object: JsonObject; places: Place[] }[];
  /**
   * The values in the samples, by field name. A value that is valid in one place makes the hardest mutant in another.
   */
  private readonly seen = new Map<string, Json[]>();

  constructor(samples: JsonObject[], seed: number) {
    this.state = seed;
    this.samples = samples.map((object) => ({ object, places: placesIn(object) }));
    for (const { at } of this.samples.flatMap(({ places }) => places)) {
      this.seen.set(at.name, [...(this.seen.get(at.name) ?? []), at.value ?? null]);
    }
  }

  /** Makes distinct mutants. A larger sample gets a larger share of them. */
  mutants(count: number): Mutant[] {
    const places = this.samples.flatMap(({ object, places }) => places.map((place) => ({ object, place })));
    const mutants = new Map<string, Mutant>();
    while (mutants.size < count) {
      const { object, place } = this.pick(places);
      const [path, value] = this.change(place);
      if (!path.length || isFixed(path) || JSON.stringify(getAt(object, path)) === JSON.stringify(value)) continue;
      const name = `${getAt(object, ['metadata', 'name'])} ${formatPath(path)} = ${JSON.stringify(value)}`;
      mutants.set(name, { name, object: changed(object, path, value) });
    }
    return [...mutants.values()];
  }

  private change({ at, field }: Place): [Path, Json | undefined] {
    const { path, value = null } = at;
    const roll = this.random();
    if (roll < 0.12) return [path, undefined];
    if (roll < 0.18) return [path, this.pick([null, ...OTHER_TYPES])];
    if (Array.isArray(value))
      return [
        path,
        roll < 0.35 ? [] : [...value, roll < 0.7 ? this.pick(value) : this.fresh(at.name, field?.type.slice(2))],
      ];
    if (!isObject(value)) return [path, this.scalar(at, field)];
    if (roll < 0.26) return [path, {}];
    const fields = [...(fieldsOf(field?.type.replace(/^\w+\|/, '') ?? '') ?? [])];
    if (roll < 0.32 || !fields.length) return [[...path, this.pick(TEXTS)], Object.values(value)[0] ?? 'x'];
    const [name, added] = this.pick(fields);
    return [
      [...path, name],
      added.values && !added.type.startsWith('[]')
        ? this.pick(Object.keys(added.values))
        : this.fresh(name, added.type),
    ];
  }

  private scalar({ value, name }: Cursor, field: FieldEntry | undefined): Json {
    const roll = this.random();
    if (typeof value === 'boolean') return !value;
    if (roll < 0.25) return this.pick(field?.values ? Object.keys(field.values) : (this.seen.get(name) ?? TEXTS));
    if (typeof value === 'number') return this.pick(NUMBERS);
    const text = String(value);
    return roll < 0.4
      ? this.pick([text.toUpperCase(), text.toLowerCase(), text.slice(0, -1), `${text} `])
      : this.pick(TEXTS);
  }

  /** A value of the type, for a field that the sample lacks. */
  private fresh(name: string, type = 'string', depth = 0): Json {
    const known = this.seen.get(name);
    if (known && this.random() < 0.4) return this.pick(known);
    if (type.startsWith('[]')) return [this.fresh('', type.slice(2), depth)];
    if (type.startsWith('{}')) return { [this.pick(['a', 'cpu', 'a b'])]: this.fresh('', type.slice(2), depth) };
    const fields = fieldsOf(type);
    if (fields) {
      const chosen = [...fields].filter(() => depth < 2 && this.random() < 2 / fields.size);
      return Object.fromEntries(chosen.map(([key, field]) => [key, this.fresh(key, field.type, depth + 1)]));
    }
    if (type === 'bool') return this.random() < 0.7;
    return /^int|number/.test(type) ? this.pick(NUMBERS) : this.pick(this.random() < 0.4 ? ['x', '1'] : TEXTS);
  }

  private pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.random() * items.length)] as T;
  }

  /** The Park-Miller generator. */
  private random(): number {
    this.state = (this.state * 48271) % 2147483647;
    return this.state / 2147483647;
  }
}

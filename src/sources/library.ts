import type { Cluster } from '../data/cluster.ts';
import type { Files } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import { checkValuesSize } from '../data/limits.ts';
import type { Path } from '../data/path.ts';
import { PathSet } from '../data/path-set.ts';
import { describeFields } from '../fields/describe.ts';
import type { Field } from '../fields/field.ts';
import { UseTree } from '../fields/infer/use-tree.ts';
import type { Addon } from '../formats/addon.ts';
import { findEntries, loadAddon } from '../formats/index.ts';
import { findGuide, type GuideTexts } from './guide.ts';
import { type Source, type SourceFiles, sourceId, sourceName } from './source.ts';

const MAX_LOADED = 12;

interface Described extends ReturnType<typeof describeFields> {
  /** The path of each field, objects included. */
  paths: Path[];
  /** The fields that have a control of their own. */
  editable: Path[];
  pathSet: PathSet;
  /** Fields that give nothing away even within a Secret: the schema says so, or lists every possible value. */
  harmless: PathSet;
}

/** An addon, with what is derived from it on first use. */
export class LoadedAddon {
  readonly addon: Addon;
  readonly files: Files;
  readonly entry: string;
  private described?: Described;
  private useTree?: UseTree;

  constructor(
    files: Files,
    entry: string,
    name: string,
    private readonly guides: GuideTexts,
  ) {
    this.files = files;
    this.entry = entry;
    for (const [path, bytes] of files) if (path.endsWith('values.schema.json')) checkValuesSize(bytes, path);
    this.addon = loadAddon(files, entry, name);
  }

  /** What the templates may do with each value. The first call takes about as long as a few renders. */
  get uses(): UseTree {
    this.useTree ??= UseTree.of(this.addon.findUses?.() ?? []);
    return this.useTree;
  }

  get fields(): Described {
    if (!this.described) {
      const { schema, defaults, defaultsTexts, undeclared, dialect } = this.addon;
      const guide = findGuide(this.addon, this.guides);
      const fields = describeFields({ schema, defaults, defaultsTexts, undeclared, dialect, guide });
      const all = fields.form.groups.flatMap((group) => group.fields.flatMap(withNestedFields));
      const editable = all.filter(({ control }) => control.kind !== 'object').map(({ path }) => path);
      const harmless = all.filter(
        ({ secret, neverSecret, control }) => neverSecret || (!secret && control.kind === 'select'),
      );
      this.described = {
        ...fields,
        paths: all.map(({ path }) => path),
        editable,
        pathSet: new PathSet(editable),
        harmless: new PathSet(harmless.map(({ path }) => path)),
      };
    }
    return this.described;
  }
}

function withNestedFields(field: Field): Field[] {
  return field.control.kind === 'object' ? [field, ...field.control.fields.flatMap(withNestedFields)] : [field];
}

/** The files of every source that was seen, and the addons that were used last. */
export class Library {
  readonly builtins: ReadonlyMap<string, Files>;
  /** By environment: the cluster that a dump shows, for which that environment's charts are rendered. */
  readonly clusters = new Map<string | undefined, Cluster>();
  private readonly provided = new Map<string, Files>();
  private readonly loaded = new Map<string, LoadedAddon>();
  private inUse = new Set<string>();

  constructor(
    builtins: ReadonlyMap<string, Files>,
    private readonly guides: GuideTexts = new Map(),
  ) {
    this.builtins = builtins;
  }

  /** Stores a source's files. Unlike loaded addons, they are never evicted. */
  provide({ source, files }: SourceFiles): void {
    if (!this.has(source)) this.provided.set(filesId(source), files);
  }

  has(source: Source): boolean {
    return this.filesOf(source) !== undefined;
  }

  filesOf(source: Source): Files | undefined {
    return source.kind === 'builtin' ? this.builtins.get(source.id) : this.provided.get(filesId(source));
  }

  /** Keeps these sources loaded, however many they are. */
  pin(sources: readonly Source[]): void {
    this.inUse = new Set(sources.map(sourceId));
  }

  /** Throws an `InputError`. */
  load(source: Source): LoadedAddon {
    const id = sourceId(source);
    const loaded = this.loaded.get(id) ?? this.loadAfresh(source);
    this.loaded.delete(id);
    for (const oldest of this.loaded.keys()) {
      if (this.loaded.size < MAX_LOADED) break;
      if (!this.inUse.has(oldest)) this.loaded.delete(oldest);
    }
    this.loaded.set(id, loaded);
    return loaded;
  }

  private loadAfresh(source: Source): LoadedAddon {
    const files = this.filesOf(source);
    const name = sourceName(source);
    if (!files && source.kind === 'builtin')
      throw new InputError(`this version of Addonsmith has no built-in addon ${name}`);
    if (!files) throw new InputError(`the files of ${name} are not here`);
    const entry = source.kind === 'files' ? source.entry : (findEntries(files)[0]?.path ?? '');
    return new LoadedAddon(files, entry, name, this.guides);
  }
}

/** The key under which a source's files are stored. For opened files it ignores their name and the chosen entry. */
function filesId(source: Source): string {
  return source.kind === 'files' ? source.digest : sourceId(source);
}

import type { Files } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import { checkValuesSize } from '../data/limits.ts';
import type { Path } from '../data/path.ts';
import { PathSet } from '../data/path-set.ts';
import { describeFields } from '../fields/describe.ts';
import type { Field } from '../fields/field.ts';
import type { Addon } from '../formats/addon.ts';
import { findEntries, loadAddon } from '../formats/index.ts';
import type { AddonSource } from '../project/project.ts';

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
  private readonly name: string;
  private described?: Described;
  private copy?: Addon;

  constructor(files: Files, entry: string, name: string) {
    this.files = files;
    this.entry = entry;
    this.name = name;
    for (const [path, bytes] of files) if (path.endsWith('values.schema.json')) checkValuesSize(bytes, path);
    this.addon = loadAddon(files, entry, name);
  }

  get fields(): Described {
    if (!this.described) {
      const { schema, defaults, defaultsTexts, undeclared, dialect } = this.addon;
      const fields = describeFields({ schema, defaults, defaultsTexts, undeclared, dialect });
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

  /** A second instance for renders on the side, which would spoil what `addon` reuses from edit to edit. */
  get spare(): Addon {
    this.copy ??= loadAddon(this.files, this.entry, this.name);
    return this.copy;
  }
}

function withNestedFields(field: Field): Field[] {
  return field.control.kind === 'object' ? [field, ...field.control.fields.flatMap(withNestedFields)] : [field];
}

/** Equal for sources that load as the same addon. */
export function sourceId(source: AddonSource): string {
  return source.kind === 'builtin' ? source.id : JSON.stringify([source.digest, source.entry, source.name]);
}

/** The files of every source that was seen, and the addons that were used last. */
export class Library {
  readonly builtins: ReadonlyMap<string, Files>;
  private readonly opened = new Map<string, Files>();
  private readonly loaded = new Map<string, LoadedAddon>();
  private inUse = new Set<string>();

  constructor(builtins: ReadonlyMap<string, Files>) {
    this.builtins = builtins;
  }

  /** The source's files, if it brings them now or did so before. */
  filesOf(source: AddonSource): Files | undefined {
    if (source.kind === 'builtin') return this.builtins.get(source.id);
    if (source.files && !this.opened.has(source.digest)) this.opened.set(source.digest, source.files);
    return this.opened.get(source.digest);
  }

  /** Keeps these sources loaded, however many they are. */
  pin(sources: readonly AddonSource[]): void {
    this.inUse = new Set(sources.map(sourceId));
  }

  /** Throws an `InputError`. */
  load(source: AddonSource): LoadedAddon {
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

  private loadAfresh(source: AddonSource): LoadedAddon {
    const files = this.filesOf(source);
    if (source.kind === 'files') {
      if (!files) throw new InputError(`the files of ${source.name} are not here`);
      return new LoadedAddon(files, source.entry, source.name);
    }
    const [entry] = files ? findEntries(files) : [];
    if (!files || !entry) throw new InputError(`this version of Addonsmith has no built-in addon ${source.id}`);
    return new LoadedAddon(files, entry.path, source.id);
  }
}

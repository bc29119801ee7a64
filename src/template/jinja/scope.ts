import type { TextFile } from '../../data/files.ts';
import type { Dict, Traced } from './values/value.ts';

/** All that a template can reach beside variables. */
export interface Host {
  /** For `include`, `import`, `extends` and `lookup('template')`. `from` is the file that asks; empty in a variable. */
  findTemplate(name: string, from: string): TextFile | undefined;
  /** For `lookup('file')`. */
  findFile(name: string, from: string): TextFile | undefined;
  /**
   * For `lookup('env')`: what the user entered, as `{value, at: [path of its field]}`. An empty string counts as unset,
   * and so does every name when this is absent.
   */
  environment?(name: string): Traced;
  /**
   * The source of random values and salts, where the template gives no seed of its own. The time is frozen for each
   * seed.
   */
  seed?: Uint8Array;
}

/** Variables as they are written. Each is evaluated when it is first used, and then kept for the life of the scope. */
export class Scope {
  readonly host: Host;
  private readonly layers: readonly Dict[];
  private readonly bound: ReadonlyMap<string, Traced>;

  /** Later layers win, name by name. `bound` wins over all: see `bind`. */
  constructor(layers: readonly Dict[], host: Host, bound: ReadonlyMap<string, Traced> = new Map()) {
    this.layers = layers;
    this.host = host;
    this.bound = bound;
  }

  /** With further variables on top, such as a task's `vars`. */
  extend(layer: Dict): Scope {
    return new Scope([...this.layers, layer], this.host, this.bound);
  }

  /** With values that are final, such as a loop's `item` or `hostvars`. They keep their own trace and get no path. */
  bind(values: Iterable<readonly [string, Traced]>): Scope {
    return new Scope(this.layers, this.host, new Map([...this.bound, ...values]));
  }

  boundValue(name: string): Traced | undefined {
    return this.bound.get(name);
  }

  /** The variable as written, before any templating. */
  written(name: string): Traced | undefined {
    for (let index = this.layers.length - 1; index >= 0; index--) {
      const found = this.layers[index]?.get(name);
      if (found) return found;
    }
    return undefined;
  }

  has(name: string): boolean {
    return this.bound.has(name) || this.written(name) !== undefined;
  }

  names(): string[] {
    const written = this.layers.flatMap((layer) => layer.keys()).filter((name) => typeof name === 'string');
    return [...new Set([...written, ...this.bound.keys()])];
  }
}

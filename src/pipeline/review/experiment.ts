import { InputError } from '../../data/input-error.ts';
import type { Json, JsonObject } from '../../data/json.ts';
import type { Layer } from '../../data/layer.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { leavesOf, PathSet } from '../../data/path-set.ts';
import { withoutValue, withValue } from '../../data/update.ts';
import type { Addon, Rendering } from '../../formats/addon.ts';
import { EVERY_API } from '../../formats/asked-apis.ts';
import { Budget } from '../../template/budget.ts';
import { TemplateError } from '../../template/errors.ts';
import type { Run } from '../run.ts';
import { sameItems } from '../sections.ts';

const MAX_TRIALS = 300;
/** All trials of one review together may take half of what a single render may. */
const MAX_STEPS = 10_000_000;
/** What a trial costs for each character of the values, which it reads anew, and for each of its defaults. */
const STEPS_PER_CHARACTER = 0.25;
/** A digest of all values changes with any of them, and only restarts the pods. */
export const CHECKSUM = /(?<=(?:checksum|hash)[^\n]{0,100}:\s{1,9}["']?)[\da-f]{32,64}\b/gi;
const LIST_LOOKUP = /\.APIVersions\b(?!\.Has)/;
const QUOTED_API = /(?<=")[\w.-]+\/v\d\w*(?:\/\w+)?(?=")/g;

/** One way in which a trial differs from the run: a value is set, an override is taken away, or the cluster has an API. */
export type Change = { path: Path; value: Json | undefined } | { api: string };

/** A render under other values. */
export class Trial {
  private readSet?: PathSet;

  constructor(
    readonly rendering: Rendering,
    private readonly texts: readonly string[],
  ) {}

  get reads(): PathSet {
    this.readSet ??= new PathSet(this.rendering.reads());
    return this.readSet;
  }

  /** Whether the two print the same, apart from checksums. */
  equals({ texts }: Trial): boolean {
    const isSame = (text: string, other = ''): boolean =>
      text === other || (text.length === other.length && text.replace(CHECKSUM, '') === other.replace(CHECKSUM, ''));
    return texts.length === this.texts.length && texts.every((text, index) => isSame(text, this.texts[index]));
  }
}

/** Asks what an addon would print under other values, by rendering it, within one budget. */
export class Experiment {
  private readonly budget = new Budget(MAX_STEPS);
  private readonly trials = new Map<string, Trial | undefined>();
  private outOfSteps = false;
  private faithful?: boolean;
  private overhead?: number;
  private sought?: string[];

  constructor(
    private readonly run: Run,
    private readonly render: Addon['render'],
  ) {}

  get exhausted(): boolean {
    return this.outOfSteps || this.trials.size >= MAX_TRIALS;
  }

  /** The run itself as a trial. Undefined where its layers say more than their merged values, as an inventory may. */
  get baseline(): Trial | undefined {
    const baseline = this.attempt([]);
    const { rendering } = this.run;
    if (this.faithful === undefined && baseline && rendering) {
      // A command line may have selected some of the documents.
      this.faithful =
        Boolean(this.run.installation.selection) ||
        sameItems(this.textsOf(rendering), this.textsOf(baseline.rendering));
    }
    return this.faithful ? baseline : undefined;
  }

  /** Undefined where the render fails, and once the experiment is exhausted. */
  attempt(changes: readonly Change[]): Trial | undefined {
    const id = JSON.stringify(changes);
    if (this.trials.has(id) || this.exhausted) return this.trials.get(id);
    this.trials.set(id, undefined);
    const { input, loaded } = this.run;
    const added = changes.flatMap((change) => ('api' in change ? change.api : []));
    const settings = { ...input.settings, apiVersions: [...(input.settings.apiVersions ?? []), ...added] };
    try {
      this.overhead ??= JSON.stringify([this.run.overrides, loaded.addon.defaults]).length * STEPS_PER_CHARACTER;
      this.budget.step(this.overhead);
      const rendering = this.render({ ...input, settings, layers: this.layersFor(changes), budget: this.budget });
      this.trials.set(id, new Trial(rendering, this.textsOf(rendering)));
    } catch (error) {
      if (!(error instanceof TemplateError || error instanceof InputError)) throw error;
      this.outOfSteps ||= error instanceof TemplateError && error.kind === 'limit';
    }
    return this.trials.get(id);
  }

  /** Whether one more change alters the output, or makes the render fail. Undefined where that cannot be told. */
  matters(change: Change, under: readonly Change[] = []): boolean | undefined {
    const before = this.baseline && this.attempt(under);
    const after = before && this.attempt([...under, change]);
    if (!before || (!after && this.exhausted)) return undefined;
    return !after?.equals(before);
  }

  /** The API versions that a trial looked for in vain. */
  absentApis({ rendering }: Trial): string[] {
    const present = this.run.input.settings.apiVersions ?? [];
    const asked = (rendering.askedApis ?? []).flatMap((name) => (name === EVERY_API ? this.apisSoughtInList() : name));
    return [...new Set(asked)].filter((name) => !present.includes(name));
  }

  /** A template that searches the whole list, as `has` does, shows only in its text what it looks for. */
  private apisSoughtInList(): string[] {
    this.sought ??= this.run.loaded.addon.templates
      .flatMap(({ text }) => (LIST_LOOKUP.test(text) ? text.split('\n') : []))
      .filter((line) => LIST_LOOKUP.test(line))
      .flatMap((line) => line.match(QUOTED_API) ?? []);
    return this.sought;
  }

  private textsOf({ parts }: Rendering): string[] {
    const { printsText } = this.run.loaded.addon.traits;
    return parts.filter(({ use }) => printsText || use !== 'text').map(({ text }) => text);
  }

  private layersFor(changes: readonly Change[]): Layer[] {
    const { overrides = {}, written, input, loaded } = this.run;
    const changed = changes.reduce((values: Json, change) => {
      if ('api' in change) return values;
      const { path, value } = change;
      if (value !== undefined) return withValue(values, path, value);
      return getAt(values, path) === undefined ? values : withoutValue(values, path);
    }, overrides) as JsonObject;
    const text = { name: 'values.yaml', text: JSON.stringify(changed) };
    if (loaded.addon.traits.merge !== 'deep' || !input.layers.some((layer) => 'flag' in layer)) return [text];
    // Helm reads a whole number as an integer from --set, and as a float from a file.
    const assignments = leavesOf(changed, 'list-items')
      .filter(({ path, value }) => Number.isSafeInteger(value) && isFromSet(input.layers[written.layerOf(path)]))
      .map(({ path, value }) => `${formatPath(path)}=${value}`);
    return [text, { name: '--set', flag: 'set', assignments }];
  }
}

function isFromSet(layer: Layer | undefined): boolean {
  return layer !== undefined && 'flag' in layer && layer.flag === 'set';
}

import type { Path } from '../../data/path.ts';
import type { Budget } from '../budget.ts';
import { type Deps, joinDeps, type Origin, pathsOf, type TraceSpan } from '../trace.ts';
import { checkDepth } from './depth.ts';
import { importValue, type Plain } from './import.ts';
import { dependOnPlaces, Place } from './place.ts';
import { Reads } from './reads.ts';
import type { Site } from './syntax/nodes.ts';
import type { TemplateSet, Templates } from './template-set.ts';
import { allDeps, chosenBy, type Flow, inherit, Pieces, type Traced, traced } from './traced.ts';
import { GoList, GoMap, GoStruct, type Value } from './value.ts';

export interface RunOptions {
  /** All the runs of one render share this budget. */
  budget: Budget;
  /** 32 secret bytes, from which all randomness is drawn. */
  seed: Uint8Array;
  /** The time that `now` returns, in milliseconds. By default it is the time at which this seed was first used. */
  now?: number;
  /** Go's `missingkey` option. Helm uses `zero`. */
  missingKey?: 'default' | 'zero' | 'error';
  /** Called for each float64 that is turned into text with an exponent, such as `3e+06`. */
  onExponent?: (text: string, field: Path | undefined, run: Run) => void;
}

/** A change to a map that was there before the run. `undefined` is a missing key. */
export interface Mutation {
  map: GoMap;
  key: string;
  before: Traced | undefined;
  after: Traced | undefined;
}

const MAX_CALL_DEPTH = 500;
const STEPS_PER_CALL = 4;

/** The state of one execution, and all that a function may ask of it. */
export class Run {
  readonly budget: Budget;
  readonly reads = new Reads();
  readonly mutations: Mutation[] = [];
  /** Whether anything was drawn from the seed. */
  usedSeed = false;
  usedClock = false;
  /** The conditions under which the present node runs. */
  control: Deps = undefined;
  /** The call that is being made. */
  site: Site;
  /** The calls of templates that led here, outermost first. */
  readonly callers: { site: Site; callee: string }[] = [];
  /** The value whose method is being called. */
  receiver: Traced = traced(null);
  private readonly firstSerial = new GoMap().serial;

  constructor(
    private readonly set: TemplateSet,
    public templates: Templates,
    /** The template that the run started with. */
    readonly name: string,
    readonly options: RunOptions,
    start: Site,
  ) {
    this.budget = options.budget;
    this.site = start;
  }

  /** The member under a key; `undefined` as its value when there is none. */
  find(holder: Traced<GoMap>, key: string): Traced<Value | undefined> {
    const map = holder.value;
    for (const place of map.places) this.reads.addMember(place, key);
    const entry = map.entries.get(key);
    if (entry) return inherit(entry, holder);
    let data = holder.data;
    for (const place of map.places) data = joinDeps(data, place.child(key));
    return traced(undefined, data, joinDeps(holder.control, map.absent));
  }

  /** The member under a key, or the map's zero value. */
  lookup(holder: Traced<GoMap>, key: string): Traced {
    const found = this.find(holder, key);
    return found.value === undefined ? traced(holder.value.zero, found.data, found.control) : (found as Traced);
  }

  /** A map's members, in Go's order of keys. */
  entries(holder: Traced<GoMap>): [string, Traced][] {
    const map = holder.value;
    this.readMembers(map, map.entries.size * 4);
    return map.sortedKeys().map((key) => [key, inherit(map.entries.get(key) as Traced, holder)]);
  }

  items(holder: Traced<GoList>): readonly Traced[] {
    const { items } = holder.value;
    this.readMembers(holder.value, holder.data || holder.control ? items.length * 4 : items.length);
    return holder.data || holder.control ? items.map((item) => inherit(item, holder)) : items;
  }

  /** The dependencies of a value without its members: a scalar itself, or the type, size and keys of a map or list. */
  outline(item: Traced<Value | undefined>): Flow {
    const { value, pieces } = item;
    if (pieces) return inherit(item, pieces.flow);
    if (!(value instanceof GoMap || value instanceof GoList)) return item;
    this.readMembers(value, 0);
    return { data: joinDeps(item.data, dependOnPlaces(value.places)), control: joinDeps(item.control, value.shape) };
  }

  /** The values that decide whether this item counts as true. */
  condition(item: Traced<Value | undefined>): Deps {
    return allDeps(this.outline(item));
  }

  /**
   * The dependencies of a value and of everything inside it. This also charges the budget for walking the value, and
   * throws on a cycle.
   */
  whole(item: Traced<Value | undefined>): Flow {
    return typeof item.value === 'object' ? this.wholeOfAll([item]) : this.outline(item);
  }

  wholeOfAll(items: readonly Traced<Value | undefined>[]): Flow {
    const flow = { data: undefined, control: undefined, characters: 0 };
    for (const item of items) this.collect(item, flow, undefined, 0);
    return flow;
  }

  /** Whether this run created the map or list, in which case no other run can have seen it. */
  owns({ serial }: GoMap | GoList): boolean {
    return serial > this.firstSerial;
  }

  /** Sets a key, or deletes it when `item` is undefined. `keyDeps` is what the key itself depends on. */
  store(map: GoMap, key: string, item: Traced | undefined, keyDeps?: Deps): void {
    this.budget.allocate(2);
    const control = joinDeps(this.control, keyDeps);
    const before = map.entries.get(key);
    const after = item && chosenBy(item, control);
    if (!this.owns(map)) this.mutations.push({ map, key, before, after });
    if (after) map.entries.set(key, after);
    else map.entries.delete(key);
    if (!before !== !after) map.shape = joinDeps(map.shape, control);
    map.absent = joinDeps(map.absent, after ? keyDeps : control);
  }

  /**
   * Records that a key of a map depends on a branch that could set it, whether or not the branch was taken. Maps that
   * this run did not create are left alone.
   */
  mayHaveStored(map: GoMap, key: string | undefined, condition: Deps): void {
    if (!this.owns(map)) return;
    const entry = key === undefined ? undefined : map.entries.get(key);
    map.shape = joinDeps(map.shape, condition);
    if (entry) map.entries.set(key as string, chosenBy(entry, condition));
    else map.absent = joinDeps(map.absent, condition);
  }

  /**
   * Makes the target of a merge depend on the source as a whole, because a key that is added to the source later would
   * appear in the target too.
   */
  noteMerge(target: GoMap, source: Traced<GoMap>, overwrite: boolean): void {
    if (!this.owns(target)) return;
    const { places, entries, shape, absent } = source.value;
    this.budget.step(target.places.length * places.length + (overwrite ? target.entries.size : 0));
    target.places = [...new Set([...target.places, ...places])];
    target.shape = joinDeps(target.shape, joinDeps(shape, allDeps(source)));
    target.absent = joinDeps(target.absent, joinDeps(absent, allDeps(source)));
    if (!overwrite || !places.length) return;
    for (const [key, item] of target.entries) {
      if (!entries.has(key))
        target.entries.set(key, chosenBy(item, dependOnPlaces(places.map((place) => place.child(key)))));
    }
  }

  /** Runs a template that the present site calls. */
  call(callee: string, exec: () => void): void {
    const { site } = this;
    this.budget.step(STEPS_PER_CALL);
    this.callers.push({ site, callee });
    this.budget.nested(exec, MAX_CALL_DEPTH);
    this.callers.pop();
    this.site = site;
  }

  /**
   * For a function that takes data from the values directly: turns the data into Go values, and records these paths as
   * read.
   */
  read(plain: Plain, ...paths: Path[]): Traced {
    for (const path of paths) this.reads.add(Place.at(path), 'whole');
    return importValue(plain, paths);
  }

  /** Runs a named template and returns what it prints: the core of Helm's `include`. */
  include(name: string, dot: Traced): Traced<string> {
    return this.set.include(this, name, dot);
  }

  /** Runs a string as a template, with a cached parse: the core of Helm's `tpl`. Its `define`s last for the call. */
  evaluate(source: Traced<string>, dot: Traced, name?: string): Traced<string> {
    return this.set.evaluate(this, source, dot, name);
  }

  /**
   * Joins pieces into a string in which each piece keeps its own dependencies, so that it can be traced line by line.
   */
  compose(pieces: Iterable<readonly [text: string, flow?: Flow]>): Traced<string> {
    const { file, line } = this.origin();
    const spans: TraceSpan[] = [];
    let text = '';
    for (const [piece, flow] of pieces) {
      this.budget.spend(piece.length);
      text += piece;
      this.budget.checkLength(text.length);
      spans.push({ length: piece.length, file, line, literal: false, data: flow?.data, control: flow?.control });
    }
    return traced(text, undefined, undefined, new Pieces(spans, undefined, undefined));
  }

  /** The line of a file from which the present call was made. Text under `tpl` has no file of its own. */
  origin(): Pick<Origin, 'file' | 'line'> {
    const site = this.site.source.isFile ? this.site : this.callers.findLast(({ site }) => site.source.isFile)?.site;
    return { file: site?.source.name ?? '', line: site?.line ?? 0 };
  }

  /** The one value that an error about this item should point to. */
  fieldOf(item: Traced<Value | undefined>): Path | undefined {
    const { data, control } = this.outline(item);
    return pathsOf(data).at(0) ?? pathsOf(control).at(-1);
  }

  private readMembers({ places }: GoMap | GoList, steps: number): void {
    this.budget.step(steps);
    for (const place of places) this.reads.add(place, 'members');
  }

  /**
   * Charges for a string and checks the running total. A list can hold the same long string many times, and printing it
   * could exceed the longest string that JavaScript allows.
   */
  private payForText(total: { characters: number }, length: number): void {
    total.characters += length;
    this.budget.checkLength(total.characters);
    this.budget.spend(length);
  }

  /**
   * Adds the dependencies of an item and its members to `flow`. `named` is a place that `flow` already has, so its
   * direct children need not be added.
   */
  private collect(
    item: Traced<Value | undefined>,
    flow: { data: Deps; control: Deps; characters: number },
    named: Place | undefined,
    depth: number,
  ): void {
    const { value, data, control } = item.pieces ? inherit(item, item.pieces.flow) : item;
    if (!(named && data instanceof Place && data.parent === named)) flow.data = joinDeps(flow.data, data);
    flow.control = joinDeps(flow.control, control);
    if (typeof value === 'string' || value instanceof Uint8Array) this.payForText(flow, value.length);
    if (typeof value !== 'object') return;
    checkDepth(depth);
    if (value instanceof GoStruct) {
      this.budget.step(value.fields.size);
      for (const field of value.fields.values()) this.collect(field, flow, undefined, depth + 1);
    } else if (value instanceof GoMap || value instanceof GoList) {
      const [first] = value.places;
      if (!named || first?.parent !== named || value.places.length > 1) {
        flow.data = joinDeps(flow.data, dependOnPlaces(value.places));
        for (const place of value.places) this.reads.add(place, 'whole');
      }
      flow.control = joinDeps(flow.control, value.shape);
      this.budget.step(value instanceof GoMap ? value.entries.size : value.items.length);
      if (value instanceof GoMap) for (const key of value.entries.keys()) this.payForText(flow, key.length);
      const members = value instanceof GoMap ? value.entries.values() : value.items;
      for (const member of members) this.collect(member, flow, first?.parent && first, depth + 1);
    }
  }
}

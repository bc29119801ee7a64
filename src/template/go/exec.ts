import { MissingTemplateError, TemplateError } from '../errors.ts';
import { type Deps, joinDeps } from '../trace.ts';
import type { Embedding } from './embedding.ts';
import { locate } from './errors.ts';
import { Evaluator, type Result } from './evaluate.ts';
import type { Output } from './output.ts';
import { presenceOf } from './presence.ts';
import type { Run } from './run.ts';
import type { Action, Branch, Effects, Pipeline, Statement, TemplateCall, Text, Tree } from './syntax/nodes.ts';
import { formatValue } from './text/printf.ts';
import { chosenBy, derive, type Traced, traced } from './traced.ts';
import { GoList, GoMap, integerOf, isTrue, SizedInt } from './value.ts';

/** A template, with the origin of its text when that was given to `tpl`. */
export interface Template {
  readonly tree: Tree;
  readonly embedding?: Embedding;
}

type Jump = 'break' | 'continue' | undefined;

export function execTemplate(run: Run, template: Template, dot: Result, output: Output): void {
  new Walker(run, template, dot, output).walkTree(dot);
}

class Walker {
  private readonly evaluator: Evaluator;
  private readonly tree: Tree;
  private readonly embedding: Embedding | undefined;
  /**
   * The conditions that guard each `break` and `continue` seen so far in the current loop. The rest of the loop depends
   * on them.
   */
  private jumps: Deps = undefined;

  constructor(
    private readonly run: Run,
    { tree, embedding }: Template,
    dot: Result,
    private readonly output: Output,
  ) {
    this.tree = tree;
    this.embedding = embedding;
    this.evaluator = new Evaluator(run, tree.slots, dot);
  }

  walkTree(dot: Result): void {
    try {
      this.walk(dot, this.tree.body);
    } catch (error) {
      const { at } = this.evaluator;
      if (error instanceof TemplateError && at) locate(error, this.tree.name, at);
      throw error;
    }
  }

  private walk(dot: Result, body: Statement[]): Jump {
    for (const node of body) {
      switch (node.kind) {
        case 'text':
          this.walkText(node);
          break;
        case 'action':
          this.walkAction(dot, node);
          break;
        case 'template':
          this.walkTemplateCall(dot, node);
          break;
        case 'break':
        case 'continue':
          return node.kind;
        default: {
          const jump = node.kind === 'range' ? this.walkRange(dot, node) : this.walkCondition(dot, node);
          if (jump) return jump;
        }
      }
    }
    return undefined;
  }

  private walkText({ text, source, start, line }: Text): void {
    const { control } = this.run;
    if (this.embedding) this.output.print(this.embedding.slice(start, text), control, this.embedding.placeAt(start));
    else
      this.output.write(text, {
        length: text.length,
        file: source.name,
        line,
        literal: true,
        data: undefined,
        control,
      });
  }

  /** Evaluates a pipeline. Under `tpl`, the result also depends on the values that supplied the pipeline's own text. */
  private evaluate(dot: Result, pipeline: Pipeline): Result {
    const item = this.evaluator.evalPipeline(dot, pipeline);
    if (!this.embedding) return item;
    const spelled = this.embedding.inheritFrom(item, pipeline.start, pipeline.end);
    for (const target of pipeline.targets) this.evaluator.assign(target, spelled);
    return spelled;
  }

  private walkAction(dot: Result, { pipeline, source, start, line }: Action): void {
    const { run } = this;
    let item = this.evaluate(dot, pipeline);
    if (pipeline.targets.length) return;
    if (typeof item.value !== 'string') {
      const flow = run.whole(item);
      const text = item.value === undefined ? '<no value>' : formatValue(item.value);
      run.site = pipeline;
      this.evaluator.noteExponent(item, text);
      item = derive(text, flow);
    }
    this.output.print(
      item as Traced<string>,
      run.control,
      this.embedding?.placeAt(start) ?? { file: source.name, line },
    );
  }

  private walkTemplateCall(dot: Result, node: TemplateCall): void {
    const { run, evaluator } = this;
    const template = run.templates.find(node.name);
    evaluator.at = node;
    if (!template) throw new MissingTemplateError(node.name, `template ${JSON.stringify(node.name)} not defined`);
    const argument = node.pipeline ? this.evaluate(dot, node.pipeline) : traced(undefined);
    const outer = run.control;
    run.control = joinDeps(outer, this.embedding?.depsAt(node.start));
    run.site = node;
    // Go names only the template that failed, not those that called it with `template`.
    evaluator.at = undefined;
    run.call(node.name, () => execTemplate(run, template, argument, this.output));
    run.control = outer;
  }

  private walkCondition(dot: Result, node: Branch): Jump {
    const { run, output } = this;
    const { effects } = node;
    const item = this.evaluate(dot, node.pipeline);
    const condition = run.condition(item);
    const outer = run.control;
    const sizes = this.sizesOfGrowing(effects);
    const inner = joinDeps(outer, condition);
    run.control = inner;
    output.silent = joinDeps(output.silent, condition);
    let jump: Jump;
    if (isTrue(item.value)) jump = this.walk(node.kind === 'with' ? item : dot, node.body);
    else if (node.otherwise) jump = this.walk(dot, node.otherwise);
    // If the branch can break or continue, the rest of the loop depends on its condition too.
    if (effects.breaks || effects.continues) this.jumps = joinDeps(this.jumps, condition);
    else run.control = outer;
    this.applyEffects(effects, condition, sizes);
    return jump;
  }

  private walkRange(dot: Result, node: Branch): Jump {
    const { run, evaluator, output } = this;
    const { targets } = node.pipeline;
    const item = this.evaluate(dot, node.pipeline);
    const size = run.condition(item);
    const [outer, outerJumps, sizes] = [run.control, this.jumps, this.sizesOfGrowing(node.effects)];
    output.silent = joinDeps(output.silent, size);
    this.jumps = undefined;
    let turns = 0;
    for (const [key, element] of this.elements(item, targets.length)) {
      turns++;
      run.budget.step(2);
      const presence = presenceOf(element);
      const [first, second] = targets;
      if (first) evaluator.assign(first, second ? traced(key, presence) : element);
      if (second) evaluator.assign(second, element);
      run.control = joinDeps(joinDeps(outer, node.effects.breaks ? this.jumps : undefined), presence);
      if (this.walk(element, node.body) === 'break') break;
    }
    const conditions = joinDeps(size, this.jumps);
    this.jumps = outerJumps;
    run.control = joinDeps(outer, size);
    const jump = !turns && node.otherwise ? this.walk(dot, node.otherwise) : undefined;
    run.control = outer;
    this.applyEffects(node.effects, conditions, sizes);
    // Go lets a `break` in the `else` of a range end that range, and a `continue` go on to the loop outside.
    return jump === 'continue' ? jump : undefined;
  }

  private *elements(item: Result, variables: number): Iterable<[key: string | bigint, element: Traced]> {
    const { value } = item;
    if (value === undefined) return;
    if (value instanceof GoMap) return yield* this.run.entries(item as Traced<GoMap>);
    let index = 0n;
    if (value instanceof GoList) {
      for (const element of this.run.items(item as Traced<GoList>)) yield [index++, element];
      return;
    }
    if (value instanceof Uint8Array) {
      for (const byte of value) yield [index++, derive(new SizedInt(BigInt(byte), 'uint8'), item)];
      return;
    }
    const count = integerOf(value);
    if (count === undefined || variables > 1) {
      const shown = formatValue(value);
      const message =
        count === undefined
          ? `range can't iterate over ${shown}`
          : `can't use ${shown} to iterate over more than one variable`;
      throw this.evaluator.error('bad-argument', message, item);
    }
    for (; index < count; index++) {
      yield [index, derive(value instanceof SizedInt ? new SizedInt(index, value.kind) : index, item)];
    }
  }

  /** The current lengths of the lists that a branch may append to, by variable slot. */
  private sizesOfGrowing({ assigns }: Effects): Map<number, number> | undefined {
    if (!assigns.size) return undefined;
    const sizes = new Map<number, number>();
    for (const [slot, how] of assigns) {
      const value = this.evaluator.variables[slot]?.value;
      if (how === 'grow' && value instanceof GoList) sizes.set(slot, value.items.length);
    }
    return sizes;
  }

  /**
   * Makes everything that a branch could assign or store depend on its condition, whether or not the branch was taken.
   */
  private applyEffects({ assigns, stores }: Effects, condition: Deps, sizes: Map<number, number> | undefined): void {
    if (!condition) return;
    const { variables } = this.evaluator;
    this.run.budget.step(assigns.size + stores.length);
    for (const slot of sizes ? assigns.keys() : []) {
      const item = variables[slot];
      const size = sizes?.get(slot);
      if (!item) continue;
      variables[slot] =
        size !== undefined && item.value instanceof GoList
          ? traced(grownUnder(this.run, item.value, size, condition), item.data, item.control)
          : chosenBy(item, condition);
    }
    for (const { slot, key } of stores) {
      const map = variables[slot]?.value;
      if (map instanceof GoMap) this.run.mayHaveStored(map, key, condition);
    }
  }
}

/**
 * A copy of a list in which the items from index `size` on, which a branch appended, depend on the branch's condition.
 */
function grownUnder(run: Run, list: GoList, size: number, condition: Deps): GoList {
  run.budget.step(list.items.length / 8);
  const items =
    list.items.length > size
      ? list.items.map((item, index) => (index < size ? item : chosenBy(item, condition)))
      : list.items;
  return Object.assign(new GoList(items, list.type, list.methods), {
    places: list.places,
    isNil: list.isNil,
    shape: joinDeps(list.shape, condition),
  });
}

import { isStackOverflow, MissingTemplateError, TemplateError } from '../errors.ts';
import type { TracedText } from '../trace.ts';
import { Embedding } from './embedding.ts';
import { unbox } from './evaluate.ts';
import { execTemplate, type Template } from './exec.ts';
import type { Funcs } from './func.ts';

import { Output } from './output.ts';
import type { Reads } from './reads.ts';
import { type Mutation, Run, type RunOptions } from './run.ts';
import { fieldChains } from './syntax/field-chains.ts';
import type { Tree } from './syntax/nodes.ts';
import { isEmptyTree } from './syntax/parse.ts';
import { ParseCache } from './syntax/parse-cache.ts';
import { quote } from './text/quote.ts';
import { allDeps, type Flow, type Traced } from './traced.ts';
import { textOf } from './traced-string.ts';

export interface Execution {
  output: TracedText;
  reads: Reads;
  /** Changes to maps that the run did not make itself, in order. */
  mutations: readonly Mutation[];
  usedSeed: boolean;
  usedClock: boolean;
}

/**
 * The templates that a run can call. Those defined by the `tpl` texts that are running take precedence over the set's
 * own.
 */
export class Templates {
  private readonly byName = new Map<string, Template>();

  constructor(private readonly outer?: Templates) {}

  find(name: string): Template | undefined {
    return this.byName.get(name) ?? this.outer?.find(name);
  }

  add(template: Template): void {
    const { name } = template.tree;
    if (!isEmptyTree(template.tree) || !this.find(name)) this.byName.set(name, template);
  }

  trees(): Map<string, Tree> {
    return new Map([...this.byName].map(([name, { tree }]) => [name, tree]));
  }
}

/** Templates that can call each other, parsed once and executed any number of times. */
export class TemplateSet {
  private readonly templates = new Templates();
  private readonly parser: ParseCache;

  /** Go's built-in functions are always there. */
  constructor(funcs: Funcs | ParseCache) {
    this.parser = funcs instanceof ParseCache ? funcs : new ParseCache(funcs);
  }

  /** A new set with the same functions and no templates. It shares this set's cache, so no file is parsed twice. */
  emptyCopy(): TemplateSet {
    return new TemplateSet(this.parser);
  }

  /** Adds a file and what it defines. A definition replaces an earlier one of its name, unless it is empty. */
  parse(file: string, text: string): void {
    for (const tree of this.parser.file(file, text).values()) this.templates.add({ tree });
  }

  has(name: string): boolean {
    return this.templates.find(name) !== undefined;
  }

  /** The parsed templates by name. */
  trees(): ReadonlyMap<string, Tree> {
    return this.templates.trees();
  }

  /** The fields that the templates spell out under a prefix: `['a', 'b']` for `.Values.a.b` under `['Values']`. */
  valuePaths(prefix: readonly string[]): string[][] {
    return fieldChains([...this.trees().values()], prefix);
  }

  execute(name: string, dot: Traced, options: RunOptions): Execution {
    const template = this.templates.find(name);
    if (!template) throw new MissingTemplateError(name, `template: no template ${quote(name)}`);
    const { source } = template.tree;
    const run = new Run(this, this.templates, name, options, { source, start: 0, line: 1 });
    const output = new Output(options.budget);
    try {
      execTemplate(run, template, unbox(dot), output);
    } catch (thrown) {
      const error = isStackOverflow(thrown)
        ? new TemplateError('limit', 'templates call each other deeper than the limit of the call stack')
        : thrown;
      if (error instanceof TemplateError) error.span ??= { ...run.origin(), column: 1 };
      throw error;
    }
    const { reads, mutations, usedSeed, usedClock } = run;
    return { output: { text: output.text, spans: output.spans }, reads, mutations, usedSeed, usedClock };
  }

  /** See `Run.include`. */
  include(run: Run, name: string, dot: Traced): Traced<string> {
    const template = run.templates.find(name);
    if (template) return capture(run, template, dot);
    throw new MissingTemplateError(name, `template: no template ${quote(name)} associated with template "gotpl"`);
  }

  /** See `Run.evaluate`. */
  evaluate(run: Run, text: Traced<string>, dot: Traced, name = 'gotpl'): Traced<string> {
    run.budget.spend(text.value.length);
    if (!text.value.includes('{{')) return text;
    let trees: Map<string, Tree>;
    try {
      trees = this.parser.text(name, text.value, run.budget);
    } catch (error) {
      if (error instanceof TemplateError) error.field = run.fieldOf(text);
      throw error;
    }
    const embedding = new Embedding(textOf(run, text));
    const outer = run.templates;
    if (trees.size > 1) {
      run.templates = new Templates(outer);
      for (const tree of trees.values()) run.templates.add({ tree, embedding });
    }
    const result = capture(run, { tree: trees.get(name) as Tree, embedding }, dot, run.outline(text));
    run.templates = outer;
    return result;
  }
}

function capture(run: Run, template: Template, dot: Traced, spelledBy?: Flow): Traced<string> {
  const output = new Output(run.budget);
  output.silent = spelledBy && allDeps(spelledBy);
  run.call(template.tree.name, () => execTemplate(run, template, unbox(dot), output));
  return output.toTraced(run.control);
}

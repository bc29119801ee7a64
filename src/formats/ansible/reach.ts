/** Finds the variables that the templates can use, directly or through other variables, without running them. */
import type { TextFile } from '../../data/files.ts';
import {
  type Analysis,
  analyzeExpression,
  analyzeTemplate,
  analyzeValue,
  Dict,
  type TemplateOptions,
  type Value,
  type VariableUse,
} from '../../template/jinja/index.ts';
import { orNothing, printed } from './attempt.ts';
import { HOSTVARS } from './host-variables.ts';
import { builtInDefaults } from './hosts.ts';
import { roleOfTemplate } from './layout.ts';
import type { Role } from './role.ts';
import { readOptions } from './tasks/options.ts';
import { type Action, mayGive, type Task } from './tasks/task.ts';

const VARS_LOOKUP = /\bvars(\[|\.\w)|\(\s*\\?['"](ansible\.builtin\.)?vars\\?['"]\s*,/;
const MAX_NAME_PARTS = 100;

/**
 * One use of a variable. Unless it is `conditional`, it is sure to happen: no step on the way to it is inside a branch.
 */
export type Use = Omit<VariableUse, 'line'>;

interface Certain {
  file: TextFile;
  options: TemplateOptions;
}

export class Reach {
  /** By variable, in the order of first use. */
  readonly uses = new Map<string, Use[]>();
  /** The variables that only `fail` and `assert` tasks use. */
  readonly checked = new Set<string>();
  readonly versions: Analysis['versions'] = [];
  readonly environment = new Set<string>();
  /** The files that other templates include. */
  readonly included = new Set<TextFile>();
  /** Every word of the texts that look variables up through `hostvars` or `vars`, which no analysis follows. */
  private readonly mentioned = new Set<string>();
  /** The variables that tasks set: facts, loop items and their own `vars`. */
  readonly setByTasks = new Set<string>();
  private readonly role: Role;
  private readonly definitions: Dict[];
  private readonly factTasks: { tasks: Task[]; facts: Dict }[] = [];
  private readonly renderings: Extract<Action, { kind: 'template' | 'copy' }>[] = [];
  private readonly visited = new Set<string>();
  private readonly pending: (() => void)[] = [];
  /**
   * True while tasks are analyzed. A template needs every variable that a map names, because Ansible evaluates the
   * whole map. For a task we follow only the key that it uses, because a task that fails here only adds a note.
   */
  private readonly isInTasks: boolean = false;

  /** `certain` are the templates that are sure to be rendered. `values` may refer to further variables. */
  constructor(
    role: Role,
    { certain = [], values = [] }: { certain?: readonly Certain[]; values?: readonly Dict[] } = {},
  ) {
    this.role = role;
    this.definitions = [
      builtInDefaults(role),
      ...[...role.defaults, ...role.vars].map((file) => file.variables),
      ...values,
    ];
    for (const task of role.tasks) this.noteDefinitions(task);
    for (const { file, options } of certain) this.addTemplate(file, false, options);
    this.drain();
    for (const file of [...role.templates, ...role.borrowed]) {
      for (const options of this.optionsFor(file)) this.addTemplate(file, true, options);
    }
    this.drain();
    this.isInTasks = true;
    for (const task of role.tasks) this.addTask(task, 'template');
    this.drain();
    const used = new Set(this.uses.keys());
    for (const task of role.tasks) this.addTask(task, 'check');
    this.drain();
    for (const name of this.uses.keys()) if (!used.has(name)) this.checked.add(name);
    for (const name of this.checked) this.uses.delete(name);
  }

  has(name: string): boolean {
    return this.uses.has(name) || this.checked.has(name) || this.mentioned.has(name);
  }

  /** A queue in place of recursion, since a chain of variables may be of any length. */
  private drain(): void {
    for (const work of this.pending) work();
    this.pending.length = 0;
  }

  private once(key: string, work: () => void): void {
    if (!this.visited.has(key)) this.pending.push(work);
    this.visited.add(key);
  }

  /** Every set of options with which the tasks may render this template. */
  private optionsFor({ name }: TextFile): TemplateOptions[] {
    if (!this.renderings.some(({ options }) => options)) return [{}];
    const short = name.replace(/^(.*?\/)??templates\//, '');
    const possible = this.renderings.filter((action) => mayGive(printed(action.name), short));
    return possible.length ? possible.map(({ options }) => orNothing(() => readOptions(options)) ?? {}) : [{}];
  }

  /** `outer` are the blocks around the task. */
  private noteDefinitions(task: Task, outer: Task[] = []): void {
    const { action, vars, loop } = task;
    if (action.kind === 'template') this.renderings.push(action);
    const own = [...(vars ? [vars] : []), ...(action.kind === 'facts' ? [action.facts] : [])];
    for (const variables of own) {
      this.definitions.push(variables);
      for (const name of variables.keys()) this.setByTasks.add(String(name));
    }
    if (loop) this.setByTasks.add(loop.variable);
    if (action.kind === 'facts') this.factTasks.push({ tasks: [...outer, task], facts: action.facts });
    if (action.kind === 'block') for (const inner of action.tasks) this.noteDefinitions(inner, [...outer, task]);
  }

  /**
   * Records the variables of a task if it is, or contains, a task of this kind, and returns whether it does. The
   * variables behind a fact are recorded only once something uses the fact.
   */
  private addTask(task: Task, kind: 'template' | 'check'): boolean {
    const { action } = task;
    const leads =
      action.kind === 'block'
        ? action.tasks.filter((inner) => this.addTask(inner, kind)).length > 0
        : action.kind === kind;
    if (!leads) return false;
    if (action.kind === 'template')
      for (const value of [action.name, action.options ?? null]) this.addValue(value, true);
    if (action.kind === 'check') this.addClauses(action.that);
    this.addDecisions(task);
    return true;
  }

  private addDecisions({ when, loop, pick }: Task): void {
    if (loop) this.addValue(loop.items, true);
    if (pick) this.addValue(pick.name, true);
    this.addClauses(when);
  }

  private addClauses(clauses: Value[]): void {
    for (const clause of clauses) {
      if (typeof clause === 'string') this.add(clause, () => analyzeExpression(clause), true);
    }
  }

  private addTemplate(file: TextFile, conditional: boolean, options: TemplateOptions): void {
    this.once(`template ${file.name} ${JSON.stringify(options)}`, () =>
      this.add(file.text, () => analyzeTemplate(file, options), conditional, file, options),
    );
  }

  private addValue(value: Value, conditional: boolean): void {
    const text = printed(value);
    this.add(text, () => analyzeValue(value), conditional);
  }

  /** With a `key`, only that entry of a map is followed. */
  private addVariable(name: string, conditional: boolean, key?: string): void {
    this.once(`variable ${name} ${key ?? ''}`, () => {
      const definitions = this.definitions.flatMap((variables) => variables.get(name) ?? []);
      for (const { value, mark } of definitions) {
        const entry = key !== undefined && value instanceof Dict ? value.get(key)?.value : undefined;
        if (mark !== 'unsafe') this.addValue(entry ?? value, conditional || definitions.length > 1);
      }
      for (const { tasks, facts } of this.factTasks) {
        if (facts.get(name)) for (const task of tasks) this.addDecisions(task);
      }
    });
  }

  private add(
    text: string,
    analyze: () => Analysis,
    conditional: boolean,
    from?: TextFile,
    options: TemplateOptions = {},
  ): void {
    const analysis = orNothing(analyze);
    if (!analysis) return;
    for (const use of analysis.uses) {
      const name = String(use.path[0]);
      const uses = this.uses.get(name) ?? [];
      this.uses.set(name, uses);
      uses.push({ ...use, conditional: conditional || use.conditional });
      const key = this.isInTasks && typeof use.path[1] === 'string' ? use.path[1] : undefined;
      this.addVariable(name, conditional || use.conditional || use.guarded, key);
    }
    for (const version of analysis.versions) this.versions.push(version);
    for (const name of analysis.environment) this.environment.add(name);
    const source = this.role.source.within(roleOfTemplate(from?.name ?? '') ?? this.role.root);
    for (const include of analysis.includes) {
      const file = include.kind === 'template' && source.find('templates', include.name, from?.name);
      if (!file) continue;
      if (from) this.included.add(file);
      this.addTemplate(file, conditional || include.conditional, options);
    }
    const isIndirect = analysis.uses.some(({ path }) => path[0] === HOSTVARS);
    if (isIndirect || VARS_LOOKUP.test(text)) this.addMentions(text);
  }

  /** A word that starts or ends with an underscore may be part of a name that the template puts together. */
  private addMentions(text: string): void {
    const words = new Set(text.match(/\w+/g));
    const parts = [...words].filter((word) => /^_\w|\w_$/.test(word)).slice(0, MAX_NAME_PARTS);
    const defined = parts.length ? this.definitions.flatMap((variables) => variables.keys().map(String)) : [];
    for (const name of [...words, ...defined.filter((whole) => parts.some((part) => whole.includes(part)))]) {
      this.mentioned.add(name);
      this.addVariable(name, true);
    }
  }
}

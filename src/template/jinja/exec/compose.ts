/** Templates that use other templates: `include`, `import`, `extends` and `block`. */
import { TemplateError } from '../../errors.ts';
import { type Deps, joinDeps } from '../../trace.ts';
import { checkNames } from '../filters/index.ts';
import { callable, Instance } from '../library/objects.ts';
import { allocate, nested, spend } from '../meter.ts';
import type { Expression, StatementOf, Template } from '../syntax/ast.ts';
import { parseCached } from '../syntax/cache.ts';
import type { Source } from '../syntax/settings.ts';
import { deepDeps, under } from '../values/origin.ts';
import { shown } from '../values/print.ts';
import { asString, fail, List, type Traced, Undefined } from '../values/value.ts';
import { evaluate } from './eval.ts';
import { capture, execFrame } from './exec.ts';
import { Frame, type Run, underControl } from './frame.ts';
import { Output } from './output.ts';

/** A template and those that it extends. */
export interface Inheritance {
  /** The definitions of each block, the most derived first. */
  readonly blocks: Map<string, StatementOf<'block'>[]>;
  top: Frame | undefined;
  /** The template to run after this one. */
  parent: Found | undefined;
  /** Set after `extends`, from which point the template's own top level prints nothing. */
  silenced: boolean;
}

interface Found {
  template: Template;
  /** The values that decided which file this is. */
  deps: Deps;
}

export function compile(source: Source): Template {
  spend(source.text.length);
  const template = parseCached(source);
  checkNames(template);
  return template;
}

/** The frame for a template's top level. It sees the names of `outer`. */
export function topFrame(run: Run, seesVariables: boolean, outer?: Frame): Frame {
  allocate(4);
  const inheritance: Inheritance = { blocks: new Map(), top: undefined, parent: undefined, silenced: false };
  inheritance.top = new Frame(run, inheritance, seesVariables, outer);
  inheritance.top.standsAlone = true;
  return inheritance.top;
}

export function execTemplate(template: Template, frame: Frame, output: Output): void {
  const { inheritance, run } = frame;
  allocate(template.blocks.size);
  for (const [name, block] of template.blocks)
    inheritance.blocks.set(name, [...(inheritance.blocks.get(name) ?? []), block]);
  if (template.blocks.size) {
    const block = (name: string): Traced | undefined =>
      inheritance.blocks.has(name) ? blockCaller(name, 0, frame) : undefined;
    frame.names.set('self', { value: new Instance('TemplateReference', block) });
  }
  execFrame(template.body, frame, output);
  const { parent } = inheritance;
  if (!parent) return;
  inheritance.parent = undefined;
  inheritance.silenced = false;
  underControl(run, joinDeps(run.control, parent.deps), () =>
    nested(() => execTemplate(parent.template, frame, output)),
  );
}

function find(node: Expression, frame: Frame): Found | { template: undefined; deps: Deps; wanted: string } {
  const { scope, settings } = frame.run;
  const name = evaluate(node, frame);
  const deps = deepDeps(name);
  for (const candidate of name.value instanceof List ? name.value.values() : [name.value]) {
    allocate(8);
    const file = scope.host.findTemplate(asString(candidate), node.span.file);
    if (!file) continue;
    const source = { file: file.name, text: file.text, line: 1, settings: { ...settings, plainBackslashes: false } };
    return { template: compile(source), deps };
  }
  return { template: undefined, deps, wanted: shown(name.value) };
}

function notFound(wanted: string): never {
  throw new TemplateError('failed', `the template ${wanted} is not among the opened files`);
}

function execOther({ template, deps }: Found, withContext: boolean, frame: Frame, output: Output): Frame {
  const { run } = frame;
  const top = topFrame(run, withContext && frame.seesVariables, withContext ? frame : undefined);
  underControl(run, joinDeps(run.control, deps), () => nested(() => execTemplate(template, top, output)));
  return top;
}

export function execInclude(node: StatementOf<'include'>, frame: Frame, output: Output): void {
  const found = find(node.template, frame);
  output.writeCondition(node.span, found.deps, 'lines');
  if (found.template) execOther(found, node.withContext, frame, output);
  else if (!node.optional) notFound(found.wanted);
}

export function execImport(node: StatementOf<'import'> | StatementOf<'from'>, frame: Frame): void {
  const found = find(node.template, frame);
  const { names } = execOther(found.template ? found : notFound(found.wanted), node.withContext, frame, new Output());
  const exported = (name: string): Traced | undefined => (name.startsWith('_') ? undefined : names.get(name));
  const control = joinDeps(frame.run.control, found.deps);
  if (node.kind === 'import') {
    frame.names.set(node.alias, { value: new Instance('TemplateModule', exported), control });
    return;
  }
  for (const [name, alias] of node.names) {
    const value = exported(name) ?? { value: new Undefined(`the imported template does not define ${name}`) };
    frame.names.set(alias, under(value, control));
  }
}

export function execExtends(node: StatementOf<'extends'>, frame: Frame): void {
  const { inheritance, run } = frame;
  if (frame !== inheritance.top) fail('"extends" can only stand at the top level of a template');
  if (inheritance.parent) fail('a template can extend only one other');
  const found = find(node.template, frame);
  inheritance.parent = { template: found.template ?? notFound(found.wanted), deps: joinDeps(found.deps, run.control) };
  inheritance.silenced = true;
}

export function execBlock(node: StatementOf<'block'>, frame: Frame, output: Output): void {
  const { blocks, silenced, top } = frame.inheritance;
  if (silenced) return;
  const [block = node] = blocks.get(node.name) ?? [];
  if (block.required) fail(`the block ${node.name} is required, and no template fills it`);
  nested(() => execFrame(block.body, blockFrame(node.name, 0, node.scoped ? frame : (top ?? frame)), output));
}

function blockFrame(name: string, level: number, outer: Frame): Frame {
  const frame = outer.inner();
  frame.standsAlone = true;
  frame.names.set('super', blockCaller(name, level + 1, outer));
  return frame;
}

function blockCaller(name: string, level: number, outer: Frame): Traced {
  const block = outer.inheritance.blocks.get(name)?.[level];
  if (!block) return { value: new Undefined(`no parent template has a block ${name}`) };
  return callable(() => nested(() => capture(block.body, blockFrame(name, level, outer))));
}

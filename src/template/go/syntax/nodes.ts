import type { Func } from '../func.ts';
import type { Traced } from '../traced.ts';

/**
 * A text that was parsed. A string given to `tpl` is not a file, so its errors and traces point to the `tpl` call
 * instead.
 */
export interface Source {
  readonly name: string;
  readonly text: string;
  readonly isFile: boolean;
}

export interface Site {
  readonly source: Source;
  readonly start: number;
  readonly line: number;
}

/** A template: a file's top level, or what a `define` or `block` holds. */
export interface Tree {
  readonly name: string;
  readonly source: Source;
  readonly body: Statement[];
  /** How many variables it declares, `$` (slot 0) included. */
  readonly slots: number;
}

export type Statement = Text | Action | Branch | TemplateCall | Jump;

export interface Text extends Site {
  readonly kind: 'text';
  readonly text: string;
}

export interface Action extends Site {
  readonly kind: 'action';
  readonly pipeline: Pipeline;
}

export interface Branch extends Site {
  readonly kind: 'if' | 'with' | 'range';
  readonly pipeline: Pipeline;
  readonly body: Statement[];
  readonly otherwise: Statement[] | undefined;
  readonly effects: Effects;
}

/**
 * The side effects that a branch can have. The trace makes them all depend on the condition, whether or not the branch
 * is taken.
 */
export interface Effects {
  /** Outer variables that it assigns, by slot; `grow` when it only appends to them. */
  readonly assigns: Map<number, 'replace' | 'grow'>;
  /** Keys that it sets or unsets in the maps that outer variables hold. */
  readonly stores: { slot: number; key: string | undefined }[];
  breaks: boolean;
  continues: boolean;
}

export interface TemplateCall extends Site {
  readonly kind: 'template';
  readonly name: string;
  readonly pipeline: Pipeline | undefined;
}

export interface Jump extends Site {
  readonly kind: 'break' | 'continue';
}

export interface Pipeline extends Site {
  readonly kind: 'pipeline';
  readonly end: number;
  readonly targets: Variable[];
  /** True if the variables are assigned with `=`, and false if they are declared with `:=`. */
  readonly assigns: boolean;
  readonly commands: Command[];
}

export interface Command extends Site {
  readonly kind: 'command';
  readonly head: Operand;
  readonly args: Operand[];
}

export type Operand = Pipeline | Chain | Variable | Identifier | Constant | Keyword;

/** `.a.b`, `$x.a` or `(pipeline).a`. */
export interface Chain extends Site {
  readonly kind: 'chain';
  /** What the fields are read from. It is undefined for fields of the dot. */
  readonly receiver: Operand | undefined;
  readonly fields: string[];
  /** The offset that Go's error messages give for the chain, which is that of its second term if it has one. */
  readonly reportedAt: number;
  /** Whether the receiver is an element of a `range`, whose type Go reports as an interface. */
  readonly onElement: boolean;
}

export interface Variable extends Site {
  readonly kind: 'variable';
  readonly name: string;
  /** The variable's index in the frame. It is -1 for a name that Go's parser accepts although nothing declares it. */
  readonly slot: number;
}

export interface Identifier extends Site {
  readonly kind: 'identifier';
  readonly name: string;
  /** Absent for `and` and `or`, which evaluate their own arguments. */
  readonly func: Func | undefined;
}

export interface Constant extends Site {
  readonly kind: 'constant';
  readonly written: string;
  readonly item: Traced<string | boolean | number | bigint>;
}

export interface Keyword extends Site {
  readonly kind: 'dot' | 'nil';
}

/** A node as Go's messages show it. */
export function showNode(node: Operand | Command | TemplateCall): string {
  switch (node.kind) {
    case 'template':
      return `{{template ${JSON.stringify(node.name)}${node.pipeline ? ` ${showNode(node.pipeline)}` : ''}}}`;
    case 'pipeline': {
      const targets = node.targets.map(showNode).join(', ');
      return (targets && `${targets} ${node.assigns ? '=' : ':='} `) + node.commands.map(showNode).join(' | ');
    }
    case 'command':
      return [node.head, ...node.args].map(showOperand).join(' ');
    case 'chain':
      return `${node.receiver ? showOperand(node.receiver) : ''}.${node.fields.join('.')}`;
    case 'constant':
      return node.written;
    case 'dot':
      return '.';
    case 'nil':
      return 'nil';
    default:
      return node.name;
  }
}

function showOperand(node: Operand): string {
  return node.kind === 'pipeline' ? `(${showNode(node)})` : showNode(node);
}

import type { TextFile } from '../../../data/files.ts';
import { type Span, TemplateError } from '../../errors.ts';
import type { Deps } from '../../trace.ts';
import type { Scope } from '../scope.ts';
import type { Settings } from '../syntax/settings.ts';
import type { Traced } from '../values/value.ts';
import type { Inheritance } from './compose.ts';
import type { Symbols } from './survey.ts';

/** What the evaluator asks of the renderer. */
export interface Session {
  /** A variable of the scope, evaluated. Undefined where the scope has none. */
  read(name: string, scope: Scope): Traced | undefined;
  /** Templates every string in a value. */
  expand(value: Traced, scope: Scope): Traced;
  /** Renders a file for `lookup('template')`. */
  renderLookup(file: TextFile, scope: Scope, settings: Settings, convertsData: boolean): Traced;
  noteEnvironment(name: string): void;
  drawSeed(place: Span, scope: Scope): Uint8Array;
}

/** The state of one rendering of a file or a string, which its includes share. */
export interface Run {
  readonly session: Session;
  readonly scope: Scope;
  readonly settings: Settings;
  /** Whether text that looks like a list, a dict or a boolean becomes one. */
  readonly convertsData: boolean;
  /**
   * Copies of variables left over from frames that have ended. The next turn of a loop reuses them, to avoid copying
   * again.
   */
  readonly spare: Map<string, Traced>;
  /** The variables whose copy was changed by a method such as `append`. */
  readonly changed: Set<unknown>;
  /** The variables that expressions have used. */
  readonly used: Set<Traced>;
  /** The conditions under which the current statement runs. */
  control: Deps;
}

/** The names that a template has set. A loop turn, a macro call and a `with` each have their own. */
export class Frame {
  readonly run: Run;
  readonly names = new Map<string, Traced>();
  readonly inheritance: Inheritance;
  /** False in a template that was imported or included without context. */
  readonly seesVariables: boolean;
  /** The names that the frame's body uses. */
  symbols: Symbols['names'] | undefined;
  /** The frame's copies of the variables that it has read. A change to one lasts only as long as the frame. */
  readonly variables = new Map<string, Traced>();
  /**
   * True for a template or a block. Those read variables afresh, and do not share the copies of the frames around them.
   */
  standsAlone = false;
  private readonly parent: Frame | undefined;

  constructor(run: Run, inheritance: Inheritance, seesVariables: boolean, parent?: Frame) {
    this.run = run;
    this.inheritance = inheritance;
    this.seesVariables = seesVariables;
    this.parent = parent;
  }

  inner(): Frame {
    return new Frame(this.run, this.inheritance, this.seesVariables, this);
  }

  /**
   * The frame that keeps the copy of a variable: the outermost one whose body mentions it. Inner frames share that
   * copy.
   */
  holderOf(name: string): Frame {
    let holder: Frame = this;
    for (let frame: Frame | undefined = this; frame; frame = frame.standsAlone ? undefined : frame.parent) {
      if (frame.symbols?.has(name)) holder = frame;
    }
    return holder;
  }

  find(name: string): Traced | undefined {
    return this.names.get(name) ?? this.parent?.find(name);
  }
}

/**
 * Adds a location to an error that has none. A string in a variable is in no file, so its error gets the location where
 * the variable is used.
 */
export function locate(error: unknown, span: Span): unknown {
  if (error instanceof TemplateError && span.file !== '') error.span ??= span;
  return error;
}

/**
 * Whether an error may be due to something that Ansible has and we lack: a file, a lookup, a filter, or a vault's key.
 */
export function isTolerated(error: unknown): error is TemplateError & { kind: 'unknown-function' | 'failed' } {
  return error instanceof TemplateError && (error.kind === 'unknown-function' || error.kind === 'failed');
}

export function underControl<T>(run: Run, control: Deps, action: () => T): T {
  const outer = run.control;
  run.control = control;
  try {
    return action();
  } finally {
    run.control = outer;
  }
}

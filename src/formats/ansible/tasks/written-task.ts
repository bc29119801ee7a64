import { Dict, type Value } from '../../../template/jinja/index.ts';
import { OPTION_NAMES } from './options.ts';
import type { Action, Task } from './task.ts';

const APPLYING_MODULES = ['command', 'shell', 'k8s'];
const PIPED_TEMPLATE =
  /^\s*\{\{\s*lookup\(\s*['"](?:ansible\.builtin\.)?template['"]\s*,([^{}]+?)\)\s*(\|\s*from_yaml\w*\s*)?\}\}\s*$/;

/** One task as it is written, in any of the spellings that Ansible takes. */
export class WrittenTask {
  readonly keys: ReadonlyMap<string, Value>;

  constructor(task: Dict) {
    // A module may carry its collection's name in front.
    this.keys = new Map(task.entries().map(([key, { value }]) => [String(key).replace(/^.*\./, ''), value]));
  }

  argument(module: string, name: string): Value | undefined {
    if (!this.keys.has(module)) return undefined;
    return argumentOf(this.keys.get(module), name) ?? argumentOf(this.keys.get('args'), name);
  }

  /** The file that the first of these modules names; empty if there is none. */
  fileOf(...modules: string[]): string {
    const names = modules.map((module) => this.argument(module, 'file') ?? this.keys.get(module));
    return names.find((name) => typeof name === 'string') ?? '';
  }

  /** Whether a failure lets the play go on. */
  get isForgiven(): boolean {
    return (
      this.keys.has('rescue') || this.keys.has('failed_when') || (this.keys.get('ignore_errors') ?? false) !== false
    );
  }

  get vars(): Dict | undefined {
    const vars = this.keys.get('vars');
    return vars instanceof Dict ? vars : undefined;
  }

  get loop(): Task['loop'] {
    const [key, items] = [...this.keys].find(([name]) => name === 'loop' || name.startsWith('with_')) ?? [];
    if (items === undefined) return undefined;
    const variable = argumentOf(this.keys.get('loop_control'), 'loop_var');
    const kind = key === 'loop' || key === 'with_items' || key === 'with_list' || key === 'with_dict' ? key : 'other';
    return { kind, items, variable: typeof variable === 'string' ? variable : 'item' };
  }

  /** The template that the task renders, or the file that it copies. */
  get output(): Action | undefined {
    const name = this.argument('template', 'src') ?? this.argument('k8s', 'template') ?? this.pipedTemplate();
    const options = OPTION_NAMES.flatMap((option): [string, Value][] => {
      const value = this.argument('template', option) ?? null;
      return value === null ? [] : [[option, value]];
    });
    if (name !== undefined) return { kind: 'template', name, options: options.length ? Dict.of(options) : undefined };
    const copied = this.argument('copy', 'src');
    return copied === undefined ? undefined : { kind: 'copy', name: copied };
  }

  /** A template that goes straight into kubectl, and never to a file. */
  private pipedTemplate(): string | undefined {
    for (const module of APPLYING_MODULES) {
      const input = this.argument(module, 'stdin') ?? this.argument(module, 'definition');
      const name = typeof input === 'string' ? PIPED_TEMPLATE.exec(input)?.[1] : undefined;
      if (name) return `{{ ${name} }}`;
    }
    return undefined;
  }
}

/** Arguments are a map, or one line of `name=value`. */
function argumentOf(args: Value | undefined, name: string): Value | undefined {
  if (args instanceof Dict) return args.get(name)?.value;
  if (typeof args !== 'string') return undefined;
  const match = new RegExp(`(?:^|\\s)${name}=(?:"([^"]*)"|'([^']*)'|((?:\\{\\{[^}]*\\}\\}|\\S)+))`).exec(args);
  return match?.[1] ?? match?.[2] ?? match?.[3];
}

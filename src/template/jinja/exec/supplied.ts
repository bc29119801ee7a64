/** The variables that Ansible supplies itself, and scopes as mappings. */
import type { Scope } from '../scope.ts';
import { copyOf, placedAt } from '../values/origin.ts';
import { repr } from '../values/print.ts';
import { Dict, PyObject, type Traced } from '../values/value.ts';

/** The value of `omit`. Ansible picks random digits on every run, where we use zeros. */
const OMIT = `__omit_place_holder__${'0'.repeat(40)}`;

export const SUPPLIED_NAMES: readonly string[] = ['omit', 'ansible_managed', 'vars'];

/** A scope as a mapping. `read` gives one of its variables. */
export class ScopeView extends PyObject {
  readonly type = 'HostVarsVars';
  private readonly scope: () => Scope;
  private readonly read: (name: string, scope: Scope) => Traced | undefined;

  constructor(scope: () => Scope, read: (name: string, scope: Scope) => Traced | undefined) {
    super();
    this.scope = scope;
    this.read = read;
  }

  override entry(name: string): Traced | undefined {
    return SUPPLIED_NAMES.includes(name) && !this.scope().has(name) ? undefined : this.read(name, this.scope());
  }

  override mapping(): Dict {
    const names = this.scope()
      .names()
      .filter((name) => name !== 'hostvars');
    return new Dict(names.map((name) => [name, this.entry(name) ?? { value: null }]));
  }

  override repr(): string {
    return repr(this.mapping());
  }
}

/** `vars` holds the variables as they are written, without templating. */
function readWritten(name: string, scope: Scope): Traced | undefined {
  const written = scope.written(name);
  const found = scope.boundValue(name) ?? (written && placedAt(written, [name]));
  return found && copyOf(found);
}

export function suppliedVariable(name: string, scope: Scope): Traced | undefined {
  if (name === 'omit') return { value: OMIT };
  if (name === 'ansible_managed') return { value: 'Ansible managed' };
  return name === 'vars' ? { value: new ScopeView(() => scope, readWritten) } : undefined;
}

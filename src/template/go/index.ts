/**
 * Go's text/template with Sprig, as Helm 3.19 has them.
 *
 *     const templates = new TemplateSet({ ...sprigFuncs, twice: func(['string'], (_run, text) => text + text) });
 *     templates.parse('a.yaml', '{{ twice .name }}');
 *     const { output, reads } = templates.execute('a.yaml', importValue({ name: 'x' }, [[]]), { budget, seed });
 */

export { compareStrings, fromBytes } from '../byte-string.ts';
export { badArgument, type Func, type Funcs, func, tracedFunc } from './func.ts';
export { sprigFuncs } from './funcs/sprig.ts';
export { importValue } from './import.ts';
export type { Reads } from './reads.ts';
export type { Mutation, Run, RunOptions } from './run.ts';
export { satisfiesConstraint } from './semver/constraint.ts';
export { parseVersion } from './semver/version.ts';
export { execSymbolically } from './symbolic/exec.ts';
export { TemplateSet } from './template-set.ts';
export { decodeJson, encodeJson } from './text/json.ts';
export { formatFloat } from './text/number.ts';
export { formatValue } from './text/printf.ts';
export { derive, type Flow, inherit, type Traced, traced } from './traced.ts';
export { removeText, replaceTraced, textOf } from './traced-string.ts';
export {
  asNil,
  GoList,
  GoMap,
  GoStruct,
  int64,
  isTrue,
  listOf,
  mapOf,
  SizedInt,
  stringList,
  structOf,
  typeOf,
  type Value,
} from './value.ts';

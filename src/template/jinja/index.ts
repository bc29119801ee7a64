/** Jinja as ansible-core 2.17 runs it. */
import { withOwnBudget } from './meter.ts';
import * as literal from './syntax/literal.ts';
import * as convert from './values/convert.ts';
import * as origin from './values/origin.ts';
import * as print from './values/print.ts';

export { type Analysis, analyzeExpression, analyzeTemplate, analyzeValue, type VariableUse } from './analyze.ts';
export { listeningForLoops } from './looped-text.ts';
export { Renderer, scopeView } from './renderer.ts';
export { type Host, Scope } from './scope.ts';
export type { TemplateOptions } from './syntax/settings.ts';
export { fromJson } from './values/convert.ts';
export { Dict, List, type Traced, Undefined, type Value, Vaulted } from './values/value.ts';

// Formats call these between renders too.
export const deepDeps = withOwnBudget(origin.deepDeps);
export const fromYaml = withOwnBudget(convert.fromYaml);
export const itemsOf = withOwnBudget(origin.itemsOf);
export const readLiteral = withOwnBudget(literal.readLiteral);
export const readVariables = withOwnBudget(convert.readVariables);
export const str = withOwnBudget(print.str);
export const toJson = withOwnBudget(convert.toJson);

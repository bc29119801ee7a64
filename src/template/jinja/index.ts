/** Jinja as ansible-core 2.17 runs it. */
export { type Analysis, analyzeExpression, analyzeTemplate, analyzeValue, type VariableUse } from './analyze.ts';
export { Renderer, scopeView } from './renderer.ts';
export { type Host, Scope } from './scope.ts';
export { readLiteral } from './syntax/literal.ts';
export type { TemplateOptions } from './syntax/settings.ts';
export { fromJson, fromYaml, readVariables, toJson } from './values/convert.ts';
export { deepDeps, itemsOf } from './values/origin.ts';
export { str } from './values/print.ts';
export { Dict, List, type Traced, Undefined, type Value, Vaulted } from './values/value.ts';

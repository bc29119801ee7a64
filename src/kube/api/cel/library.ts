import { type Environment, EvaluationError } from '@marcbachmann/cel-js';

/** Types and functions that the API server adds to CEL. */
export type Library = (environment: Environment) => void;

/** The code of an error that the server's function gives too. */
export const REFUSED_ARGUMENT = 'refused_argument';

export function refuse(message: string): never {
  throw new EvaluationError({ code: REFUSED_ARGUMENT, message });
}

/** Adds functions by their signatures. */
export function define(environment: Environment, functions: Record<string, (...args: never[]) => unknown>): void {
  for (const [signature, handler] of Object.entries(functions)) environment.registerFunction(signature, handler);
}

/** Makes `name.member()` callable. Its functions are declared as methods of the type `name` + `Namespace`. */
export function defineNamespace(environment: Environment, name: string): void {
  class Namespace {}
  environment.registerType(`${name}Namespace`, Namespace).registerConstant(name, `${name}Namespace`, new Namespace());
}

/** Adds `==` and the three methods of a type whose values have an order. */
export function defineOrder<T>(environment: Environment, type: string, compare: (a: T, b: T) => number): void {
  environment.registerOperator(`${type} == ${type}`, (a: T, b: T) => compare(a, b) === 0);
  define(environment, {
    [`${type}.compareTo(${type}): int`]: (a: T, b: T) => BigInt(Math.sign(compare(a, b))),
    [`${type}.isGreaterThan(${type}): bool`]: (a: T, b: T) => compare(a, b) > 0,
    [`${type}.isLessThan(${type}): bool`]: (a: T, b: T) => compare(a, b) < 0,
  });
}

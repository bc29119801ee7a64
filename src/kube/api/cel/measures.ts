import { parseQuantity } from '../../../data/quantity.ts';
import { compareVersions, parseVersion, type Version } from '../../../template/go/semver/version.ts';
import { define, defineOrder, type Library, refuse } from './library.ts';

const BILLION = 1_000_000_000n;

class Quantity {
  /** `isScaled` is true where it was written in fractions. The server then holds it to be no integer, even 1000m. */
  constructor(
    readonly billionths: bigint,
    readonly isScaled = false,
  ) {}

  get integer(): bigint | undefined {
    const whole = this.billionths / BILLION;
    return !this.isScaled && whole * BILLION === this.billionths && BigInt.asIntN(64, whole) === whole
      ? whole
      : undefined;
  }

  plus(other: Quantity | bigint, sign: bigint): Quantity {
    const { billionths, isScaled } = typeof other === 'bigint' ? new Quantity(other * BILLION) : other;
    return new Quantity(this.billionths + sign * billionths, this.isScaled || isScaled);
  }
}

class Semver {
  constructor(readonly version: Version) {}
}

function readQuantity(text: string): Quantity | undefined {
  const amount = text.trim() === text ? parseQuantity(text) : undefined;
  if (amount === undefined) return undefined;
  const whole = Math.trunc(amount);
  const billionths = BigInt(whole) * BILLION + BigInt(Math.round((amount - whole) * 1e9));
  return new Quantity(billionths, /[mun]$|\.\d+(.i)?$/.test(text));
}

/** With `normalizes`, a leading v, missing numbers and leading zeros pass. */
function readSemver(text: string, normalizes = false): Semver | undefined {
  const isStrict = /^((0|[1-9]\d*)\.){2}(0|[1-9]\d*)($|[-+])/.test(text);
  const isLoose = /^v?\d+(\.\d+)?$|^v?\d+\.\d+\.\d+/.test(text);
  const version = (normalizes ? isLoose : isStrict) ? parseVersion(text) : undefined;
  return version && new Semver(version);
}

/** Kubernetes's quantity and semver libraries. */
export const measures: Library = (environment) => {
  environment.registerType('Quantity', Quantity).registerType('Semver', Semver);
  defineOrder<Quantity>(environment, 'Quantity', (a, b) => Number(a.billionths - b.billionths));
  defineOrder<Semver>(environment, 'Semver', (a, b) => compareVersions(a.version, b.version));
  const add = (a: Quantity, b: Quantity | bigint): Quantity => a.plus(b, 1n);
  const subtract = (a: Quantity, b: Quantity | bigint): Quantity => a.plus(b, -1n);
  const isSemver = (text: string, normalizes?: boolean): boolean => readSemver(text, normalizes) !== undefined;
  const toSemver = (text: string, normalizes?: boolean): Semver =>
    readSemver(text, normalizes) ?? refuse('semver() cannot read the value as a version');
  define(environment, {
    'quantity(string): Quantity': (text: string) =>
      readQuantity(text) ?? refuse('quantity() cannot read the value as a quantity'),
    'isQuantity(string): bool': (text: string) => readQuantity(text) !== undefined,
    'sign(Quantity): int': ({ billionths }: Quantity) => BigInt(Math.sign(Number(billionths))),
    'Quantity.isInteger(): bool': ({ integer }: Quantity) => integer !== undefined,
    'Quantity.asInteger(): int': ({ integer }: Quantity) => integer ?? refuse('the quantity is no whole number'),
    'Quantity.asApproximateFloat(): double': ({ billionths }: Quantity) => Number(billionths) / 1e9,
    'Quantity.add(Quantity): Quantity': add,
    'Quantity.add(int): Quantity': add,
    'Quantity.sub(Quantity): Quantity': subtract,
    'Quantity.sub(int): Quantity': subtract,

    'semver(string): Semver': toSemver,
    'semver(string, bool): Semver': toSemver,
    'isSemver(string): bool': isSemver,
    'isSemver(string, bool): bool': isSemver,
    'Semver.major(): int': ({ version }: Semver) => version.major,
    'Semver.minor(): int': ({ version }: Semver) => version.minor,
    'Semver.patch(): int': ({ version }: Semver) => version.patch,
  });
};

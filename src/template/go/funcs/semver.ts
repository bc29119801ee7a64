import { badArgument, type Func, type Funcs, func } from '../func.ts';
import { satisfiesConstraint } from '../semver/constraint.ts';
import { compareVersions, formatVersion, readVersion, type Version } from '../semver/version.ts';
import { GoStruct, SizedInt, type Value } from '../value.ts';

export class GoVersion extends GoStruct {
  constructor(
    readonly version: Version,
    type: string,
  ) {
    const text = (): string => formatVersion(version);
    super(type, [], { methods: methodsOf(version), text, json: text });
  }
}

export const semverFuncs: Funcs = {
  semver: func(['string'], (run, text) => {
    run.budget.step(100);
    const version = readVersion(text);
    if (typeof version === 'string') throw badArgument(version);
    return new GoVersion(version, '*semver.Version');
  }),
  semverCompare: func(['string', 'string'], (run, constraint, version) => {
    run.budget.step(20 + constraint.length ** 2 / 32);
    return satisfiesConstraint(constraint, version);
  }),
};

function methodsOf(version: Version): Funcs {
  const { major, minor, patch, prerelease, metadata, original } = version;
  const constant = (value: Value): Func => func([], () => value);
  const comparing = (judge: (order: number) => Value): Func =>
    func(['*semver.Version'], (_run, other) => judge(compareVersions(version, other.version)));
  const next = (parts: Partial<Version>): Func =>
    func([], () => {
      const raised = { ...version, prerelease: '', metadata: '', ...parts };
      return new GoVersion(
        { ...raised, original: (original.startsWith('v') ? 'v' : '') + formatVersion(raised) },
        'semver.Version',
      );
    });
  return {
    Major: constant(new SizedInt(major, 'uint64')),
    Minor: constant(new SizedInt(minor, 'uint64')),
    Patch: constant(new SizedInt(patch, 'uint64')),
    Prerelease: constant(prerelease),
    Metadata: constant(metadata),
    Original: constant(original),
    String: constant(formatVersion(version)),
    Compare: comparing(BigInt),
    Equal: comparing((order) => order === 0),
    LessThan: comparing((order) => order < 0),
    LessThanEqual: comparing((order) => order <= 0),
    GreaterThan: comparing((order) => order > 0),
    GreaterThanEqual: comparing((order) => order >= 0),
    IncMajor: next({ major: major + 1n, minor: 0n, patch: 0n }),
    IncMinor: next({ minor: minor + 1n, patch: 0n }),
    IncPatch: next({ patch: prerelease ? patch : patch + 1n }),
  };
}

import { execFileSync } from 'node:child_process';
import { type FieldFacts, SCALAR_TYPES, type Snapshot } from './snapshot.ts';

interface GoPackage {
  /** Such as `apps.v1`. */
  name: string;
  source: string;
  /** Import alias to package name. */
  imports: Map<string, string>;
}

const PRIMITIVES = new Map([
  ...['string', 'bool', 'int32', 'int64'].map((name) => [name, name] as const),
  ['float64', 'number'],
  ['types.UID', 'string'],
  ['types.NodeName', 'string'],
]);

/** The commit that is read for a minor version whose release tag was not at hand. For 1.37 it follows v0.37.0-beta.0. */
const UNTAGGED = new Map([[37, '10b39a39bcee995dfe7cd5e8e7b922be5e46f1e2']]);

/** The names and types that a tag of kubernetes/api declares. Source cannot tell what is served. */
export function snapshotFromSource(gitDirectory: string, minor: number): Snapshot {
  const packages = readPackages(gitDirectory, UNTAGGED.get(minor) ?? `v0.${minor}.0`);
  const snapshot: Snapshot = { minor, kinds: {}, types: {} };
  for (const pkg of packages.values()) {
    for (const [, name = ''] of pkg.source.matchAll(/^type (\w+) struct/gm)) {
      snapshot.types[`${pkg.name}.${name}`] = fieldsOf(name, pkg, packages);
    }
    const group = /GroupName = "(.*)"/.exec(pkg.source)?.[1];
    for (const [, marks = '', kind] of pkg.source.matchAll(/^\/\/ \+genclient$([\s\S]*?)^type (\w+) struct/gm)) {
      if (/\+genclient:(noVerbs|onlyVerbs)/.test(marks)) continue;
      const lifecycle = (stage: string): number | undefined =>
        Number(new RegExp(`\\*${kind}\\) APILifecycle${stage}.*\\s+return 1, (\\d+)`).exec(pkg.source)?.[1]) ||
        undefined;
      snapshot.kinds[`${group && `${group}/`}${pkg.name.split('.')[1]} ${kind}`] = {
        type: `${pkg.name}.${kind}`,
        namespaced: !marks.includes('+genclient:nonNamespaced'),
        served: false,
        deprecated: lifecycle('Deprecated'),
        removed: lifecycle('Removed'),
      };
    }
  }
  return snapshot;
}

function readPackages(gitDirectory: string, tag: string): Map<string, GoPackage> {
  const git = (...args: string[]): string =>
    execFileSync('git', ['-C', gitDirectory, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  const files = new Map<string, string[]>();
  for (const file of git('ls-tree', '-r', '--name-only', tag).split('\n')) {
    const match = /^(\w+)\/(v\w+)\/(\w*types|register|zz_generated\.prerelease-lifecycle)\.go$/.exec(file);
    if (match) files.set(`${match[1]}.${match[2]}`, [...(files.get(`${match[1]}.${match[2]}`) ?? []), file]);
  }
  const packages = new Map<string, GoPackage>();
  for (const [name, paths] of files) {
    const source = git('show', ...paths.map((path) => `${tag}:${path}`));
    const imports = [...source.matchAll(/^\s*(?:import )?(\w+ )?"k8s\.io\/[\w/]*?(\w+)\/(v\d\w*)"$/gm)];
    const aliases = imports.map(([, alias, group, version = '']): [string, string] => [
      alias?.trim() ?? version,
      `${group}.${version}`,
    ]);
    packages.set(name, { name, source, imports: new Map(aliases) });
  }
  return packages;
}

function fieldsOf(name: string, pkg: GoPackage, packages: Map<string, GoPackage>): Record<string, FieldFacts> {
  const body = new RegExp(`^type ${name} struct \\{$([\\s\\S]*?)^\\}`, 'm').exec(pkg.source)?.[1] ?? '';
  const fields: Record<string, FieldFacts> = {};
  for (const [line, goType = '', field] of body.matchAll(/^\t(?:\w+ +)?([\w.*[\]]+) +`.*?json:"([^",]*).*/gm)) {
    const strategy = /patchStrategy:"(.*?)"/.exec(line)?.[1];
    const patch = strategy ? { strategy, key: /patchMergeKey:"(.*?)"/.exec(line)?.[1] } : undefined;
    if (field) fields[field] = { ...describe(goType, pkg, packages), pointer: goType.startsWith('*'), patch };
    else if (goType.endsWith('TypeMeta')) Object.assign(fields, { apiVersion: STRING, kind: STRING });
    else {
      const { owner, local } = resolve(goType, pkg, packages);
      if (owner) Object.assign(fields, fieldsOf(local, owner, packages));
    }
  }
  return fields;
}

const STRING: FieldFacts = { type: 'string' };

function resolve(
  goType: string,
  pkg: GoPackage,
  packages: Map<string, GoPackage>,
): { owner: GoPackage | undefined; ownerName: string; local: string } {
  const [local = '', alias] = goType.split('.').reverse();
  const ownerName = alias ? (pkg.imports.get(alias) ?? alias) : pkg.name;
  return { owner: packages.get(ownerName), ownerName, local };
}

function describe(goType: string, pkg: GoPackage, packages: Map<string, GoPackage>): FieldFacts {
  if (goType === '[]byte') return { type: 'bytes' };
  const [, wrapper, inner = ''] = /^(\*|\[\]|map\[[\w.]+\])(.*)/.exec(goType) ?? [];
  if (wrapper) {
    const facts = describe(inner, pkg, packages);
    return { ...facts, type: (wrapper === '*' ? '' : wrapper === '[]' ? '[]' : '{}') + facts.type };
  }
  const { owner, ownerName, local } = resolve(goType, pkg, packages);
  const scalar = PRIMITIVES.get(goType) ?? SCALAR_TYPES.get(local);
  if (scalar) return { type: scalar };
  const underlying = owner && new RegExp(`^type ${local} (?:= )?(?!struct)(\\S+)`, 'm').exec(owner.source)?.[1];
  if (!owner || !underlying) return { type: `${ownerName}.${local}` };
  const values = [...owner.source.matchAll(new RegExp(`^(?:\\t|const )\\w+ +${local} += "(.*?)"`, 'gm'))];
  return { ...describe(underlying, owner, packages), ...(values.length && { values: values.map((m) => m[1] ?? '') }) };
}

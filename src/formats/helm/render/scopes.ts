import type { Cluster, ReleaseName } from '../../../data/cluster.ts';
import type { Path } from '../../../data/path.ts';
import {
  badArgument,
  type Funcs,
  GoMap,
  importValue,
  mapOf,
  type Run,
  type Traced,
  traced,
  tracedFunc,
} from '../../../template/go/index.ts';
import type { Chart } from '../chart/load.ts';
import { writeYaml } from '../funcs/yaml.ts';
import type { Profile } from '../profile.ts';
import { isTable, type Table } from '../values/table.ts';
import { capabilitiesObject } from './capabilities.ts';
import { chartObject } from './chart-object.ts';
import { filesObject } from './files-object.ts';

/** All that templates see beside the chart and its values. */
export interface Release extends ReleaseName {
  /** Absent for a render without a cluster, as under `helm template`. */
  cluster?: Cluster;
  kubeVersion: string;
  apiVersions: readonly string[];
  profile: Profile;
}

const VALUES_METHODS: Funcs = {
  AsMap: tracedFunc([], ({ receiver }) => ({ ...receiver, value: viewOf(receiver.value as GoMap) })),
  YAML: tracedFunc([], (run) => {
    const text = writeYaml(run, run.receiver, 2);
    return run.compose([[`${text.value}\n`, run.whole(text)]]);
  }),
  Table: tracedFunc(['string'], (run, path) => {
    const found = follow(run, path.value);
    if (!(found.value instanceof GoMap)) throw badArgument(`"${path.value.split('.').at(-1)}" is not a table`);
    return { ...found, value: asValues(found.value, (run.receiver.value as GoMap).type) };
  }),
  PathValue: tracedFunc(['string'], (run, path) => {
    const found = follow(run, path.value);
    if (found.value !== undefined && !(found.value instanceof GoMap)) return found as Traced;
    throw badArgument(`"${path.value.split('.').at(-1)}" is not a value`);
  }),
};

export interface Scopes {
  release: Release;
  /** The `$` of each chart's templates. Templates may change these maps, and later files see it. */
  byChart: Map<Chart, GoMap>;
  /** Rises whenever a template looks at the Kubernetes version. */
  versionReads: number;
  /** The API versions that the running file has looked for. */
  askedApis: Set<string>;
}

export function buildScopes(root: Chart, values: Table, release: Release): Scopes {
  const scopes: Scopes = { release, byChart: new Map(), versionReads: 0, askedApis: new Set() };
  const { profile } = release;
  const valuesType = `${profile.goPackage}.Values`;
  const capabilities = capabilitiesObject(
    profile,
    release.kubeVersion,
    release.apiVersions,
    () => scopes.versionReads++,
    (name) => scopes.askedApis.add(name),
  );
  const revision = release.cluster?.revisionOf(release) ?? 0;
  const fields = { Name: release.name, Namespace: release.namespace, Revision: BigInt(revision + 1), Service: 'Helm' };
  const releaseObject = mapOf(Object.entries({ ...fields, IsInstall: !revision, IsUpgrade: revision > 0 }));

  function build(chart: Chart, table: Table, imported: GoMap, prefix: Path): GoMap {
    const globals = table.get('global');
    if (prefix.length && isTable(globals)) {
      // Any chart above may have supplied a global.
      const places = Array.from({ length: prefix.length + 1 }, (_, depth) => [...prefix.slice(0, depth), 'global']);
      imported.entries.set('global', importValue(globals, places));
    }
    const subcharts = chart.subcharts.map((subchart): [string, GoMap] => {
      const { name } = subchart.metadata;
      return [
        name,
        build(subchart, table.get(name) as Table, imported.entries.get(name)?.value as GoMap, [...prefix, name]),
      ];
    });
    const scope = mapOf([
      ['Capabilities', capabilities],
      ['Chart', chartObject(chart.metadata, chart === root, profile)],
      ['Files', filesObject(chart.files)],
      ['Release', releaseObject],
      ['Subcharts', mapOf(subcharts)],
      ['Values', asValues(imported, valuesType)],
    ]);
    scopes.byChart.set(chart, asValues(scope, valuesType));
    return scope;
  }

  build(root, values, importValue(values, [[]]).value as GoMap, []);
  return scopes;
}

/** Sets `.Template` for the file that runs next. */
export function enterFile(scope: GoMap, name: string, basePath: string): void {
  scope.entries.set(
    'Template',
    traced(asValues(mapOf(Object.entries({ Name: name, BasePath: basePath })), scope.type)),
  );
}

function asValues(map: GoMap, type: string): GoMap {
  return viewOf(map, type, VALUES_METHODS);
}

/** The same members under another Go type. */
function viewOf(map: GoMap, type?: string, methods?: Funcs): GoMap {
  // The serial comes along, so that a run knows a change through the view for a change to a shared map.
  const { places, shape, absent, serial } = map;
  return Object.assign(new GoMap(map.entries, type, methods), { places, shape, absent, serial });
}

function follow(run: Run, path: string): ReturnType<Run['find']> {
  let found: ReturnType<Run['find']> = run.receiver;
  for (const key of path.split('.')) {
    found = found.value instanceof GoMap ? run.find(found as Traced<GoMap>, key) : traced(undefined);
  }
  return found;
}

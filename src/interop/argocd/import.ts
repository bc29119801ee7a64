import { getKey, isObject, type JsonObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { withoutCredentials } from '../../sources/remote/credentials.ts';
import { listAt, mapAt, textAt, textsAt } from '../import/data.ts';
import { copyOf, foundText, foundValues, isEncrypted } from '../import/found.ts';
import type { Reader } from '../import/reader.ts';
import { type FoundLayer, type FoundText, publishedChart, type Release, Unresolved } from '../import/release.ts';
import { filesMatching } from '../import/repository.ts';
import { kindOf, nameOf, type Resource, titleOf } from '../import/resource.ts';
import { applicationsOf } from './import-set.ts';

const OWN_CLUSTER = /^(in-cluster|(https:\/\/)?kubernetes\.default(\.svc(\.cluster\.local)?)?(:443)?\/?|)$/;

/** One Helm source of an Application. */
interface HelmSource {
  reader: Reader;
  application: Resource;
  at: Path;
  helm: JsonObject;
  /** The chart's folder, where the repository has it. */
  folder: string | undefined;
  lacks(message: string): void;
}

/** A release for each Helm source of an Application, or of those that an ApplicationSet makes. Throws `Unresolved`. */
export function argoReleases(reader: Reader, resource: Resource): Release[] {
  if (kindOf(resource) === 'Application') return releasesOf(reader, resource);
  return applicationsOf(reader, resource).flatMap(({ application, clusterName }) =>
    releasesOf(reader, application).map(({ cluster, ...release }) => ({
      ...release,
      cluster: cluster && clusterName && cluster.id.includes('://') ? { ...cluster, name: clusterName } : cluster,
    })),
  );
}

export function destinationOf(application: JsonObject): { id: string; name: string } {
  const id = textAt(application, 'spec', 'destination', 'name') || textAt(application, 'spec', 'destination', 'server');
  if (OWN_CLUSTER.test(id)) return { id: 'in-cluster', name: 'in-cluster' };
  return { id, name: id.replace(/^\w+:\/\/|[:/][\d/]*$/g, '') };
}

function releasesOf(reader: Reader, application: Resource): Release[] {
  const { object, where } = application;
  // Argo CD ignores `source` where there is `sources`.
  const several = listAt(object, 'spec', 'sources').map((_, index): Path => ['spec', 'sources', index]);
  const releases = (several.length ? several : [['spec', 'source']]).flatMap((at) =>
    reader.attempt(where, titleOf(application), () => releaseOf(reader, application, at)),
  );
  if (releases.length < 2) return releases;
  return releases.map((release) => {
    const { chart } = release;
    const own = ('folder' in chart ? chart.folder : (chart.chart ?? chart.source)).split('/').at(-1);
    return own === release.name ? release : { ...release, name: `${release.name}-${own}` };
  });
}

function releaseOf(reader: Reader, application: Resource, at: Path): Release[] {
  const { object, where } = application;
  const [source, title] = [mapAt(object, ...at), titleOf(application)];
  const [address, chart, path] = [textAt(source, 'repoURL'), textAt(source, 'chart'), textAt(source, 'path')];
  if (!chart && !path && source.ref) return [];
  if (!address) throw new Unresolved('it names no source');
  if (isEncrypted(JSON.stringify(source))) throw new Unresolved('it is encrypted');
  if (source.plugin !== undefined) throw new Unresolved('a plugin renders it');

  const isArtifact = address.startsWith('oci://') && !chart && /^\.?\/?$/.test(path);
  const folder = chart || isArtifact ? undefined : reader.fromRoot(path, where);
  if (folder !== undefined && !reader.isChart(folder)) {
    const isElsewhere = !folder || !reader.isFolder(folder);
    if (isElsewhere && source.directory === undefined && source.kustomize === undefined) {
      throw new Unresolved(`its path ${path || '.'} is in ${withoutCredentials(address)}, and not here`);
    }
    reader.note('other', where, `${title}, which applies the manifests in ${path || '.'}`);
    return [];
  }

  const helm = mapAt(source, 'helm');
  const lacks = (message: string): void => reader.note('incomplete', where, `${title}: ${message}.`);
  const own: HelmSource = { reader, application, at: [...at, 'helm'], helm, folder, lacks };
  if (helm.kubeVersion) lacks('helm.kubeVersion is not read, since an environment has one version for all addons');
  const version = foundText(reader, application, [...at, 'targetRevision']);
  const files = valuesFiles(own);
  return [
    {
      ...{ where, title, name: nameOf(application), cluster: destinationOf(object) },
      release: textAt(helm, 'releaseName') || nameOf(application),
      namespace: textAt(helm, 'namespace') || textAt(object, 'spec', 'destination', 'namespace'),
      // An address without a scheme is that of an OCI registry.
      chart:
        folder === undefined
          ? publishedChart(address.includes('://') ? address : `oci://${address}`, chart)
          : { folder },
      version: folder === undefined && version.text !== 'HEAD' ? version : undefined,
      values: [...files, ...inlineValues(own, !files.length), ...parameters(own)],
      apiVersions: helm.apiVersions ? textsAt(helm, 'apiVersions') : undefined,
    },
  ];
}

/** The path in the repository of a file that a source names. Undefined, with a note, where it is elsewhere. */
function pathOf(source: HelmSource, written: string): string | undefined {
  const { reader, application, folder, lacks } = source;
  const [, ref, rest = ''] = /^\$([^/]+)\/(.*)$/.exec(written) ?? [];
  const sources = listAt(application.object, 'spec', 'sources');
  if (ref && sources.some((other) => textAt(other, 'ref') === ref)) {
    return reader.fromRoot(withBuildVariables(source, rest), application.where);
  }
  if (written.includes('://')) lacks(`${withoutCredentials(written)} is not fetched`);
  else if (ref && !ref.includes('ARGOCD_')) lacks(`no source has the ref of ${written}`);
  else if (folder === undefined) lacks(`${written} is within the chart, and is not read`);
  else {
    const named = withBuildVariables(source, written);
    return named.startsWith('/')
      ? reader.fromRoot(named, application.where)
      : reader.follow(folder, named, application.where);
  }
  return undefined;
}

function valuesFiles(source: HelmSource): FoundText[] {
  const { reader, helm, folder, lacks } = source;
  // A published chart's own values.yaml holds its defaults, which count anyway.
  const named = textsAt(helm, 'valueFiles').filter(
    (name, index) => index > 0 || folder !== undefined || !/^(\.\/)?values\.yaml$/.test(name),
  );
  const paths = named.flatMap((name) => pathOf(source, name) ?? []);
  // A file that is also listed by name keeps that position, and is left out of a pattern's matches.
  const expanded = paths.flatMap((path) => {
    const matches = /[*?]/.test(path) ? filesMatching(reader.repository, path) : [];
    return matches.length ? matches.filter((match) => !paths.includes(match)) : [path];
  });
  return [...new Set(expanded)].flatMap((path) => {
    const found = reader.wholeFile(path);
    if (found && !isEncrypted(found.text)) return [found];
    if (found) lacks(`${path} is encrypted`);
    else if (helm.ignoreMissingValueFiles !== true) lacks(`${path} is not among these files`);
    return [];
  });
}

/** `valuesObject` takes the place of `values`, and is not merged with it. */
function inlineValues({ reader, application, at, helm, lacks }: HelmSource, wantsPlace: boolean): FoundLayer[] {
  const hasText = textAt(helm, 'values').trim() !== '';
  if (hasText && !isObject(helm.valuesObject)) return [foundText(reader, application, [...at, 'values'])];
  if (hasText) lacks('helm.values is left out, as Argo CD ignores it beside helm.valuesObject');
  if (isObject(helm.values)) lacks('helm.values is left out, since it must be a text. A map belongs in valuesObject');
  const layers = foundValues(reader, application, [...at, 'valuesObject'], wantsPlace);
  const [first] = layers;
  // Values that an ApplicationSet has filled in become one copied text, instead of the template plus corrections.
  const isFilledIn = application.first.kind === 'ApplicationSet' && layers.some((layer) => 'changes' in layer);
  return isFilledIn && first && 'text' in first ? [copyOf(mapAt(helm, 'valuesObject'), first.text)] : layers;
}

/** Helm applies `--set`, then `--set-string`, then `--set-file`. Of two parameters with one name, the last counts. */
function parameters(source: HelmSource): FoundLayer[] {
  const { reader, helm, lacks } = source;
  const assignments = (isText: boolean): string[] => {
    const own = listAt(helm, 'parameters').filter((entry) => (getKey(entry, 'forceString') === true) === isText);
    const byName = new Map(own.map((entry) => [textAt(entry, 'name'), textAt(entry, 'value')]));
    return [...byName].map(([name, written]) => {
      const value = withBuildVariables(source, written);
      return `${name}=${/^\{.*\}$/s.test(value) ? value : value.replace(/(?<!\\),/g, '\\,')}`;
    });
  };
  const fromFiles = listAt(helm, 'fileParameters').flatMap((entry) => {
    const path = pathOf(source, textAt(entry, 'path'));
    const text = path === undefined ? undefined : reader.wholeFile(path)?.text;
    if (path !== undefined && text === undefined) lacks(`${path} is not among these files`);
    return text === undefined ? [] : [`${textAt(entry, 'name')}=${JSON.stringify(text)}`];
  });
  const layers = [
    { flag: 'set', assignments: assignments(false) },
    { flag: 'setString', assignments: assignments(true) },
    { flag: 'setJson', assignments: fromFiles },
  ] as const;
  return layers.filter((layer) => layer.assignments.length);
}

/** Argo CD replaces the variables of its build environment, and drops any other. `$$` is a dollar sign. */
function withBuildVariables({ application, lacks }: HelmSource, text: string): string {
  const known = new Map([
    ['$', '$'],
    ['ARGOCD_APP_NAME', nameOf(application)],
    ['ARGOCD_APP_NAMESPACE', textAt(application.object, 'spec', 'destination', 'namespace')],
    ['ARGOCD_APP_PROJECT_NAME', textAt(application.object, 'spec', 'project')],
  ]);
  return text.replace(/\$(?:\{([^}]*)\}|([$\d*#@!?-]|\w+))/g, (expression, braced?: string, bare?: string) => {
    const name = braced ?? bare ?? '';
    if (known.has(name) || !/^(ARGOCD|KUBE)_/.test(name)) return known.get(name) ?? '';
    lacks(`${expression} stays as it is written, since only Argo CD knows it`);
    return expression;
  });
}

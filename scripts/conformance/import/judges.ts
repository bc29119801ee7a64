/** What a repository's releases come to, by the real kustomize and Helm. Nothing here uses the importer. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, normalize, relative } from 'node:path';
import { dump, load, loadAll, Schema, timestampTag, YAML11_SCHEMA } from 'js-yaml';
import type { Json, JsonObject } from '../../../src/data/json.ts';
import { getAt } from '../../../src/data/path.ts';

export interface Expected {
  release: string;
  namespace: string;
  /** The chart's address with its name, or its `./path`. */
  chart: string;
  version: string;
  /** Arguments for Helm. */
  flags: string[];
}

const text = (data: Json | undefined, path: string): string => String(getAt(data, path.split('.')) ?? '');
const list = (data: Json | undefined, path: string): Json[] => (getAt(data, path.split('.')) ?? []) as Json[];
const run = (tool: string, args: string[]): string =>
  execFileSync(tool, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });

function yamlFiles(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.ya?ml$/.test(path))
    .map((path) => join(folder, path));
}

/** Files for the real tools, in a scratch folder. */
export class Scratch {
  private count = 0;
  /** A chart that prints its values. */
  readonly chart: string;

  constructor(readonly folder: string) {
    this.chart = join(folder, 'echo');
    mkdirSync(join(this.chart, 'templates'), { recursive: true });
    writeFileSync(join(this.chart, 'Chart.yaml'), 'apiVersion: v2\nname: echo\nversion: 1.0.0\n');
    writeFileSync(join(this.chart, 'templates/values.yaml'), 'values: {{ toJson .Values | b64enc }}\n');
  }

  file(content: string): string {
    const path = join(this.folder, `${++this.count}.yaml`);
    writeFileSync(path, content);
    return path;
  }

  helmValues(flags: readonly string[]): Json {
    return valuesIn(run('helm', ['template', this.chart, ...flags]));
  }
}

/** What the chart of `Scratch` printed. */
export function valuesIn(output: string): Json {
  return JSON.parse(Buffer.from(/^values: (\S+)/m.exec(output)?.[1] ?? '', 'base64').toString());
}

/** Builds a path as kustomize-controller does: it writes the Kustomization's keys into that folder's kustomization. */
function build(folder: string, spec: Json): JsonObject[] {
  const file = join(folder, 'kustomization.yaml');
  const before = existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  const scan = (at: string): string[] =>
    readdirSync(at, { withFileTypes: true }).flatMap((entry) => {
      const path = join(at, entry.name);
      if (!entry.isDirectory()) return /\.ya?ml$/.test(path) ? [relative(folder, path)] : [];
      return existsSync(join(path, 'kustomization.yaml')) ? [relative(folder, path)] : scan(path);
    });
  const own = (before === undefined ? { resources: scan(folder) } : load(before)) as JsonObject;
  for (const key of ['patches', 'components']) own[key] = [...list(own, key), ...list(spec, key)];
  if (text(spec, 'targetNamespace')) own.namespace = text(spec, 'targetNamespace');
  writeFileSync(file, dump({ ...own, buildMetadata: ['originAnnotations'] }));
  try {
    const variables = (getAt(spec, ['postBuild', 'substitute']) ?? {}) as Record<string, string>;
    const built = run('kustomize', ['build', '--load-restrictor', 'LoadRestrictionsNone', folder]);
    const replace = (_: string, escaped?: string, name = '', fallback = ''): string =>
      escaped ? '$' : variables[name] || fallback;
    const isOn = (document: string): boolean =>
      Object.keys(variables).length > 0 && !/substitute: disabled/.test(document);
    return built
      .split(/^---\n/m)
      .filter(Boolean)
      .map((document) =>
        isOn(document) ? document.replace(/(\$\$)|\$\{(\w+)(?::[-=]([^}]*))?\}/g, replace) : document,
      )
      .map((document) => load(document) as JsonObject);
  } finally {
    if (before === undefined) rmSync(file);
    else writeFileSync(file, before);
  }
}

/**
 * The HelmReleases of a cluster, in a copy of the repository that may be changed. `artifacts` gives the folder of each
 * source that is not the whole repository.
 */
export function fluxReleases(
  root: string,
  start: string,
  scratch: Scratch,
  artifacts: Record<string, string>,
): Expected[] {
  // kustomize would fetch these.
  for (const file of yamlFiles(root).filter((path) => path.endsWith('kustomization.yaml'))) {
    writeFileSync(file, readFileSync(file, 'utf8').replace(/^ *- ["']?(https?:|github\.com|git@|ssh:|oci:).*$/gm, ''));
  }
  const objects = build(join(root, start), {});
  const built = new Set<string>();
  for (const { apiVersion, spec = {}, metadata } of objects) {
    const source = text(spec, 'sourceRef.name');
    const id = JSON.stringify([text(metadata, 'name'), text(spec, 'path')]);
    if (!String(apiVersion).startsWith('kustomize.toolkit') || built.has(id)) continue;
    if (source !== 'flux-system' && !artifacts[source]) continue;
    built.add(id);
    objects.push(...build(join(root, artifacts[source] ?? '', text(spec, 'path')), spec));
  }
  return objects.flatMap(({ kind, metadata, spec }) => {
    if (kind !== 'HelmRelease') return [];
    const find = (reference: Json | undefined): Json | undefined =>
      objects.find(
        (object) =>
          object.kind === text(reference, 'kind') &&
          text(object, 'metadata.name') === text(reference, 'name') &&
          text(object, 'metadata.namespace') === (text(reference, 'namespace') || text(metadata, 'namespace')),
      );
    const source = find(getAt(spec, ['chartRef']) ?? getAt(spec, ['chart', 'spec', 'sourceRef']));
    const from = list(spec, 'valuesFrom').flatMap((reference) => {
      const content = getAt(find(reference), ['data', text(reference, 'valuesKey') || 'values.yaml']);
      if (content === undefined) return [];
      const target = text(reference, 'targetPath');
      return target ? ['--set', `${target}=${content}`] : ['-f', scratch.file(String(content))];
    });
    const target = text(spec, 'targetNamespace');
    const digest = text(source, 'spec.ref.digest');
    return {
      release: text(spec, 'releaseName') || [target, text(metadata, 'name')].filter(Boolean).join('-'),
      namespace: target || text(metadata, 'namespace'),
      chart: [text(source, 'spec.url').replace(/\/$/, ''), text(spec, 'chart.spec.chart')].filter(Boolean).join('/'),
      version: text(spec, 'chart.spec.version') || text(source, 'spec.ref.semver') || text(source, 'spec.ref.tag'),
      // source-controller pulls by the digest, whatever the tag says.
      ...(digest && { chart: `${text(source, 'spec.url')}@${digest}`, version: '' }),
      flags: [...from, '-f', scratch.file(JSON.stringify(getAt(spec, ['values']) ?? {}))],
    };
  });
}

/** Each Helm source of the Applications in a repository, with the arguments that Argo CD's repo server gives Helm. */
export function argoReleases(root: string, scratch: Scratch): Expected[] {
  const files = yamlFiles(root).filter((file) => /^kind: Application\s*$/m.test(readFileSync(file, 'utf8')));
  // kubectl reads YAML 1.1, in which 0440 is octal, but it leaves a date as the text that it is.
  const schema = new Schema(YAML11_SCHEMA.tags.filter((tag) => tag !== timestampTag));
  const applications = files
    .flatMap((file) => loadAll(readFileSync(file, 'utf8'), { schema }) as Json[])
    .filter((object) => text(object, 'kind') === 'Application');
  return applications.flatMap((application) => {
    const several = list(application, 'spec.sources');
    return (several.length ? several : [getAt(application, ['spec', 'source'])]).flatMap((source) => {
      const [address, chart, path] = [text(source, 'repoURL'), text(source, 'chart'), text(source, 'path')];
      const isLocal = !chart && path !== '' && existsSync(join(root, path, 'Chart.yaml'));
      if (!isLocal && !chart && !address.startsWith('oci://')) return [];
      const object = getAt(source, ['helm', 'valuesObject']);
      const named = list(source, 'helm.valueFiles').map(String);
      const published = [address.includes('://') ? address : `oci://${address}`, chart].filter(Boolean);
      return {
        release: text(source, 'helm.releaseName') || text(application, 'metadata.name'),
        namespace: text(application, 'spec.destination.namespace'),
        chart: isLocal
          ? `./${normalize(path)}`.replace(/\/$/, '')
          : published.map((part) => part.replace(/\/$/, '')).join('/'),
        version: isLocal ? '' : text(source, 'targetRevision'),
        flags: [
          ...named
            .map((file) => (file.startsWith('$') ? join(root, file.replace(/^[^/]*/, '')) : join(root, path, file)))
            .filter(existsSync)
            .flatMap((file) => ['-f', file]),
          ...['-f', scratch.file(object ? JSON.stringify(object) : text(source, 'helm.values'))],
          ...list(source, 'helm.parameters').flatMap((parameter) => [
            text(parameter, 'forceString') === 'true' ? '--set-string' : '--set',
            `${text(parameter, 'name')}=${text(parameter, 'value').replace(/(?<!\\),/g, '\\,')}`,
          ]),
        ],
      };
    });
  });
}

import { indentLines, itemLines } from '../../data/yaml/text/write.ts';
import { apiVersionsUsed } from '../../pipeline/shared-apis.ts';
import { type Content, Explained, INDENT, linesOf } from '../export/document.ts';
import { code, credentialNames, lackingNote, renderedNote } from '../export/notes.ts';
import { type ChartRelease, needsKinds, type PlannedAddon, type PlannedEnvironment } from '../export/plan.ts';
import { hasSteps } from '../export/post-render.ts';
import type { ExportFile } from '../export/request.ts';
import { manifestsChart } from './export-manifests.ts';
import { PATCH_LISTS, patchFiles } from './export-patches.ts';
import { ENVIRONMENT, mergeVariants, onlyIn } from './export-template.ts';
import { withoutReferences } from './export-text.ts';

/** The keys of a release, in the order in which they are written. */
const KEYS = [
  'name',
  'namespace',
  'chart',
  'version',
  'plainHttp',
  'needs',
  'wait',
  'disableValidationOnInstall',
  'apiVersions',
  'values',
  'set',
  ...PATCH_LISTS,
] as const;

type Fields = { [key in (typeof KEYS)[number]]?: Content };
type Repositories = ReadonlyMap<string, string>;

/** One addon in one environment. */
interface Variant {
  /** Empty for a project without environments. */
  name: string;
  environment: PlannedEnvironment;
  addon: PlannedAddon;
}

/** An addon's item in the list of releases, with the files that it names. */
export interface HelmfileRelease {
  lines: string[];
  files: ExportFile[];
  notes: string[];
}

export function helmfileRelease(
  key: string,
  environments: readonly PlannedEnvironment[],
  repositories: Repositories,
): HelmfileRelease {
  const variants = environments.flatMap((environment) =>
    environment.addons.flatMap((addon) =>
      addon.key === key ? { name: environment.name ?? '', environment, addon } : [],
    ),
  );
  const writer = new ReleaseWriter(variants, repositories);
  const fields = variants.map((variant): [string, Fields] => [variant.name, writer.fieldsOf(variant)]);
  const item = KEYS.flatMap((field) => {
    const linesIn = (own: Fields): string[] => {
      const lines = linesOf({ [field]: own[field] });
      return indentLines(field === 'name' ? itemLines({ head: '', lines }) : indentLines(lines, INDENT), INDENT);
    };
    return mergeVariants(new Map(fields.map(([name, own]) => [name, linesIn(own)])));
  });
  const names = variants.map(({ name }) => name);
  const lines = variants.length < environments.length ? onlyIn(names, item) : item;
  return { lines, files: [...writer.files.values()], notes: writer.notes };
}

/** Gives the fields of an addon in each environment, and gathers the files that they name. */
class ReleaseWriter {
  readonly files = new Map<string, ExportFile>();
  readonly notes: string[] = [];
  private readonly values: Map<PlannedAddon, { shared: string; environment: string }>;
  private readonly patches: Map<PlannedAddon, ReturnType<typeof patchFiles>>;

  constructor(
    variants: readonly Variant[],
    private readonly repositories: Repositories,
  ) {
    const releases = variants.flatMap(({ addon }) => (addon.kind === 'release' ? [addon] : []));
    this.values = new Map(releases.map((release) => [release, release.values.byScope()]));
    this.patches = new Map(releases.map((release) => [release, patchFiles(release.postRender)]));
  }

  fieldsOf(variant: Variant): Fields {
    const { addon, environment } = variant;
    const needed = environment.addons.filter(({ key }) => addon.needs.some((need) => need.key === key));
    const isNeeded = environment.addons.some(({ needs }) => needs.some(({ key }) => key === addon.key));
    const definesKinds = addon.manifests.some(({ kind }) => kind === 'CustomResourceDefinition');
    return {
      name: addon.release,
      namespace: releaseNamespace(addon),
      needs: needed.map((other) => `${releaseNamespace(other)}/${other.release}`),
      wait: isNeeded || undefined,
      // Before its first install, `helmfile apply` would fail on kinds that the cluster does not know yet.
      disableValidationOnInstall: definesKinds || needsKinds(addon) || undefined,
      ...(addon.kind === 'release' ? this.chartFields(variant, addon) : this.manifestsFields(variant)),
    };
  }

  private chartFields(variant: Variant, release: ChartRelease): Fields {
    const { key, values, postRender, run, manifests } = release;
    if (hasSteps(postRender)) {
      this.notes.push('helmfile needs kustomize on the PATH, to apply the patches.');
      if (manifests.some(({ kind }) => kind === 'CustomResourceDefinition')) {
        this.notes.push(
          `helmfile may move the CRDs of a patched chart to its crds folder, which Helm never upgrades. Apply those of ${key} yourself when its version changes.`,
        );
      }
    }
    return {
      ...this.chartReference(release),
      apiVersions: apiVersionsUsed(run),
      values: this.valuesFiles(variant, release),
      set: new Explained(
        'In a file these would be floats, for which the chart prints something else.',
        values.integers,
      ),
      ...this.patchLists(variant, release),
    };
  }

  private chartReference({ chart }: ChartRelease): Fields {
    if (chart.kind === 'archive') return { chart: chart.url };
    if (chart.kind === 'repository') {
      return { chart: `${this.repositories.get(chart.url)}/${chart.chart}`, version: chart.version };
    }
    const reference = chart.digest ? `${chart.url}@${chart.digest}` : chart.url;
    return { chart: reference, version: chart.version, plainHttp: chart.isPlainHttp || undefined };
  }

  private valuesFiles(variant: Variant, release: ChartRelease): string[] {
    const { key, values, credentials } = release;
    const own = this.values.get(release);
    // Where the shared text is not the same for all, each environment gets the whole of its values.
    const isShared = own && [...this.values.values()].every(({ shared }) => shared === own.shared);
    const { shared, environment } = isShared ? own : { shared: '', environment: values.text };
    const paths = [
      shared && this.add(variant, { path: `values/${key}.yaml`, text: withoutReferences(shared) }),
      environment &&
        this.add(variant, { path: `values/${ownFolder(variant)}${key}.yaml`, text: withoutReferences(environment) }),
    ].filter(Boolean);
    if (!credentials.paths.length) return paths;

    const text = values.secretText && withoutReferences(values.secretText);
    const secret = { path: `secrets/${ownFolder(variant)}${key}.yaml`, text, secret: true };
    const file = placed(variant, secret);
    this.notes.push(
      `Git ignores ${code(file.path)}, which sets ${credentialNames(release)}. Create it wherever helmfile runs, or encrypt a copy with SOPS and list that under ${code('secrets')}.`,
      ...(text === undefined ? [lackingNote(release, file)] : []),
    );
    return [...paths, this.add(variant, secret)];
  }

  private patchLists(variant: Variant, release: ChartRelease): Fields {
    const all = [...this.patches.values()];
    const lists: Partial<Record<(typeof PATCH_LISTS)[number], string[]>> = {};
    for (const { list, name, text } of this.patches.get(release) ?? []) {
      const isShared = all.every((files) => files.some((other) => other.name === name && other.text === text));
      const path = `patches/${release.key}/${isShared ? '' : ownFolder(variant)}${name}.yaml`;
      lists[list] = [...(lists[list] ?? []), this.add(variant, { path, text })];
    }
    return lists;
  }

  private manifestsFields(variant: Variant): Fields {
    const { addon } = variant;
    if (addon.kind !== 'rendered') return {};
    const folder = `manifests/${ownFolder(variant)}${addon.key}`;
    this.notes.push(renderedNote(addon, folder.replace(ENVIRONMENT, variant.name)));
    for (const file of manifestsChart(addon)) {
      const inFolder = { ...file, path: `${folder}/${file.path}` };
      this.add(variant, inFolder);
      if (!file.secret) continue;
      const secret = placed(variant, inFolder);
      const ignored = `Git ignores ${code(secret.path)}, which holds credentials. Create it wherever helmfile runs.`;
      this.notes.push(secret.text === undefined ? lackingNote(addon, secret) : ignored);
    }
    return { chart: `./${folder}` };
  }

  /** Gives the file's path as the helmfile names it. */
  private add(variant: Variant, file: ExportFile): string {
    const own = placed(variant, file);
    this.files.set(own.path, own);
    return file.path;
  }
}

function ownFolder({ name }: Variant): string {
  return name && `${ENVIRONMENT}/`;
}

function placed({ name }: Variant, file: ExportFile): ExportFile {
  return { ...file, path: file.path.replace(ENVIRONMENT, name) };
}

/**
 * Helm cannot store a release in a namespace that the release itself creates. Rendered manifests that do so are stored
 * in `default`, which is safe because each of their objects names its own namespace.
 */
function releaseNamespace({ kind, namespace, manifests }: PlannedAddon): string {
  const definesIt = manifests.some((manifest) => manifest.kind === 'Namespace' && manifest.name === namespace);
  return kind === 'rendered' && definesIt ? 'default' : namespace;
}

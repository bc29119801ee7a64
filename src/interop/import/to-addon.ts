import type { Files } from '../../data/files.ts';
import { formatPath } from '../../data/path.ts';
import { safeFromTrimming } from '../../kube/edit/read-patch.ts';
import { parsePointer } from '../../project/in-place/pointer.ts';
import { withDifference } from '../../project/merge.ts';
import type { AddonSpec, LayerSpec, PatchSpec } from '../../project/project.ts';
import { substitute } from '../../project/substitute.ts';
import { checkLimits, digestFiles } from '../../sources/file-sets.ts';
import type { OpenedSource, SourceFiles } from '../../sources/source.ts';
import type { Reader } from './reader.ts';
import type { FoundChart, FoundLayer, FoundText, Release } from './release.ts';
import { baseName, below, filesIn } from './repository.ts';

/** An addon in one environment, whose copied texts have no paths yet. */
export interface ImportedAddonSpec extends Omit<AddonSpec, 'values' | 'patches'> {
  values: (LayerSpec | Copy)[];
  patches: PatchSpec[];
}

export interface Copy {
  copy: string;
}

/** Turns releases into addons. What lies within `home`, the project's folder, is referred to, and the rest is copied. */
export class Drafter {
  /** The texts that the drafts refer to. */
  readonly files = new Map<string, string>();
  /** The charts of the repository that the drafts use, by their `./path`. */
  readonly sources = new Map<string, SourceFiles<OpenedSource>>();
  private readonly sourcePaths = new Map<string, string>();

  constructor(
    private readonly reader: Reader,
    private readonly home: string | undefined,
  ) {}

  draft(release: Release, key: string): ImportedAddonSpec {
    const { chart, version, namespace, apiVersions, images, secrets, leftOut, where, title } = release;
    const copied = new Set<string>();
    const texts = [...release.values, ...(release.patches ?? [])];
    const variables = texts.some((found) => this.needsVariables(found)) ? release.variables : undefined;
    const replace = (text: string): string =>
      variables ? substitute(text, (name) => (Object.hasOwn(variables, name) ? variables[name] : undefined)) : text;
    // A copy has had its variables replaced, and the project must not replace them a second time.
    const escaped = (text: string): string => (replace(text) === text ? text : text.split('$').join('$$'));

    const versionName = version && this.refer(version);
    if (version?.text && !versionName) copied.add('its version');
    if ('source' in chart && chart.source.includes('@sha256:')) copied.add('its digest');
    let hasReference = false;
    const values = release.values.flatMap((layer): ImportedAddonSpec['values'] => {
      const name = 'text' in layer && this.refer(layer, replace);
      hasReference ||= Boolean(name);
      if (name) return [name];
      if ('flag' in layer) {
        copied.add('the values that are set one by one');
        return [{ [layer.flag]: layer.assignments }];
      }
      if ('text' in layer) {
        if (layer.text) copied.add(layer.isSecret ? 'the values of a Secret' : 'values');
        return layer.text ? [{ copy: escaped(layer.text) }] : [];
      }
      const assignments = layer.changes.map(({ path, value }) => `${formatPath(path)}=${JSON.stringify(value)}`);
      copied.add(`what the build makes of ${layer.changes.map(({ path }) => formatPath(path)).join(', ')}`);
      return hasReference ? [{ setJson: assignments }] : [{ copy: layer.changes.reduce(withDifference, '') }];
    });
    const patches = (release.patches ?? []).map(({ target, isFile, ...found }): PatchSpec => {
      const path = this.refer(found, replace);
      if (!path) copied.add('a patch');
      const patch = escaped(isFile ? safeFromTrimming(found.text) : found.text);
      return { ...(path ? { path } : { patch }), ...(target && { target }) };
    });
    if (this.home !== undefined && copied.size && below(this.home, where.file) !== undefined) {
      this.reader.note('copied', where, `${title}: ${[...copied].join('; ')}.`);
    }
    return {
      ...this.sourceOf(chart, key),
      // The tag of an OCI artifact has an underscore where its version has a plus.
      version: versionName || version?.text.replaceAll('_', '+') || undefined,
      release: release.release === key ? undefined : release.release,
      namespace: namespace || undefined,
      enabled: release.isOff ? false : undefined,
      ...{ substitute: variables, values, patches, images, apiVersions, secrets, leftOut },
    };
  }

  private needsVariables(layer: FoundLayer): boolean {
    return 'text' in layer && this.nameOf(layer) !== undefined && layer.origin?.written !== layer.text;
  }

  /**
   * The path or pointer of a text, relative to the project. Undefined if it must be copied instead, as the contents of
   * a Secret always are, so that they can be kept out of git and out of links.
   */
  private nameOf({ origin, isSecret }: FoundText): string | undefined {
    if (!origin || isSecret || this.home === undefined) return undefined;
    const name = below(this.home, origin.name);
    const isWellFormed = name && !/\\|\p{Cc}|\/(\.\.?)?(\/|$)/u.test(name);
    // A pointer needs a YAML file, and a whole file a name that does not look like a pointer.
    const file = name && (parsePointer(name)?.file ?? name);
    return isWellFormed && file && !file.includes('#') ? name : undefined;
  }

  /**
   * Registers a text for the project to refer to, and returns its name. Undefined if the text as written, with its
   * variables replaced, differs from the text in effect.
   */
  private refer(found: FoundText, replace = (text: string): string => text): string | undefined {
    const name = this.nameOf(found);
    if (name === undefined || !found.origin || replace(found.origin.written) !== found.text) return undefined;
    this.files.set(name, found.origin.written);
    return name;
  }

  private sourceOf(chart: FoundChart, key: string): Pick<AddonSpec, 'source' | 'chart'> {
    if ('source' in chart) return chart;
    const known = this.sourcePaths.get(chart.folder);
    if (known) return { source: known };
    const own = this.home === undefined ? undefined : below(this.home, chart.folder);
    let source = own === undefined ? `./sources/${key}` : `./${own}`;
    for (let count = 2; this.sources.has(source); count++) source = `./sources/${key}-${count}`;
    const files = this.chartFiles(chart.folder);
    const name = baseName(chart.folder) || key;
    checkLimits(files, name);
    this.sourcePaths.set(chart.folder, source);
    this.sources.set(source, { source: { kind: 'files', name, entry: '', digest: digestFiles(files) }, files });
    return { source };
  }

  private chartFiles(folder: string): Files {
    const { repository } = this.reader;
    const paths = [...filesIn(repository, folder)];
    return new Map(paths.map((path) => [below(folder, path) ?? path, repository.read(path) ?? new Uint8Array()]));
  }
}

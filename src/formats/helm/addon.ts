import type { TextFile } from '../../data/files.ts';
import { getKey, type JsonObject } from '../../data/json.ts';
import type { Layer } from '../../data/layer.ts';
import type { Path } from '../../data/path.ts';
import { decodeText } from '../../data/text.ts';
import type { Use } from '../../template/use.ts';
import type { Addon, AddonSettings, HelmVersion, RenderInput, Rendering, UndeclaredValue } from '../addon.ts';
import type { Traits } from '../traits.ts';
import { type PlacedChart, placeCharts, withAllSubcharts } from './chart/dependencies.ts';
import { fingerprintOf } from './chart/fingerprint.ts';
import { type Chart, isCrdFile, withDefaultsOf } from './chart/load.ts';
import { findUndeclared, formDefaults } from './describe.ts';
import { formSchema } from './form-schema.ts';
import { newTemplateSet } from './funcs/funcs.ts';
import { once } from './once.ts';
import { renderOrNameVersion } from './other-version.ts';
import { profileOf } from './profile.ts';
import { checkReleaseName, defaultRelease } from './release-name.ts';
import type { Heads } from './render/documents.ts';
import { templateFiles } from './render/program.ts';
import { Renderer } from './render/renderer.ts';
import { findUses } from './uses/uses.ts';
import { combineValues, readOverrides } from './values/overrides.ts';
import { toObject } from './values/table.ts';

const HELM_TRAITS: Traits = {
  merge: 'deep',
  nullDeletes: true,
  takesValues: true,
  hasVariables: false,
  printsText: false,
  takesApiVersions: true,
  takesHelmVersion: true,
  fixesNamespaces: false,
  valueReference: String.raw`\.Values\.(\w[\w.]*)`,
};

export class ChartAddon implements Addon {
  readonly format = 'helm';
  readonly traits = HELM_TRAITS;
  readonly dialect = 'go';
  readonly isChart: boolean = true;
  readonly defaultRelease: string;
  readonly defaultNamespace: string;
  readonly name: string;
  readonly version: string;
  readonly description: string;
  readonly schema: JsonObject | undefined;
  readonly defaults: JsonObject;
  readonly defaultsTexts: readonly { prefix: Path; text: string }[];
  /** Every chart of the tree, whether or not it is switched on. */
  private readonly charts: readonly PlacedChart[];
  private readonly ownRenderer = once(() => this.createRenderer());
  private readonly parses = newTemplateSet();
  private readonly heads = new Map<string, Heads>();
  private readonly findUndeclared = once(() => findUndeclared(this.charts, this.defaults, this.parses));
  private readonly listTemplates = once(() => this.charts.flatMap(sourceFiles));

  constructor(private readonly chart: Chart) {
    const whole = withAllSubcharts(chart);
    this.charts = placeCharts(whole);
    this.name = chart.metadata.name;
    this.version = chart.metadata.version;
    this.description = chart.metadata.description;
    this.schema = formSchema(this.charts);
    this.defaults = formDefaults(whole);
    this.defaultsTexts = this.charts.map(({ prefix, chart }) => ({ prefix, text: chart.valuesText }));
    this.defaultRelease = defaultRelease(this.name);
    const namespace = getKey(this.schema, 'x-namespace');
    this.defaultNamespace = typeof namespace === 'string' ? namespace : 'default';
  }

  /** Some charts name neither a home nor sources, and then only their icon tells whose they are. */
  get upstream(): Addon['upstream'] {
    const { home, sources, icon, appVersion } = this.chart.metadata;
    const addresses = home || sources.length ? [home, ...sources] : [icon];
    return { addresses: addresses.filter(Boolean), version: appVersion };
  }

  get deprecated(): boolean {
    return this.chart.metadata.deprecated;
  }

  findUses(): Use[] {
    return findUses(this.charts, this.defaults, this.parses.emptyCopy());
  }

  fingerprint(): string {
    return fingerprintOf(this.chart);
  }

  get undeclared(): readonly UndeclaredValue[] {
    return this.findUndeclared();
  }

  get templates(): readonly TextFile[] {
    return this.listTemplates();
  }

  render(input: RenderInput): Rendering {
    return this.ownRenderer()(input);
  }

  createRenderer(): Addon['render'] {
    const switches = this.charts.flatMap((placed) => placed.switches);
    const rendererOf = (version: HelmVersion): (() => Renderer) => {
      const profile = profileOf(version);
      return once(() => new Renderer(withDefaultsOf(profile, this.chart), switches, this.parses, this.heads, profile));
    };
    const renderers = { 3: rendererOf(3), 4: rendererOf(4) };
    return ({ layers, settings, kubeVersion, seed, cluster, budget, hasty = false }) => {
      const release = {
        name: settings.release || this.defaultRelease,
        namespace: settings.namespace || this.defaultNamespace,
        kubeVersion,
        apiVersions: settings.apiVersions ?? [],
        cluster,
      };
      checkReleaseName(release.name);
      return renderOrNameVersion(profileOf(settings.helm).major, (version) => {
        const profile = profileOf(version);
        return renderers[version]().render(
          readOverrides(layers, profile),
          { ...release, profile },
          seed,
          hasty,
          budget,
        );
      });
    };
  }

  readOverrides(layers: readonly Layer[], settings?: AddonSettings): JsonObject {
    return toObject(readOverrides(layers, profileOf(settings?.helm)));
  }

  /** A chart learns the version from `.Capabilities`; its values mean what the chart makes of them. */
  kubeVersionOf(): undefined {
    return undefined;
  }

  combineValues(layers: readonly Layer[], settings?: AddonSettings): string {
    return combineValues(layers, profileOf(settings?.helm));
  }

  exportValues({ layers, settings }: RenderInput): TextFile {
    return { name: 'values.yaml', text: this.combineValues(layers, settings) };
  }
}

function sourceFiles(placed: PlacedChart): TextFile[] {
  const crds = [...placed.chart.files].filter(([path]) => isCrdFile(path));
  return [
    ...templateFiles(placed).map(({ name, text }) => ({ name, text })),
    ...crds.map(([path, bytes]) => ({ name: `${placed.folder}/${path}`, text: decodeText(bytes) })),
  ];
}

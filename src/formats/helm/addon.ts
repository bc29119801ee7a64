import type { TextFile } from '../../data/files.ts';
import { getKey, type JsonObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { decodeText } from '../../data/text.ts';
import type { Addon, RenderInput, Rendering, UndeclaredValue, ValuesInput } from '../addon.ts';
import { type PlacedChart, placeCharts, withAllSubcharts } from './chart/dependencies.ts';
import { type Chart, isCrdFile } from './chart/load.ts';
import { findUndeclared, formDefaults } from './describe.ts';
import { formSchema } from './form-schema.ts';
import { newTemplateSet } from './funcs/funcs.ts';
import { once } from './once.ts';
import { checkReleaseName, defaultRelease } from './release-name.ts';
import { templateFiles } from './render/program.ts';
import { Renderer } from './render/renderer.ts';
import { combineValues, readOverrides } from './values/overrides.ts';

export class ChartAddon implements Addon {
  readonly format = 'helm';
  readonly dialect = 'go';
  readonly name: string;
  readonly version: string;
  readonly description: string;
  readonly schema: JsonObject | undefined;
  readonly defaults: JsonObject;
  readonly defaultsTexts: readonly { prefix: Path; text: string }[];
  /** Every chart of the tree, whether or not it is switched on. */
  private readonly charts: readonly PlacedChart[];
  private readonly renderer: Renderer;
  private readonly parses = newTemplateSet();
  private readonly findUndeclared = once(() => findUndeclared(this.charts, this.defaults, this.parses));
  private readonly listTemplates = once(() => this.charts.flatMap(sourceFiles));

  constructor(chart: Chart) {
    const whole = withAllSubcharts(chart);
    this.charts = placeCharts(whole);
    this.name = chart.metadata.name;
    this.version = chart.metadata.version;
    this.description = chart.metadata.description;
    this.schema = formSchema(this.charts);
    this.defaults = formDefaults(whole);
    this.defaultsTexts = this.charts.map(({ prefix, chart }) => ({ prefix, text: chart.valuesText }));
    this.renderer = new Renderer(
      chart,
      this.charts.flatMap(({ switches }) => switches),
      this.parses,
    );
  }

  get undeclared(): readonly UndeclaredValue[] {
    return this.findUndeclared();
  }

  get templates(): readonly TextFile[] {
    return this.listTemplates();
  }

  render({ values, settings, kubeVersion, seed, hasty = false }: RenderInput): Rendering {
    const ownNamespace = getKey(this.schema, 'x-namespace');
    const release = {
      name: settings.release || defaultRelease(this.name),
      namespace: settings.namespace || (typeof ownNamespace === 'string' ? ownNamespace : 'default'),
      kubeVersion,
      apiVersions: settings.apiVersions ?? [],
    };
    checkReleaseName(release.name);
    return this.renderer.render(readOverrides(values), release, seed, hasty);
  }

  /** A chart learns the version from `.Capabilities`; its values mean what the chart makes of them. */
  kubeVersionOf(): undefined {
    return undefined;
  }

  combineValues(values: ValuesInput): string {
    return combineValues(values);
  }

  exportValues({ values }: RenderInput): TextFile {
    return { name: 'values.yaml', text: combineValues(values) };
  }
}

function sourceFiles(placed: PlacedChart): TextFile[] {
  const crds = [...placed.chart.files].filter(([path]) => isCrdFile(path));
  return [
    ...templateFiles(placed).map(({ name, text }) => ({ name, text })),
    ...crds.map(([path, bytes]) => ({ name: `${placed.folder}/${path}`, text: decodeText(bytes) })),
  ];
}

import type { TextFile } from '../../data/files.ts';
import type { Json, JsonObject } from '../../data/json.ts';
import type { Layer } from '../../data/layer.ts';
import { getAt, type Path } from '../../data/path.ts';
import { Budget } from '../../template/budget.ts';
import { TemplateError } from '../../template/errors.ts';
import { TemplateSet } from '../../template/go/index.ts';
import type { Addon, RenderInput, Rendering } from '../addon.ts';
import { mergeValues } from '../traits.ts';
import { Cluster, type Fact, fact, keysOf, pathOf, textOf } from './cluster.ts';
import { NEWEST_KOPS_VERSION } from './facts.ts';
import { exampleValues } from './form/examples.ts';
import { schemaFor } from './form/schema.ts';
import type { ClusterRunOptions } from './functions/define.ts';
import { functionsFor } from './functions/index.ts';
import { notesOn } from './notes.ts';
import { addIamRoles, iamRoleFacts } from './output/iam.ts';
import { mirrorImages, mirrors } from './output/images.ts';
import { addLabels, labelling } from './output/labels.ts';
import { printObjects } from './output/print.ts';
import { isRetired } from './output/retired.ts';
import { readObjects } from './output/tree.ts';
import { addKey, type Reach, reachOf } from './reach.ts';
import { kopsDefault } from './spec/defaults.ts';
import { CLUSTER_SPEC } from './spec/layout.ts';
import { specValue } from './spec/to-go.ts';
import { combineValues, exportValues, type Intake, KOPS_TRAITS, readOverrides, withKey } from './values.ts';

interface KopsSource {
  template: TextFile;
  /** What kOps calls the addon, such as `coredns.addons.k8s.io`; empty where nothing tells. */
  addonName: string;
  name: string;
  schema: JsonObject | undefined;
  defaults: JsonObject;
}

/** A template that calls one of these was written for kOps 1.24 or a release near it. */
const OLD_FUNCTIONS = ['GossipDomains', 'KopsSystemEnv', 'UseKopsControllerForNodeBootstrap'];
/** Up to 1.34, a template that runs one of kOps's own images spells out the release. */
const OWN_IMAGE = /\/kops\/(?:kops|dns)-controller:(1\.\d+\.\d+)/;
const EMPTY_SECTION = fact<Json>([], () => ({}));

export function createKopsAddon(source: KopsSource): Addon {
  return new KopsAddon(source);
}

class KopsAddon implements Addon {
  readonly format = 'kops';
  readonly traits = KOPS_TRAITS;
  readonly dialect = 'go';
  readonly kubeVersionField: Path = ['spec', 'kubernetesVersion'];
  readonly defaultsTexts = [];
  readonly undeclared = [];
  readonly name: string;
  readonly version: string;
  readonly description: string;
  readonly schema: JsonObject;
  readonly defaults: JsonObject;
  readonly templates: readonly [TextFile];
  private readonly reach: Reach;
  private readonly intake: Intake;
  private readonly retired: Fact<boolean>;
  /** A syntax error waits for the render, where it can be shown in the template. */
  private readonly parsed: TemplateSet | TemplateError;

  constructor({ template, addonName, name, schema, defaults }: KopsSource) {
    [this.parsed, this.reach] = prepare(template);
    this.retired = isRetired(addonName);
    const beside = ['metadata.name', 'spec.kubernetesVersion', this.retired, labelling, mirrors];
    for (const key of keysOf([...beside, ...iamRoleFacts(template.text)])) addKey(this.reach, key);
    const examples = exampleValues(this.reach, addonName);
    let base: JsonObject = { addonName, kopsVersion: releaseOf(template, this.reach) };
    for (const [key, value] of examples) base = withKey(base, key, value);
    this.intake = { keys: this.reach.keys, examples };
    this.defaults = mergeValues(base, defaults, KOPS_TRAITS);
    this.schema = schema ?? schemaFor(this.reach);
    this.name = name;
    this.version = textOf(schema?.['x-version']);
    this.description = textOf(schema?.description);
    this.templates = [template];
  }

  render({ layers, settings, kubeVersion, seed, budget = new Budget() }: RenderInput): Rendering {
    if (this.parsed instanceof TemplateError) throw this.parsed;
    const overrides = this.readOverrides(layers);
    let values = mergeValues(this.defaults, overrides, KOPS_TRAITS);
    if (!getAt(values, this.kubeVersionField)) values = withKey(values, 'spec.kubernetesVersion', kubeVersion);
    const { assumed } = this.reach;
    const cluster = new Cluster(values, (key) => (assumed.has(key) ? EMPTY_SECTION : kopsDefault(key)));
    const file = this.templates[0].name;
    const options: ClusterRunOptions = { budget, seed, missingKey: 'zero', cluster };
    const retired = cluster.use(() => this.retired.of(cluster)).value;
    const execution = retired ? undefined : this.parsed.execute(file, specValue(cluster, CLUSTER_SPEC), options);

    const objects = execution ? readObjects(execution.output, options.budget) : [];
    for (const change of [addLabels, addIamRoles, mirrorImages]) change(objects, cluster);
    const output = printObjects(objects);

    const reads = cluster.allReads(execution?.reads.paths() ?? []);
    const examples = [...this.intake.examples.keys()].filter((key) => getAt(overrides, pathOf(key)) === undefined);
    return {
      parts: [{ text: output.text, spans: output.spans, file, printed: true, use: 'manifest' }],
      namespace: settings.namespace || textOf(this.schema['x-namespace']) || 'default',
      values,
      reads: () => reads,
      notes: [...cluster.notes.values(), ...notesOn({ output, values, reads, examples, assumed })],
      usesSeed: false,
    };
  }

  readOverrides(layers: readonly Layer[]): JsonObject {
    return readOverrides(layers, this.intake);
  }

  kubeVersionOf(layers: readonly Layer[]): string | undefined {
    return textOf(getAt(this.readOverrides(layers), this.kubeVersionField)) || undefined;
  }

  combineValues(layers: readonly Layer[]): string {
    return combineValues(layers, this.intake);
  }

  exportValues({ layers }: RenderInput): TextFile {
    return exportValues(layers, this.intake);
  }
}

function releaseOf({ text }: TextFile, { calls }: Reach): string {
  return OWN_IMAGE.exec(text)?.[1] ?? (OLD_FUNCTIONS.some((func) => calls.has(func)) ? '1.24.0' : NEWEST_KOPS_VERSION);
}

function prepare({ name, text }: TextFile): [TemplateSet | TemplateError, Reach] {
  const kopsFuncs = functionsFor(text);
  const funcs = Object.fromEntries([...kopsFuncs].map(([called, { func }]) => [called, func]));
  const templates = new TemplateSet(funcs);
  try {
    templates.parse(name, text);
    return [templates, reachOf(templates.trees(), name, kopsFuncs)];
  } catch (error) {
    if (error instanceof TemplateError) return [error, reachOf(new Map(), name, kopsFuncs)];
    throw error;
  }
}

import type { Finding } from '../../../data/finding.ts';
import { type Path, startsWith } from '../../../data/path.ts';
import { decodeText } from '../../../data/text.ts';
import { Budget } from '../../../template/budget.ts';
import { TemplateError } from '../../../template/errors.ts';
import type { RunOptions, TemplateSet } from '../../../template/go/index.ts';
import { type Deps, dependOn, joinDeps, untraced } from '../../../template/trace.ts';
import type { Part, Rendering } from '../../addon.ts';
import {
  isInRange,
  type PlacedChart,
  placeCharts,
  withEnabledSubcharts,
  withImportedValues,
} from '../chart/dependencies.ts';
import { type Chart, isCrdFile } from '../chart/load.ts';
import { once } from '../once.ts';
import type { Profile } from '../profile.ts';
import { SchemaCheck } from '../schema/check.ts';
import { coalesce } from '../values/coalesce.ts';
import { changedPaths, type Table, toObject } from '../values/table.ts';
import { withoutSuffix } from './capabilities.ts';
import {
  compareDocuments,
  type Document,
  type Heads,
  notesDocument,
  type Reader,
  sourceLine,
  splitDocuments,
  trimmedPart,
} from './documents.ts';
import { isAboutComputedNumber, Program } from './program.ts';
import { type FileRun, runFiles } from './run-files.ts';
import { buildScopes, type Release } from './scopes.ts';

/** What Helm prints in place of the manifests when there are none. */
const EMPTY_LINE: Part = { ...untraced('\n'), file: '', printed: true, use: 'manifest' };

/** All that depends only on which subcharts are switched on. */
interface Plan {
  key: string;
  root: Chart;
  charts: PlacedChart[];
  crds: Part[];
  /** Parses when first asked, since Helm minds the schema before the templates. */
  program(): Program;
  /** The last render that succeeded. */
  last?: { key: string; kubeVersion: string; apiVersions: readonly string[]; values: Table; runs: FileRun[] };
}

/** `helm template` for one chart. It keeps the work of its last render, and redoes what an edit touches. */
export class Renderer {
  private plan: Plan | undefined;
  private readonly schemas: SchemaCheck;
  private readonly trimmed = new WeakMap<Part, Part>();
  private readonly documents = new WeakMap<FileRun, Document[]>();
  private lastReads?: { byFile: (readonly Path[])[]; all: readonly Path[] };

  /**
   * `switches` are the values that any condition or tag names. All renderers of a chart share `parses`, and `heads`, which
   * holds what was last read of each file's output.
   */
  constructor(
    private readonly chart: Chart,
    private readonly switches: readonly Path[],
    private readonly parses: TemplateSet,
    private readonly heads: Map<string, Heads>,
    private readonly profile: Profile,
  ) {
    this.schemas = new SchemaCheck(profile);
  }

  render(overrides: Table, release: Release, seed: Uint8Array, hasty: boolean, budget = new Budget()): Rendering {
    const { profile } = this;
    refuseUninstallable(this.chart, profile);
    const plan = this.planFor(withEnabledSubcharts(this.chart, overrides, profile));
    const values = coalesce(plan.root, overrides, 'delete', profile);
    const plainValues = toObject(values);
    this.schemas.enforce(plan.charts, plainValues);
    const { kubeVersion } = this.chart.metadata;
    if (kubeVersion && !isInRange(kubeVersion, withoutSuffix(release.kubeVersion))) {
      const target = profile.keepsVersionSuffix ? release.kubeVersion : withoutSuffix(release.kubeVersion);
      throw new TemplateError(
        'failed',
        `chart requires kubeVersion: ${kubeVersion} which is incompatible with Kubernetes v${target}`,
      ).advise('Target a Kubernetes version in that range, or use another version of the chart.');
    }

    const runs = runPlan(plan, values, release, { budget, seed });

    const documents = runs
      .flatMap((run) => this.documentsOf(run, budget, hasty))
      .sort((a, b) => compareDocuments(a, b, profile));
    const printed = documents.filter(({ part }) => part.printed);
    const lastManifest = printed.findLast(({ isHook }) => !isHook)?.part;
    const seeded = runs.filter((run) => run.usedSeed);
    const notes = [
      ...runs.flatMap((run) => run.notes).filter((note) => !isAboutComputedNumber(note, plainValues)),
      ...seeded.slice(0, 1).map(generatedNote),
    ];
    return {
      parts: [
        ...plan.crds,
        ...(printed[0]?.isHook === false ? [] : [EMPTY_LINE]),
        ...[...printed, ...documents.filter(({ part }) => !part.printed)].map(({ part }) =>
          part === lastManifest ? this.withTrimmedEnd(part) : part,
        ),
      ],
      namespace: release.namespace,
      values: plainValues,
      reads: () => this.readsOf(runs),
      notes: [...new Map(notes.map((note) => [note.message, note])).values()],
      askedApis: [...new Set(runs.flatMap((run) => run.askedApis))],
      usesSeed: seeded.length > 0,
      provisional: documents.some(isSkimmed),
    };
  }

  /** Helm trims the end of all that it prints before the hooks. */
  private withTrimmedEnd(part: Part): Part {
    const trimmed = this.trimmed.get(part) ?? trimmedPart(part);
    this.trimmed.set(part, trimmed);
    return trimmed;
  }

  private planFor(enabled: Chart): Plan {
    const outline = ({ metadata, subcharts }: Chart): unknown => [
      metadata.name,
      metadata.dependencies.map(({ name }) => name),
      subcharts.map(outline),
    ];
    const key = JSON.stringify(outline(enabled));
    if (this.plan?.key !== key) {
      const root = withImportedValues(enabled, this.profile);
      const charts = placeCharts(root);
      const program = once(() => new Program(charts, this.parses.emptyCopy(), this.profile));
      this.plan = { key, root, charts, program, crds: charts.flatMap(crdParts) };
    }
    return this.plan;
  }

  private documentsOf(run: FileRun, budget: Budget, hasty: boolean): Document[] {
    let documents = this.documents.get(run);
    if (!documents) {
      const heads: Heads = this.heads.get(run.file.name) ?? new Map();
      this.heads.set(run.file.name, heads);
      documents = readDocuments(run, { profile: this.profile, budget, heads, hasty });
      if (!documents.some(isSkimmed)) this.documents.set(run, documents);
    }
    return documents;
  }

  /** Most edits change what is printed and not what is read. The list then keeps its identity. */
  private readsOf(runs: readonly FileRun[]): readonly Path[] {
    const byFile = runs.map(({ reads }) => reads.paths());
    const last = this.lastReads;
    const isSame =
      last?.byFile.length === byFile.length && byFile.every((paths, at) => samePaths(paths, last.byFile[at] ?? []));
    this.lastReads = { byFile, all: isSame ? last.all : [...this.switches, ...byFile.flat()] };
    return this.lastReads.all;
  }
}

function isSkimmed({ skimmed }: Document): boolean {
  return skimmed === true;
}

function samePaths(a: readonly Path[], b: readonly Path[]): boolean {
  const isSame = (path: Path, other: Path = []): boolean => path.length === other.length && startsWith(path, other);
  return a === b || (a.length === b.length && a.every((path, at) => isSame(path, b[at])));
}

function runPlan(plan: Plan, values: Table, release: Release, options: RunOptions): FileRun[] {
  const { kubeVersion, apiVersions, ...rest } = release;
  const key = JSON.stringify([rest, [...options.seed]]);
  const last = plan.last?.key === key ? plan.last : undefined;
  const earlier = last && {
    runs: last.runs,
    changed: changedPaths(last.values, values),
    versionChanged: last.kubeVersion !== kubeVersion,
    apiVersions: last.apiVersions,
  };
  const runs = runFiles(plan.program(), buildScopes(plan.root, values, release), options, earlier);
  plan.last = { key, kubeVersion, apiVersions, values, runs };
  return runs;
}

function readDocuments({ file: { name, owner }, output }: FileRun, reader: Reader): Document[] {
  if (!name.endsWith('NOTES.txt')) {
    return splitDocuments(name, output, owner.switches.map(dependOn).reduce<Deps>(joinDeps, undefined), reader);
  }
  const isShown = !owner.prefix.length && output.text.trim() !== '';
  return isShown ? [notesDocument(name, output, reader.budget)] : [];
}

/** Helm installs the files of `crds/` as they are, and `helm template` leaves them out. */
function crdParts({ chart, folder }: PlacedChart): Part[] {
  return [...chart.files]
    .filter(([path]) => isCrdFile(path))
    .map(([path, bytes]) => {
      const file = `${folder}/${path}`;
      const header = sourceLine(file);
      const content = decodeText(bytes);
      const body = content.endsWith('\n') ? content : `${content}\n`;
      const span = { length: body.length, file, line: 1, literal: true, data: undefined, control: undefined };
      return { file, text: header.text + body, spans: [...header.spans, span], printed: false, use: 'manifest' };
    });
}

function refuseUninstallable({ metadata, subcharts }: Chart, profile: Profile): void {
  if (profile.checksChartApiVersion && !['v1', 'v2'].includes(metadata.apiVersion)) {
    throw new TemplateError('failed', 'unsupported chart version').advise('Set apiVersion in Chart.yaml to v2.');
  }
  if (metadata.type === 'library') {
    throw new TemplateError('failed', 'library charts are not installable').advise('Open a chart that uses this one.');
  }
  const missing = metadata.dependencies.filter(({ name }) => !subcharts.some((chart) => chart.metadata.name === name));
  if (missing.length) {
    throw new TemplateError(
      'failed',
      `found in Chart.yaml, but missing in charts/ directory: ${missing.map(({ name }) => name).join(', ')}. ` +
        'Run helm dependency build in the chart',
    ).advise('Then open the chart again. Or open its packaged archive, which holds its dependencies.');
  }
}

function generatedNote({ file }: FileRun): Finding {
  return {
    severity: 'info',
    rule: 'helm-generated',
    message:
      'The chart generates random values, such as passwords or certificates. They last while this tab is open, and the command line makes new ones at every run.',
    fix: 'Keep the manifests that you apply, or set these values yourself, so that the next apply does not replace them.',
    template: { file: file.name, line: 1 },
  };
}

import type { Finding } from '../data/finding.ts';
import { formatPlace, InputError } from '../data/input-error.ts';
import { LIMITS } from '../data/limits.ts';
import { countNewlines } from '../data/text.ts';
import type { Addon, Rendering } from '../formats/addon.ts';
import { EVERY_API } from '../formats/asked-apis.ts';
import { selectParts } from '../formats/helm/select.ts';
import { isKustomized } from '../kube/edit/kustomization.ts';
import type { Manifest } from '../kube/manifest.ts';
import { upgradeManifests } from '../kube/upgrade/upgrade.ts';
import type { Installation } from '../project/resolve.ts';
import type { Library, LoadedAddon } from '../sources/library.ts';
import { TemplateError } from '../template/errors.ts';
import { withLayers, withPrintedLines } from './blame.ts';
import { absentFiles, failureFinding, loadFailure } from './failure.ts';
import { inCluster, renderInput } from './input.ts';
import { judge, type RelationFinding } from './judge.ts';
import { type AddonResult, failedResult, toResult } from './result.ts';
import { reviewRun } from './review/review.ts';
import { makeRun, type RenderedRun, type Run } from './run.ts';
import { asWholeLines, type Section, sameItems } from './sections.ts';
import { offerMatters } from './shared-apis.ts';
import { parseTarget } from './target.ts';

/** What is known of the present installation. Each stage is filled in when it is first asked for. */
interface Stages {
  readonly fingerprint: string;
  readonly refusal: string | undefined;
  rendered?: { rendering: Rendering } | { error: unknown };
  ran?: { run: Run } | { run?: undefined; failure: Finding };
  judged?: { crds: readonly Manifest[]; relations: string; result: AddonResult };
  reviewed?: { known: readonly Finding[]; withheld: string; findings: Finding[] };
}

/**
 * One addon in one environment, from its layers to its findings. The page and every command go through it. It owns the
 * caches that carry work from one edit to the next, and does no more than a caller asks for.
 */
export class Pipeline {
  installation: Installation;
  /** The latest run that rendered. While the present one fails, it still tells which values end in a Secret. */
  lastRendered: RenderedRun | undefined;
  private readonly library: Library;
  private readonly elsewhere: () => readonly Section[];
  private renderer?: { loaded: LoadedAddon; render: Addon['render'] };
  private stages: Stages = { fingerprint: '', refusal: undefined };

  /** `elsewhere` gives the same addon's sections in another environment. The first run reuses those that print the same. */
  constructor(library: Library, installation: Installation, elsewhere: () => readonly Section[] = () => []) {
    this.library = library;
    this.elsewhere = elsewhere;
    this.installation = installation;
    this.update(installation);
  }

  /** `refusal` is a limit that forbids the render. */
  update(installation: Installation, refusal?: string): void {
    const cluster = this.library.clusters.get(installation.environment);
    const fingerprint = JSON.stringify([
      { ...installation, sharedApis: undefined },
      this.library.has(installation.source),
      cluster?.id,
      refusal,
    ]);
    const before = this.installation;
    this.installation = installation;
    if (fingerprint !== this.stages.fingerprint || offerMatters(this.askedApis(), before, installation)) {
      this.stages = { fingerprint, refusal };
    } else if (before.sharedApis !== installation.sharedApis) {
      // The rendering is still valid, but the run records which addon provides each API, so it is redone.
      this.stages = { ...this.stages, ran: undefined };
    }
  }

  /** Whether other addons' APIs could change what it prints. It renders to find out. */
  asksForApis(): boolean {
    try {
      this.rendering();
    } catch {
      // The failure is kept for whoever asks for the output.
    }
    return this.askedApis().length > 0;
  }

  /** The API versions on which the present outcome depends. A template may have failed for want of any. */
  private askedApis(): readonly string[] {
    const { rendered } = this.stages;
    if (!rendered || 'rendering' in rendered) return rendered?.rendering.askedApis ?? [];
    const { error } = rendered;
    const mayAsk = this.renderer?.loaded.addon.traits.takesApiVersions;
    return mayAsk && error instanceof TemplateError && error.kind !== 'limit' ? [EVERY_API] : [];
  }

  /** The output of the addon's tool, not yet parsed or checked. Throws if the render fails. */
  rendering(): Rendering {
    return this.render(false);
  }

  /** What the addon's tool prints, upgraded and patched where the user asked. Throws as `rendering` does. */
  printedText(): string {
    if (isKustomized(this.installation)) {
      this.rendering();
      return this.requireRendered()
        .sections.map(({ part, parsed }) => (part.printed ? parsed.text : ''))
        .join('');
    }
    const { settings, kubeVersion } = this.installation;
    const { minor } = parseTarget(kubeVersion);
    return this.rendering()
      .parts.filter(({ printed }) => printed)
      .map(({ text, use }) => (settings.upgrade && use !== 'text' ? upgradeManifests(text, minor).text : text))
      .join('');
  }

  /** See `Engine.firstText`. */
  firstText(): string[] | undefined {
    if (isKustomized(this.installation)) return undefined;
    try {
      const pieces = this.render(true).parts.map(({ text }) => asWholeLines(text));
      return pieces.reduce((lines, piece) => lines + countNewlines(piece), 0) > LIMITS.outputItems ? undefined : pieces;
    } catch {
      // The failure is kept, and the run reports it.
      return undefined;
    }
  }

  /** Undefined when the addon cannot be loaded. */
  run(): Run | undefined {
    return this.ran().run;
  }

  /** Throws an `InputError` that says why the addon is not loaded. */
  requireRun(): Run {
    const ran = this.ran();
    if (!ran.run) throw this.cannotRender(ran.failure);
    return ran.run;
  }

  /** Throws an `InputError` that says why there are no manifests. */
  requireRendered(): RenderedRun {
    const run = this.requireRun();
    if (!run.rendering) throw this.cannotRender(run.failure);
    return run;
  }

  /** `crds` are those of the whole environment. The result keeps its identity while it says the same. */
  result(crds: Manifest[], related: readonly RelationFinding[]): AddonResult {
    const relations = JSON.stringify(related.map(({ manifest, finding }) => [manifest?.kind, manifest?.name, finding]));
    const { judged } = this.stages;
    if (judged?.relations === relations && sameItems(judged.crds, crds)) return judged.result;
    const result = this.judge(crds, related);
    const isSame = judged && JSON.stringify(judged.result.findings) === JSON.stringify(result.findings);
    this.stages.judged = { crds, relations, result: isSame ? judged.result : result };
    return this.stages.judged.result;
  }

  /** See `reviewRun`. The findings keep their identity while the installation is the same. */
  review(known: readonly Finding[], withheld: readonly string[]): Finding[] {
    const { reviewed } = this.stages;
    if (reviewed?.known === known && reviewed.withheld === withheld.join()) return reviewed.findings;
    const run = this.run();
    const findings = run && !this.stages.refusal ? reviewRun({ run, render: this.load().render, known, withheld }) : [];
    this.stages.reviewed = { known, withheld: withheld.join(), findings };
    return findings;
  }

  private judge(crds: Manifest[], related: readonly RelationFinding[]): AddonResult {
    const { key, layers } = this.installation;
    const ran = this.ran();
    if (!ran.run) return failedResult(key, ran.failure);
    try {
      return toResult(ran.run, withLayers(withPrintedLines(judge(ran.run, crds, related), ran.run), ran.run));
    } catch (error) {
      return failedResult(key, failureFinding(error, layers));
    }
  }

  /** Renders once and caches the outcome. A failure is cached too, so that a runaway template does not run twice. */
  private render(hasty: boolean): Rendering {
    const { stages } = this;
    if (stages.refusal) {
      throw new TemplateError('limit', stages.refusal).advise('Correct or remove those addons.');
    }
    if (!stages.rendered) {
      try {
        const { loaded, render } = this.load();
        const cluster = this.library.clusters.get(this.installation.environment);
        const rendering = render({ ...inCluster(renderInput(this.installation), loaded.addon, cluster), hasty });
        if (rendering.provisional) return rendering;
        const selection = loaded.addon.isChart && this.installation.selection;
        const parts = selection
          ? selectParts(rendering.parts, selection, loaded.addon.templates, this.installation.settings)
          : undefined;
        stages.rendered = { rendering: parts ? { ...rendering, parts } : rendering };
      } catch (error) {
        stages.rendered = { error };
      }
    }
    if ('error' in stages.rendered) throw stages.rendered.error;
    return stages.rendered.rendering;
  }

  private ran(): NonNullable<Stages['ran']> {
    if (this.stages.ran) return this.stages.ran;
    const { installation } = this;
    try {
      const { loaded } = this.load();
      const previous = this.lastRendered?.sections ?? this.elsewhere();
      const run = makeRun({ installation, loaded, render: () => this.rendering(), previous });
      if (run.rendering) this.lastRendered = run;
      this.stages.ran = { run };
    } catch (error) {
      const { source } = installation;
      this.stages.ran = {
        failure: this.library.has(source) ? loadFailure(error) : absentFiles(source, [...this.library.builtins.keys()]),
      };
    }
    return this.stages.ran;
  }

  private load(): NonNullable<Pipeline['renderer']> {
    const loaded = this.library.load(this.installation.source);
    if (this.renderer?.loaded !== loaded) {
      const { addon } = loaded;
      this.renderer = { loaded, render: addon.createRenderer?.() ?? ((input) => addon.render(input)) };
    }
    return this.renderer;
  }

  private cannotRender({ template, layer, valuesLine, message }: Finding): InputError {
    const place = formatPlace(template ?? { file: layer, line: valuesLine });
    return new InputError(`${this.installation.key} cannot be rendered: ${place && `${place}: `}${message}`);
  }
}

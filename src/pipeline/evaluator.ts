import type { Finding } from '../data/finding.ts';
import { formatPlace, InputError } from '../data/input-error.ts';
import { LIMITS } from '../data/limits.ts';
import type { Path } from '../data/path.ts';
import { countNewlines } from '../data/text.ts';
import type { AddonResult } from '../engine/protocol.ts';
import type { Rendering } from '../formats/addon.ts';
import type { Manifest } from '../kube/manifest.ts';
import { checkRelations } from '../kube/relations/check.ts';
import type { AddonEntry, Workspace } from '../project/project.ts';
import { type Library, sourceId } from '../sources/library.ts';
import { withPrintedLines } from './blame.ts';
import { type Draft, makeDraft, type Rendered } from './draft.ts';
import { judge, type RelationFinding } from './judge.ts';
import { failureFinding, parseTarget, renderInput, type Target } from './render.ts';
import { absentFiles, failedResult, loadFailure, toResult } from './result.ts';
import { appliedManifests, asWholeLines, type Preview, sameItems } from './sections.ts';
import { Spending } from './spending.ts';
import { tracedSecrets } from './traced-secrets.ts';

/** What is known of one entry. */
export interface Slot {
  readonly entry: AddonEntry;
  readonly fingerprint: string;
  /** Absent when the addon could not be loaded. */
  readonly draft: Draft | undefined;
  /** The latest render that worked. While the present one fails, it still tells which values are secret. */
  readonly lastRendered: Rendered | undefined;
  judged?: { crds: Manifest[]; relations: string };
  result?: AddonResult;
}

/** Evaluates workspaces. It keeps the latest state of each entry, and redoes only what an edit touched. */
export class Evaluator {
  /** The CustomResourceDefinitions of the whole workspace. */
  crds: Manifest[] = [];
  private slots = new Map<string, Slot>();
  private aside?: { key: string; preview: Preview };
  private ahead?: { key: string; fingerprint: string; rendering: () => Rendering };
  private readonly library: Library;
  private readonly seed: Uint8Array;

  constructor(library: Library, seed: Uint8Array) {
    this.library = library;
    this.seed = seed;
  }

  /** Renders and reads each addon, and checks nothing of the output. */
  render(workspace: Workspace): Slot[] {
    const target = parseTarget(workspace.kubeVersion);
    this.library.pin(workspace.addons.map(({ source }) => source));
    const spending = new Spending();
    const slots = workspace.addons.map((entry) => {
      const slot = this.refresh(entry, target, spending.refusal);
      if (slot.draft) spending.add(slot.draft);
      return slot;
    });
    this.slots = new Map(slots.map((slot) => [slot.entry.key, slot]));
    this.ahead = undefined;
    this.crds = slots.flatMap(({ draft }) => crdsOf(draft));
    return slots;
  }

  evaluate(workspace: Workspace): AddonResult[] {
    const slots = this.render(workspace);
    const relations = relationsOf(slots, parseTarget(workspace.kubeVersion));
    return slots.map((slot, index) => this.resultOf(slot, relations[index] ?? []));
  }

  /** See `Engine.firstText`. */
  renderAhead(entry: AddonEntry, kubeVersion: string): string[] | undefined {
    const target = parseTarget(kubeVersion);
    const known = { key: entry.key, fingerprint: this.fingerprintOf(entry, target) };
    try {
      const input = { ...renderInput(entry, target, this.seed), hasty: true };
      const rendering = this.library.load(entry.source).addon.render(input);
      this.ahead = rendering.provisional ? undefined : { ...known, rendering: () => rendering };
      const pieces = rendering.parts.map(({ text }) => asWholeLines(text));
      return pieces.reduce((lines, piece) => lines + countNewlines(piece), 0) > LIMITS.outputItems ? undefined : pieces;
    } catch (error) {
      // A runaway template must not run twice.
      const fail = (): never => {
        throw error;
      };
      this.ahead = { ...known, rendering: fail };
      return undefined;
    }
  }

  /** Renders an entry without disturbing what the next edit will reuse. Throws an `InputError`. */
  renderAside(entry: AddonEntry, kubeVersion: string): Draft {
    const loaded = this.library.load(entry.source);
    const target = parseTarget(kubeVersion);
    const previous = this.aside?.key === entry.key ? this.aside.preview : this.slots.get(entry.key)?.lastRendered;
    const draft = makeDraft({ loaded, addon: loaded.spare, entry, target, seed: this.seed, previous });
    if (draft.rendered) this.aside = { key: entry.key, preview: draft.rendered };
    return draft;
  }

  private fingerprintOf({ source, values, settings, missingSecrets }: AddonEntry, target: Target): string {
    const hasFiles = this.library.filesOf(source) !== undefined;
    return JSON.stringify([sourceId(source), hasFiles, values, settings, missingSecrets, target.full]);
  }

  private refresh(entry: AddonEntry, target: Target, refusal: string | undefined): Slot {
    const { key, source } = entry;
    const fingerprint = this.fingerprintOf(entry, target) + (refusal ?? '');
    const earlier = this.slots.get(key);
    if (earlier?.fingerprint === fingerprint) return { ...earlier, entry };

    const previous = earlier?.lastRendered;
    const ahead = this.ahead?.key === key && this.ahead.fingerprint === fingerprint ? this.ahead.rendering : undefined;
    try {
      const loaded = this.library.load(source);
      const draft = makeDraft({
        loaded,
        addon: loaded.addon,
        entry,
        target,
        seed: this.seed,
        previous,
        ahead,
        refusal,
      });
      return { entry, fingerprint, draft, lastRendered: draft.rendered ?? previous };
    } catch (error) {
      const result = failedResult(entry, this.library.filesOf(source) ? loadFailure(error) : absentFiles(source));
      return { entry, fingerprint, draft: undefined, lastRendered: previous, result };
    }
  }

  private resultOf(slot: Slot, related: RelationFinding[]): AddonResult {
    const { draft, judged, result } = slot;
    if (!draft) return result as AddonResult;
    const relations = JSON.stringify(related.map(({ manifest, finding }) => [manifest?.kind, manifest?.name, finding]));
    if (result && judged?.relations === relations && sameItems(judged.crds, this.crds)) return result;
    slot.judged = { crds: this.crds, relations };
    try {
      const findings = withPrintedLines(judge(draft, this.crds, related), draft);
      slot.result = result && sameFindings(result.findings, findings) ? result : toResult(draft, findings);
    } catch (error) {
      slot.result = failedResult(slot.entry, failureFinding(error));
    }
    return slot.result;
  }
}

export function crdsOf(draft: Draft | undefined): Manifest[] {
  return draft?.rendered
    ? appliedManifests(draft.rendered).filter(({ kind }) => kind === 'CustomResourceDefinition')
    : [];
}

/** Throws an `InputError` that says why the addon is not loaded. */
export function requireDraft({ entry, draft, result }: Slot): Draft {
  if (!draft) throw cannotRender(entry, result?.findings[0]);
  return draft;
}

/** Throws an `InputError` that says why there are no manifests. */
export function requireRendered(slot: Slot): Draft & { rendered: Rendered } {
  const { rendered, ...draft } = requireDraft(slot);
  if (!rendered) throw cannotRender(slot.entry, draft.failure);
  return { ...draft, rendered };
}

function cannotRender({ key }: AddonEntry, failure: Finding | undefined): InputError {
  const place = failure?.template ? `${formatPlace(failure.template)}: ` : '';
  return new InputError(`${key} cannot be rendered: ${place}${failure?.message}`);
}

export function lastTracedSecrets({ lastRendered }: Slot): Path[] {
  return lastRendered ? tracedSecrets(lastRendered) : [];
}

function relationsOf(slots: readonly Slot[], { minor }: Target): RelationFinding[][] {
  const addons = slots.map(({ entry, draft }) => ({
    name: entry.key,
    namespace: draft?.rendered?.rendering.namespace ?? 'default',
    manifests: draft?.rendered ? appliedManifests(draft.rendered) : [],
  }));
  const byAddon = slots.map((): RelationFinding[] => []);
  try {
    for (const related of checkRelations(addons, minor)) byAddon[related.addon]?.push(related);
    return byAddon;
  } catch (error) {
    return slots.map(() => [{ finding: failureFinding(error) }]);
  }
}

function sameFindings(a: readonly Finding[], b: readonly Finding[]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/**
 * Finds a value that avoids a refusal although no value caused it, as when a new version of a chart spells a selector
 * otherwise and has a `nameOverride`. Each candidate is tried in a render, so none is offered on a guess.
 */
import { unlessBadInput } from '../../data/input-error.ts';
import type { Json, JsonObject } from '../../data/json.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { withValue } from '../../data/update.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import type { Part } from '../../formats/addon.ts';
import type { Change } from '../../kube/change/change.ts';
import type { Pair } from '../../kube/change/pair.ts';
import { applyUpdate } from '../../kube/change/update.ts';
import { readManifests } from '../../kube/manifest.ts';
import { TemplateError } from '../../template/errors.ts';
import { crdsOf } from '../evaluator.ts';
import type { RenderedRun } from '../run.ts';
import { dependenciesOf, type Spot } from './causes.ts';

/** How many trial renders all the refusals of one run share. It is low because they happen while the user types. */
const MAX_RENDERS = 4;

export interface QuickFix {
  field: Path;
  suggestion: Json;
}

const RENDERS = new WeakMap<RenderedRun, Map<string, readonly Part[]>>();
const FIXES = new WeakMap<Change, QuickFix | undefined>();

/** `spot` is the refused line, which prints `after` where the cluster has `before`. */
export function valueThatKeeps(
  run: RenderedRun,
  pair: Pair,
  spot: Spot,
  { before, after }: { before: Json; after: Json },
): QuickFix | undefined {
  if (!FIXES.has(pair.change)) {
    const candidates = dependenciesOf([spot], run)
      .flat()
      .filter((field) => field.every((step) => typeof step === 'string'))
      .flatMap((field) => {
        const suggestion = valueToPrint(before, String(after), getAt(run.values, field));
        return suggestion === undefined ? [] : { field, suggestion };
      });
    FIXES.set(
      pair.change,
      candidates.find((fix) => isAccepted(pair, renderWith(run, fix), run)),
    );
  }
  return FIXES.get(pair.change);
}

/** What a field would have to hold for a line to print `wanted`. A template may print text around it, as in `2Gi`. */
function valueToPrint(wanted: Json, printed: string, present: Json | undefined): Json | undefined {
  if (present === undefined || present === null || present === '') return wanted;
  const at = typeof present === 'object' ? -1 : printed.indexOf(String(present));
  const [text, start, end] = [String(wanted), printed.slice(0, at), printed.slice(at + String(present).length)];
  if (at < 0 || !text.startsWith(start) || !text.endsWith(end)) return undefined;
  const middle = text.slice(start.length, text.length - end.length);
  return typeof present === 'number' && /^\d+$/.test(middle) ? Number(middle) : middle;
}

/** Renders the run with one more value set. Empty if that fails, or once `MAX_RENDERS` is used up. */
function renderWith(run: RenderedRun, { field, suggestion }: QuickFix): readonly Part[] {
  const { addon } = run.loaded;
  const text = formatValues(withValue({}, field, suggestion) as JsonObject, addon.dialect);
  const known = RENDERS.get(run) ?? new Map<string, readonly Part[]>();
  RENDERS.set(run, known);
  if (!known.has(text) && known.size < MAX_RENDERS) {
    known.set(text, []);
    const layers = [...run.input.layers, { name: formatPath(field), text }];
    try {
      known.set(text, unlessBadInput(() => addon.render({ ...run.input, layers }).parts) ?? []);
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
    }
  }
  return known.get(text) ?? [];
}

function isAccepted({ before, change }: Pair, parts: readonly Part[], run: RenderedRun): boolean {
  const manifest = parts
    .filter(({ use, text }) => use === 'manifest' && text.includes(change.kind))
    .flatMap(({ text }) => readManifests(text).manifests)
    .find(({ kind, name }) => kind === change.kind && name === change.name);
  if (!manifest || !before) return false;
  const { applied, isServerSide } = before;
  const circumstances = { minor: run.target.minor, crds: crdsOf(run), applied, isServerSide, isAutoscaled: false };
  const { refusals, errors } = applyUpdate(before.manifest, manifest, circumstances);
  return !refusals.length && !errors.length;
}

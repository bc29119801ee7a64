import type { Finding } from '../data/finding.ts';
import { InputError } from '../data/input-error.ts';
import type { JsonObject } from '../data/json.ts';
import { isTextLayer, type Layer } from '../data/layer.ts';
import type { Path } from '../data/path.ts';
import { PathSet } from '../data/path-set.ts';
import { OverridesSource } from '../fields/check/source.ts';
import type { Addon, RenderInput, Rendering } from '../formats/addon.ts';
import { mergeValues } from '../formats/traits.ts';
import type { Installation } from '../project/resolve.ts';
import type { LoadedAddon } from '../sources/library.ts';
import { TemplateError } from '../template/errors.ts';
import { failureFinding } from './failure.ts';
import { renderInput } from './input.ts';
import {
  hiddenValueFindings,
  missingSecretFindings,
  namespaceFindings,
  otherVersionFindings,
} from './input-findings.ts';
import { missingPatchSecretFindings, unmirroredFindings } from './patches/findings.ts';
import { patchSections } from './patches/patch-sections.ts';
import { readParts, type Section } from './sections.ts';
import { parseTarget, type Target } from './target.ts';

/** One pass of an installation through the pipeline, up to the checks of its output. */
export type Run = RenderedRun | FailedRun;

interface RunInput {
  installation: Installation;
  loaded: LoadedAddon;
  target: Target;
  input: RenderInput;
  /** What the layers set. Absent when one of them cannot be read. */
  overrides?: JsonObject;
  /** Tells in which layer, and on which line, an override is written. */
  written: OverridesSource;
  /** The values in effect, as far as they are known. */
  values: JsonObject;
  /** The findings on the values and the settings. */
  inputFindings: Finding[];
  hidden: readonly Path[];
  switches?: Rendering['switches'];
}

export interface RenderedRun extends RunInput {
  rendering: Rendering;
  sections: readonly Section[];
  /** On the patches, the images and the mirror themselves. */
  patchFindings: readonly Finding[];
  /** `Rendering.reads`, for quick questions. */
  reads: PathSet;
}

export interface FailedRun extends RunInput {
  rendering?: undefined;
  sections: readonly [];
  reads?: undefined;
  failure: Finding;
  /** Whether the failure is that of a limit. */
  ranAway: boolean;
}

interface RunRequest {
  installation: Installation;
  loaded: LoadedAddon;
  /** Throws where the tool fails. The values are then still read, checked and searched for secrets. */
  render(): Rendering;
  /** The sections of an earlier run, whose parsed parts may be reused. */
  previous: readonly Section[];
}

const READ_SETS = new WeakMap<readonly Path[], PathSet>();

export function makeRun({ installation, loaded, render, previous }: RunRequest): Run {
  const { addon } = loaded;
  const { layers, settings } = installation;
  const target = parseTarget(installation.kubeVersion);
  const known: RunInput = {
    installation,
    loaded,
    target,
    input: renderInput(installation),
    written: whereWritten(addon, layers),
    values: addon.defaults,
    inputFindings: [],
    hidden: [],
  };
  let run: Run;
  try {
    known.overrides = addon.readOverrides(layers, settings);
    const rendering = render();
    const read = readParts(rendering.parts, settings.upgrade ? target.minor : undefined, previous);
    const { sections, findings } = patchSections(read, installation);
    const patchFindings = [...findings, ...unmirroredFindings(sections, installation)];
    run = { ...known, rendering, sections, patchFindings, reads: readSet(rendering.reads()) };
  } catch (error) {
    const ranAway = error instanceof TemplateError && error.kind === 'limit';
    run = { ...known, sections: [], failure: failureFinding(error, layers), ranAway };
  }
  return run.overrides ? { ...run, ...checkInput(run, run.overrides) } : run;
}

function checkInput(run: Run, overrides: JsonObject): Partial<RunInput> {
  const { installation, loaded, target, input, written, rendering } = run;
  const { addon } = loaded;
  const values = rendering?.values ?? mergeValues(addon.defaults, overrides, addon.traits);
  try {
    const report = loaded.fields.check({
      source: written,
      overrides,
      values,
      kubeMinor: target.minor,
      reads: rendering?.reads(),
    });
    return {
      values,
      hidden: report.hidden,
      switches: rendering ? rendering.switches : run.ranAway ? undefined : addon.switches?.(input),
      inputFindings: [
        ...missingSecretFindings(run),
        ...missingPatchSecretFindings(installation),
        ...report.findings,
        ...hiddenValueFindings(run, report.hidden),
        ...namespaceFindings(installation.settings),
        ...(rendering ? otherVersionFindings(addon, input, target) : []),
      ],
    };
  } catch (error) {
    return { values, inputFindings: [failureFinding(error, installation.layers)] };
  }
}

function whereWritten(addon: Addon, layers: readonly Layer[]): OverridesSource {
  const overridesOf = (layer: Layer): JsonObject => {
    try {
      return addon.readOverrides([layer]);
    } catch (error) {
      // An argument that names an item of a list may make sense only on top of the layers before it.
      if (error instanceof InputError) return {};
      throw error;
    }
  };
  return new OverridesSource(
    layers.map((layer) => (isTextLayer(layer) ? layer : { name: layer.name, overrides: overridesOf(layer) })),
    addon.dialect,
  );
}

function readSet(reads: readonly Path[]): PathSet {
  const set = READ_SETS.get(reads) ?? new PathSet(reads);
  READ_SETS.set(reads, set);
  return set;
}

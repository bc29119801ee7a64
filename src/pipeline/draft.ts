import type { Finding } from '../data/finding.ts';
import type { JsonObject } from '../data/json.ts';
import { isDnsLabel } from '../data/names.ts';
import { formatPath, getAt, type Path } from '../data/path.ts';
import { PathSet } from '../data/path-set.ts';
import { readValues } from '../data/yaml/values.ts';
import type { Addon, AddonSettings, RenderInput, Rendering } from '../formats/addon.ts';
import { parseKubeVersion } from '../kube/versions.ts';
import type { AddonEntry } from '../project/project.ts';
import { overlayValues } from '../sources/describe.ts';
import type { LoadedAddon } from '../sources/library.ts';
import { TemplateError } from '../template/errors.ts';
import { failureFinding, renderInput, type Target } from './render.ts';
import { type Preview, readParts } from './sections.ts';

/** One addon, rendered and read, before any check of its output. */
export interface Draft {
  loaded: LoadedAddon;
  entry: AddonEntry;
  target: Target;
  input: RenderInput;
  /** Absent when the values text does not parse. */
  overrides?: JsonObject;
  values: JsonObject;
  rendered?: Rendered;
  /** Why nothing was rendered. */
  failure?: Finding;
  /** Whether the failure is that of a limit. */
  ranAway?: boolean;
  inputFindings: Finding[];
  hidden: readonly Path[];
  switches?: Rendering['switches'];
}

export interface Rendered extends Preview {
  rendering: Rendering;
  reads: PathSet;
}

interface DraftRequest {
  loaded: LoadedAddon;
  /** The instance that renders. */
  addon: Addon;
  entry: AddonEntry;
  target: Target;
  seed: Uint8Array;
  /** An earlier preview, whose readings may be reused. */
  previous: Preview | undefined;
  /** The render of this very input, where it was made ahead. */
  ahead?: () => Rendering;
  /** A limit that forbids the render. The values are still read, checked and searched for secrets. */
  refusal?: string;
}

const READ_SETS = new WeakMap<readonly Path[], PathSet>();

function readSet(reads: readonly Path[]): PathSet {
  const set = READ_SETS.get(reads) ?? new PathSet(reads);
  READ_SETS.set(reads, set);
  return set;
}

export function makeDraft({ loaded, addon, entry, target, seed, previous, ahead, refusal }: DraftRequest): Draft {
  const input = renderInput(entry, target, seed);
  const draft: Draft = { loaded, entry, target, input, values: addon.defaults, inputFindings: [], hidden: [] };
  let reads: readonly Path[] | undefined;
  try {
    draft.overrides = readValues(entry.values, addon.dialect);
    if (refusal) throw Object.assign(new TemplateError('limit', refusal), { fix: 'Correct or remove those addons.' });
    const rendering = ahead ? ahead() : addon.render(input);
    const preview = readParts(rendering.parts, entry.settings.upgrade ? target.minor : undefined, previous);
    reads = rendering.reads();
    draft.rendered = { ...preview, rendering, reads: readSet(reads) };
  } catch (error) {
    draft.failure = failureFinding(error);
    draft.ranAway = error instanceof TemplateError && error.kind === 'limit';
  }

  const { overrides } = draft;
  if (!overrides) return draft;
  draft.values = draft.rendered?.rendering.values ?? overlayValues(addon, overrides);
  try {
    const { values } = draft;
    const report = loaded.fields.check({ text: entry.values, overrides, values, kubeMinor: target.minor, reads });
    draft.hidden = report.hidden;
    draft.switches = draft.rendered ? draft.rendered.rendering.switches : refusal ? undefined : addon.switches?.(input);
    draft.inputFindings = [
      ...missingSecrets(entry, overrides).map(missingSecretFinding),
      ...report.findings,
      ...namespaceFindings(entry.settings),
      ...(draft.rendered ? otherVersionFindings(addon, input, target) : []),
    ];
  } catch (error) {
    draft.inputFindings = [failureFinding(error)];
  }
  return draft;
}

/** The secrets that were left out and have not been entered since. */
export function missingSecrets(entry: AddonEntry, overrides: JsonObject): Path[] {
  return entry.missingSecrets.filter((path) => getAt(overrides, path) === undefined);
}

function missingSecretFinding(field: Path): Finding {
  return {
    severity: 'warning',
    rule: 'omitted-secret',
    message: `${formatPath(field)} is a secret, so it was left out when this workspace was shared or saved.`,
    fix: 'Enter it again.',
    field,
  };
}

function namespaceFindings({ namespace }: AddonSettings): Finding[] {
  if (!namespace || isDnsLabel(namespace)) return [];
  const fix = 'Use at most 63 lower-case letters, digits and inner hyphens.';
  return [
    { severity: 'error', rule: 'invalid-namespace', message: `"${namespace}" cannot be the name of a namespace.`, fix },
  ];
}

function otherVersionFindings(addon: Addon, input: RenderInput, target: Target): Finding[] {
  const named = addon.kubeVersionOf(input.values);
  const minor = named === undefined ? undefined : parseKubeVersion(named)?.minor;
  if (minor === undefined || minor === target.minor) return [];
  return [
    {
      severity: 'warning',
      rule: 'other-kube-version',
      message: `The values name Kubernetes ${named}, but the manifests are checked against 1.${target.minor}.`,
      fix: `Choose 1.${minor} as the target, or remove the version from the values.`,
      field: addon.kubeVersionField,
    },
  ];
}

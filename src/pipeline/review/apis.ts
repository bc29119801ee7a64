/** What a chart leaves out because it does not find an API in the cluster. */
import type { Finding } from '../../data/finding.ts';
import { listSome } from '../../data/list-some.ts';
import { formatPath, overlaps } from '../../data/path.ts';
import type { Leaf } from '../../data/path-set.ts';
import type { Part } from '../../formats/addon.ts';
import { findKind, isServed } from '../../kube/api/table.ts';
import { isInCrds } from '../../kube/change/pair.ts';
import { type Manifest, readManifests } from '../../kube/manifest.ts';
import { apisServedBy } from '../../kube/served-apis.ts';
import { pathsOf, traceLines } from '../../template/trace.ts';
import type { RenderedRun, Run } from '../run.ts';
import type { Experiment, Trial } from './experiment.ts';
import { changedValues, isEmpty } from './overrides.ts';
import { crdsNotShared, findingOf, missingApi } from './rules.ts';

const MAX_APIS = 20;

/** `withheld` are the APIs that other addons bring, in a project that does not share them. */
export function unsharedFindings(run: Run, experiment: Experiment, withheld: readonly string[]): Finding[] {
  if (!withheld.length || !run.loaded.addon.traits.takesApiVersions || (!run.rendering && run.ranAway)) return [];
  if (run.rendering && !run.rendering.askedApis?.length) return [];
  const trial = experiment.attempt(withheld.map((api) => ({ api })));
  if (!trial || (run.rendering && experiment.baseline?.equals(trial) !== false)) return [];
  const names = listSome(withheld.filter((api) => trial.rendering.askedApis?.includes(api))) || 'APIs';
  const message = `The chart looks for ${names}, which another addon brings, but this project does not share CRDs between its addons.`;
  return [findingOf(crdsNotShared, { message, cure: [{ shareCrds: true }] })];
}

/** Adds each absent API in turn, and reports the objects that then appear because of an override. */
export function missingApiFindings(
  run: RenderedRun,
  experiment: Experiment,
  withheld: readonly string[],
): { api: string; finding: Finding }[] {
  const switches = changedValues(run).filter(({ value }) => !isEmpty(value));
  const baseline = switches.length && run.rendering.askedApis?.length ? experiment.baseline : undefined;
  if (!baseline) return [];
  const seen = new Set(run.sections.flatMap(({ parsed }) => parsed.manifests.map(titleOf)));
  return experiment
    .absentApis(baseline)
    .slice(0, MAX_APIS)
    .flatMap((api) => {
      const bySwitch = new Map<Leaf, { manifest: Manifest; template: Finding['template'] }[]>();
      for (const part of newParts(experiment.attempt([{ api }]), baseline)) {
        const lines = traceLines(part);
        for (const manifest of readManifests(part.text).manifests.filter((each) => !seen.has(titleOf(each)))) {
          const { control, file = part.file, line = 1 } = lines[manifest.lineOf(['kind']) - 1] ?? {};
          const deciding = pathsOf(control).filter((path) => path.length);
          const own = switches.filter(({ path }) => deciding.some((other) => overlaps(other, path)));
          // A switch for a whole component does not ask for each optional object within it.
          const asking =
            own.find((leaf) => namesKind(leaf, manifest.kind)) ??
            own.find(({ path }) => experiment.matters({ path, value: undefined }) === false);
          if (!asking) continue;
          seen.add(titleOf(manifest));
          bySwitch.set(asking, [...(bySwitch.get(asking) ?? []), { manifest, template: { file, line } }]);
        }
      }
      return [...bySwitch].map(([{ path }, objects]) => {
        const manifests = objects.map(({ manifest }) => manifest);
        const finding = findingOf(missingApi, {
          message: `${formatPath(path)} switches on ${listSome(manifests.map(titleOf), 3)}, which the chart leaves out because the cluster is not known to have ${api}.`,
          ...adviceOn(api, manifests, run, withheld),
          field: path,
          template: objects[0]?.template,
        });
        return { api, finding };
      });
    });
}

function titleOf({ kind, name }: Manifest): string {
  return `${kind} ${name}`;
}

function newParts(trial: Trial | undefined, baseline: Trial): Part[] {
  const known = new Set(baseline.rendering.parts.map(({ text }) => text));
  return trial?.rendering.parts.filter(({ text, use }) => use === 'manifest' && !known.has(text)) ?? [];
}

/** Whether a key of the path is the kind's name, its last word or its initials: `serviceMonitor`, `rules`, `vpa`. */
function namesKind({ path }: Leaf, kind: string): boolean {
  const words = kind.split(/(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  const names = [words.join(''), words.at(-1), words.map(([initial]) => initial).join('')];
  return path.some((step) => {
    const key = String(step)
      .toLowerCase()
      .replace(/[-_]|enabled?$/g, '');
    return key.includes(words.join('')) || names.includes(key) || names.includes(key.replace(/s$/, ''));
  });
}

function adviceOn(
  api: string,
  manifests: readonly Manifest[],
  { target, sections }: RenderedRun,
  withheld: readonly string[],
): Pick<Finding, 'fix' | 'cure'> {
  const kinds = manifests.map(({ apiVersion, kind }) => findKind(apiVersion, kind));
  if (kinds.every((kind) => kind && !isServed(kind, target.minor))) {
    return { fix: `Kubernetes 1.${target.minor} does not serve that kind, so remove the value.` };
  }
  if (withheld.includes(api)) {
    return { fix: 'Another addon brings it: remove shareCrds: false from the project.', cure: [{ shareCrds: true }] };
  }
  const isInstalledFirst = sections.some(
    ({ part, parsed }) => isInCrds(part.file) && parsed.manifests.flatMap(apisServedBy).includes(api),
  );
  const naming = `name it among the extra API versions: --api-versions ${api}.`;
  const fix =
    isInstalledFirst || kinds.every(Boolean)
      ? `helm install would find it, and helm template does not, so ${naming}`
      : `Add the addon that brings it to the project. If the cluster has it already, ${naming}`;
  return { fix, cure: [{ api }] };
}

/** What one environment holds for a deploying tool: for each addon a release of its chart, or else its manifests. */
import type { Manifest } from '../../kube/manifest.ts';
import type { RenderedRun } from '../../pipeline/run.ts';
import { freeKey } from '../../project/names.ts';
import type { Environment } from '../../project/resolve.ts';
import type { Survey } from '../../project/secrets/survey.ts';
import { objectsOf } from '../addon-objects.ts';
import type { Need } from '../addon-order.ts';
import { type InstallPlan, planInstall } from '../bundle/install/plan.ts';
import { type ChartLocation, locateChart } from './chart-location.ts';
import { Credentials } from './credentials.ts';
import { type PostRender, postRenderOf } from './post-render.ts';
import { type RenderedObject, renderedObjects } from './rendered.ts';
import { type ReleaseValues, releaseValues } from './values.ts';

export interface PlannedEnvironment {
  name: string | undefined;
  kubeVersion: string;
  /** Each after those that it needs. */
  addons: PlannedAddon[];
  install: InstallPlan;
}

export type PlannedAddon = ChartRelease | RenderedAddon;

interface AddonFacts {
  key: string;
  /** The key as the name of an object, which cannot end in a hyphen. */
  name: string;
  release: string;
  namespace: string;
  needs: Need[];
  run: RenderedRun;
  /** All that it prints, with CRDs and hooks. */
  manifests: readonly Manifest[];
  credentials: Credentials;
}

export interface ChartRelease extends AddonFacts {
  kind: 'release';
  chart: ChartLocation;
  values: ReleaseValues;
  postRender: PostRender;
}

export interface RenderedAddon extends AddonFacts {
  kind: 'rendered';
  /** Why it is no release, as the end of a sentence. */
  reason: string;
  objects: RenderedObject[];
}

/** Why a tool cannot take a release, as the end of a sentence. */
export type Obstacle = (release: ChartRelease) => string | undefined;

/** Throws an `InputError` where an addon prints what cannot be read. */
export function planEnvironment(
  { name, kubeVersion }: Environment,
  runs: readonly RenderedRun[],
  surveys: readonly Survey[],
  obstacleTo: Obstacle,
): PlannedEnvironment {
  const printed = new Map(runs.map((run) => [run.installation.key, { run, objects: objectsOf(run) }]));
  const install = planInstall([...printed.values()].map(({ objects }) => objects));
  const objectsIn = renderedObjects(install);
  const addons = install.addons.flatMap(({ key, namespace, needs }): PlannedAddon[] => {
    const { run, objects } = printed.get(key) ?? {};
    if (!run || !objects) return [];
    const credentials = new Credentials(
      run,
      surveys.filter(({ installation }) => installation.key === key),
    );
    const facts: AddonFacts = {
      key,
      name: key.endsWith('-') ? freeKey(`${key}addon`, [...printed.keys()]) : key,
      release: run.installation.settings.release || key,
      namespace,
      needs,
      run,
      manifests: objects.manifests,
      credentials,
    };
    const release = asRelease(facts, obstacleTo);
    if (typeof release !== 'string') return [release];
    return [{ ...facts, kind: 'rendered', reason: release, objects: objectsIn(run, credentials) }];
  });
  return { name, kubeVersion, addons, install };
}

export function releasesOf({ addons }: PlannedEnvironment): ChartRelease[] {
  return addons.filter((addon) => addon.kind === 'release');
}

/** Whether it has objects of a kind that exists only once another addon is installed. */
export function needsKinds({ needs }: PlannedAddon): boolean {
  return needs.some(({ reason }) => reason === 'api' || reason === 'crd');
}

/** The release, or why there can be none. */
function asRelease(facts: AddonFacts, obstacleTo: Obstacle): ChartRelease | string {
  const { run, credentials } = facts;
  const chart = locateChart(run);
  if (!chart) return run.loaded.addon.isChart ? 'its chart is not published' : 'it is not a Helm chart';
  if (run.sections.some(({ parsed }) => parsed.sourceLines)) return 'Helm would not apply the Upgrade to its chart';
  const postRender = postRenderOf(run, credentials);
  if (typeof postRender === 'string') return postRender;
  const values = releaseValues(run, credentials);
  if (!values) return 'an integer from --set would become a float, and the chart would print something else';
  const release: ChartRelease = { ...facts, kind: 'release', chart, values, postRender };
  return obstacleTo(release) ?? release;
}

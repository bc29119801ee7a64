/** The part of a dump that concerns one addon. */

import type { ReleaseName } from '../../data/cluster.ts';
import { listSome } from '../../data/list-some.ts';
import { Cursor } from '../cursor.ts';
import { identityOf, objectId } from '../identity.ts';
import type { Manifest } from '../manifest.ts';
import { isAppliedServerSide, isLive, recordsApply } from './applied.ts';
import type { ChangeFinding } from './change.ts';
import type { Baseline, Comparison } from './compare.ts';
import { signsOfCut } from './cut-off.ts';
import type { Dump } from './dump.ts';
import { annotationOf, type Existing, findingOn, isHook, isInCrds, type Member, titleOf } from './pair.ts';
import type { HelmRelease } from './release.ts';
import { dumpIncomplete, ownedElsewhere } from './rules.ts';

export interface Claimant extends ReleaseName {
  /** The name of its chart, as `# Source:` lines give it. */
  chart: string;
  objects: readonly Member[];
  crds: readonly Manifest[];
  /** Whether other addons are compared with the same dump, so that an unmarked object may be theirs. */
  hasRivals: boolean;
}

export function findRelease(
  { releases }: Pick<Dump, 'releases'>,
  { name: release, namespace }: ReleaseName,
): HelmRelease | undefined {
  return releases.find((other) => other.name === release && other.namespace === namespace);
}

function sourceOf({ text }: Manifest): string {
  return /^# Source: (.*)/.exec(text)?.[1] ?? '';
}

function instanceOf({ object }: Manifest): string {
  const labels = new Cursor(object).at('metadata.labels');
  return labels.key('app.kubernetes.io/instance').text || labels.key('release').text;
}

/** `release in namespace`, for an object that Helm has marked as its own. */
function helmOwnerOf({ object }: Manifest): string | undefined {
  const name = annotationOf(object, 'meta.helm.sh/release-name');
  return name ? `${name} in ${annotationOf(object, 'meta.helm.sh/release-namespace')}` : undefined;
}

/** Controllers copy labels and annotations to what they make, such as a ReplicaSet or the claim of a StatefulSet. */
function isInstalledAs(manifest: Manifest, { name: release, namespace }: ReleaseName): boolean {
  if (new Cursor(manifest.object).at('metadata.ownerReferences').filled) return false;
  const owner = helmOwnerOf(manifest);
  if (owner) return owner === `${release} in ${namespace}`;
  return (
    instanceOf(manifest) === release && (manifest.namespace ?? namespace) === namespace && recordsApply(manifest.object)
  );
}

/** The manifests that a template printed for this addon: those of its chart, unless they are labelled for another release. */
function ownManifests(written: readonly Manifest[], matched: readonly Manifest[], addon: Claimant): Manifest[] {
  const chartOf = (manifest: Manifest): string => sourceOf(manifest).split('/')[0] ?? '';
  const charts = new Set([addon.chart, ...matched.map(chartOf)]);
  const instances = new Set([addon.name, ...matched.map(instanceOf)]);
  const own = written.filter((manifest) => {
    const [chart, instance] = [chartOf(manifest), instanceOf(manifest)];
    if (chart) return charts.has(chart) && (!instance || instances.has(instance));
    return instances.has(instance) && (instance !== '' || !addon.hasRivals);
  });
  const isRelated = matched.length > 0 || own.some(instanceOf) || !written.some(instanceOf);
  return isRelated ? [...new Set([...own, ...matched])] : [];
}

/** Undefined where the dump has nothing of the addon. */
export function baselineIn(dump: Dump, addon: Claimant): Baseline | undefined {
  const { namespace } = addon;
  const crds = [...addon.crds, ...dump.objects.filter(({ kind }) => kind === 'CustomResourceDefinition')];
  const idOf = (manifest: Manifest): string => objectId(identityOf(manifest, namespace, crds));
  const wanted = new Set(addon.objects.map(({ manifest }) => idOf(manifest)));
  const release = findRelease(dump, addon);
  const written = dump.objects.filter(({ object }) => !isLive(object));
  const own =
    release?.manifests() ??
    ownManifests(
      written,
      written.filter((manifest) => wanted.has(idOf(manifest))),
      addon,
    );

  const objects = new Map<string, Existing>();
  for (const manifest of own) {
    // A test runs only when asked to.
    if (/^test/.test(annotationOf(manifest.object, 'helm.sh/hook'))) continue;
    objects.set(idOf(manifest), {
      manifest,
      isOwned: true,
      isCrdFile: isInCrds(sourceOf(manifest)),
      isServerSide: release?.isServerSide,
    });
  }
  let isRelated = own.length > 0;
  for (const manifest of dump.objects.filter(({ object }) => isLive(object))) {
    const id = idOf(manifest);
    const recorded = objects.get(id);
    const isOwned = recorded !== undefined || (!own.length && isInstalledAs(manifest, addon));
    isRelated ||= isOwned || wanted.has(id);
    // Autoscalers and definitions of others bear on the addon's objects.
    if (
      isOwned ||
      wanted.has(id) ||
      /^(HorizontalPodAutoscaler|ScaledObject|CustomResourceDefinition)$/.test(manifest.kind)
    ) {
      const isServerSide = recorded?.isServerSide ?? isAppliedServerSide(manifest.object);
      objects.set(id, { ...recorded, manifest, applied: recorded?.manifest, isOwned, isServerSide });
    }
  }
  if (!isRelated) return undefined;
  // Helm records no file of crds/, and helm get manifest leaves out the hooks too.
  const showsHooks = release !== undefined || own.some(isHook);
  const covers = ({ manifest, isCrdFile }: Member): boolean =>
    own.length > 0 && !isCrdFile && (showsHooks || !isHook(manifest));
  return { objects: [...objects.values()], namespace, covers };
}

/** Every object of a file of plain manifests, which may be the old state of other manifests even if all names differ. */
export function wholeOf({ objects, releases }: Dump, namespace: string): Baseline | undefined {
  const isPlain = !releases.length && objects.every((manifest) => !isLive(manifest.object) && !sourceOf(manifest));
  return isPlain
    ? { objects: objects.map((manifest) => ({ manifest, isOwned: true })), namespace, covers: () => true }
    : undefined;
}

/** Says what a dump without the addon holds instead, so that a wrong release name or namespace shows. */
export function describeContents({ releases, objects }: Dump): string {
  const named = [
    ...releases.map(({ name, namespace }) => `${name} in ${namespace}`),
    ...objects.map((manifest) => helmOwnerOf(manifest) ?? instanceOf(manifest)),
  ];
  const owners = [...new Set(named.filter(Boolean))];
  if (owners.length) return `the ${owners.length > 1 ? 'releases' : 'release'} ${listSome(owners, 5)}`;
  const where = ({ namespace }: Manifest): string => (namespace ? ` in ${namespace}` : '');
  return listSome(objects.map((manifest) => titleOf(manifest) + where(manifest))) || 'no installed release';
}

/** What a comparison with a dump cannot vouch for. */
export function dumpFindings(
  dump: Dump,
  { pairs }: Comparison,
  { name: release, namespace }: ReleaseName,
  isRelease: boolean,
): ChangeFinding[] {
  const findings = signsOfCut(dump, pairs);
  const unseen = pairs.map(({ change }) => change).filter(({ isUnseen }) => isUnseen);
  const [missing, untracked] = ['create', 'unchanged'].map((action) =>
    unseen.filter((change) => change.action === action).map(titleOf),
  );
  if (missing?.length) {
    const doubt = missing.length > 1 ? 'they exist, their updates are' : 'it exists, its update is';
    findings.push(
      findingOn(
        undefined,
        dumpIncomplete,
        `The dump says nothing about ${listSome(missing, 8)}. If ${doubt} not checked.`,
      ),
    );
  }
  if (untracked?.length) {
    const message = `The dump says nothing about these hooks or files of crds/, so they are not compared: ${listSome(untracked, 2)}.`;
    const fix = "Helm's release Secrets hold the hooks, and kubectl get crd -o yaml gives the definitions.";
    findings.push({ ...findingOn(undefined, dumpIncomplete, message, fix), severity: 'info' });
  }
  for (const { before, after, change } of pairs) {
    if (!before || !after) continue;
    const owner = helmOwnerOf(before.manifest);
    if (isRelease && owner && owner !== `${release} in ${namespace}`) {
      const message = `${titleOf(change)} belongs to the release ${owner}, so Helm refuses to install it as ${release} in ${namespace}.`;
      findings.push(findingOn(change, ownedElsewhere, message));
    }
  }
  return findings;
}

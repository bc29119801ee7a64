import type { Finding } from '../../data/finding.ts';
import type { HelmVersion } from '../../formats/addon.ts';
import { profileOf } from '../../formats/helm/profile.ts';
import type { AddonResult, Output, OutputObject } from '../../pipeline/result.ts';
import type { Project } from '../../project/project.ts';
import { type Environment, environmentNames, type Installation, resolve, resolveAddon } from '../../project/resolve.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import { sourceId } from '../../sources/source.ts';
import { findMarked, type ObjectMark } from './objects.ts';
import type { State } from './store.ts';

const NO_FINDINGS: Finding[] = [];

interface Resolved {
  environment: Environment;
  /** By key, with those that are switched off. */
  installations: ReadonlyMap<string, Installation>;
}

const resolved = new WeakMap<Project, Map<string | undefined, Resolved>>();

function resolveOnce(project: Project, name: string | undefined): Resolved {
  const byName = resolved.get(project) ?? new Map<string | undefined, Resolved>();
  const known = byName.get(name);
  if (known) return known;
  const environment = resolve(project, name);
  const enabled = new Map(environment.installations.map((installation) => [installation.key, installation]));
  const installations = new Map(
    Object.keys(project.spec.addons).map((key) => [key, enabled.get(key) ?? resolveAddon(project, key, name)]),
  );
  resolved.set(project, byName.set(name, { environment, installations }));
  return resolveOnce(project, name);
}

/** `resolve`, with the same object for the same project. */
export function environmentOf(project: Project, name: string | undefined): Environment {
  return resolveOnce(project, name).environment;
}

/** One addon in one environment, whether or not it is switched on there. */
export function installationOf(project: Project, key: string, name: string | undefined): Installation | undefined {
  return resolveOnce(project, name).installations.get(key);
}

/** The name of the environment on screen. Undefined stands for all environments: the shared settings alone. */
export function currentEnvironmentName({ project, environment }: State): string | undefined {
  return project && environment && environmentNames(project).includes(environment) ? environment : undefined;
}

export function currentEnvironment(state: State): Environment | undefined {
  return state.project && environmentOf(state.project, currentEnvironmentName(state));
}

/** Every addon as the environment on screen has it, whether or not it is switched on there. */
export function allInstallations(state: State): Installation[] {
  return state.project ? [...resolveOnce(state.project, currentEnvironmentName(state)).installations.values()] : [];
}

/** The addon on screen, which may be switched off in this environment. */
export function currentInstallation(state: State): Installation | undefined {
  if (!state.project) return undefined;
  const { installations } = resolveOnce(state.project, currentEnvironmentName(state));
  return installations.get(state.selected ?? '') ?? installations.values().next().value;
}

export function isSwitchedOff(state: State, installation = currentInstallation(state)): boolean {
  return installation !== undefined && !currentEnvironment(state)?.installations.includes(installation);
}

export function currentKey(state: State): string {
  return currentInstallation(state)?.key ?? '';
}

const sourceIds = new WeakMap<Installation, string>();

export function descriptionOf(state: State, installation: Installation | undefined): AddonDescription | undefined {
  if (!installation) return undefined;
  const id = sourceIds.get(installation) ?? sourceId(installation.source);
  sourceIds.set(installation, id);
  return state.descriptions.get(id);
}

export function currentDescription(state: State): AddonDescription | undefined {
  return descriptionOf(state, currentInstallation(state));
}

export function currentResult(state: State): AddonResult | undefined {
  return state.results.get(currentKey(state));
}

const reviewed = new WeakMap<Finding[], { review: readonly Finding[]; all: Finding[] }>();

/** The findings of an addon's result, and then those of its review. */
export function findingsAt({ results, reviews }: State, key: string): Finding[] {
  const [own, review] = [results.get(key)?.findings, reviews.get(key)];
  if (!own || !review) return own ?? NO_FINDINGS;
  const known = reviewed.get(own);
  const all = known?.review === review ? known.all : [...own, ...review];
  reviewed.set(own, { review, all });
  return all;
}

export function currentFindings(state: State): Finding[] {
  return findingsAt(state, currentKey(state));
}

/** The last good output, which stays on screen while the render fails. */
export function currentOutput(state: State): Output | undefined {
  return state.outputs.get(currentKey(state));
}

/** Undefined while the manifests show all objects. */
export function soleMark(state: State): ObjectMark | undefined {
  return state.soleObjects.get(currentKey(state));
}

/** The object that the preview is at. Undefined too when the one that is shown alone is no longer printed. */
export function currentObject(state: State): OutputObject | undefined {
  const objects = currentOutput(state)?.objects;
  const mark = soleMark(state);
  if (mark) return objects && findMarked(objects, mark);
  return objects?.find(({ endLine }) => state.previewLine <= endLine) ?? objects?.at(-1);
}

export function renderFails(state: State): boolean {
  const result = currentResult(state);
  return result !== undefined && result.output === undefined;
}

export function helmVersion({ project }: State): HelmVersion {
  return profileOf(project?.spec.helm).major;
}

import { getAt } from '../data/path.ts';
import { didYouMean } from './api/closest.ts';
import { API_KINDS, type ApiKind, findKind, isServed, preferredApiVersion, splitApiVersion } from './api/table.ts';
import type { Problem } from './checks/check.ts';
import { Cursor } from './cursor.ts';
import type { Manifest } from './manifest.ts';
import type { Rule } from './rule.ts';

export interface Violation {
  rule: Rule;
  problem: Problem;
}

export const notChecked: Rule = {
  id: 'not-checked',
  severity: 'info',
  summary:
    'Says where nothing is known: a target outside the API table, a kind without a schema, or a CEL rule that cannot be evaluated.',
  fix: 'Add the addon that brings its CustomResourceDefinition, or check it with kubectl apply --dry-run=server.',
};

const removedApi: Rule = {
  id: 'removed-api',
  severity: 'error',
  summary: 'The target version still serves the `apiVersion` of the kind.',
  fix: 'It has no successor: remove it.',
};

export const unknownApi: Rule = {
  id: 'unknown-api',
  severity: 'error',
  summary: 'The kind exists under its `apiVersion`, in the target version or in the CRD that defines it.',
  fix: 'Correct the apiVersion and the kind. Case matters.',
};

const disabledApi: Rule = {
  id: 'api-off-by-default',
  severity: 'warning',
  summary: 'An alpha or beta API that a cluster serves only when told to is neither relied on nor checked.',
  fix: 'Make sure that the cluster turns it on with --runtime-config.',
};

export const deprecatedApi: Rule = {
  id: 'deprecated-api',
  severity: 'warning',
  summary: 'The `apiVersion` of the kind is not deprecated in the target version, or by its CRD.',
  fix: 'Plan to do without it.',
};

export const KIND_RULES: Rule[] = [notChecked, removedApi, unknownApi, disabledApi, deprecatedApi];

const BUILT_IN_GROUPS = new Set(API_KINDS.map(({ apiVersion }) => splitApiVersion(apiVersion).group));

/** Kinds that take requests, and are never stored. */
const REQUEST_KIND = /^(Binding|ComponentStatus|Eviction|\w+Review)$/;

const ADVICE = new Map([
  ['PodSecurityPolicy', 'Remove it, and label the namespace for Pod Security admission instead.'],
  ['Endpoints', 'Use an EndpointSlice of discovery.k8s.io/v1.'],
]);

/** The `spec` of the project's CRD for a kind. */
export function findDefinition({ apiVersion, kind }: Manifest, crds: readonly Manifest[]): Cursor | undefined {
  const { group } = splitApiVersion(apiVersion);
  const crd = crds.find(
    ({ object }) =>
      getAt(object, ['spec', 'names', 'kind']) === kind && (getAt(object, ['spec', 'group']) ?? '') === group,
  );
  return crd && new Cursor(crd.object).at('spec');
}

/** A kind that neither the table nor a CRD knows counts as namespaced, unless it is named like those that are not. */
export function isNamespaced(manifest: Manifest, crds: readonly Manifest[]): boolean {
  const builtIn = findKind(manifest.apiVersion, manifest.kind);
  if (builtIn) return builtIn.namespaced;
  const definition = findDefinition(manifest, crds);
  return definition ? definition.at('scope').text !== 'Cluster' : !/^Cluster.|.Class$/.test(manifest.kind);
}

function successorOf({ apiVersion, kind }: Manifest, minor: number): string | undefined {
  const preferred = preferredApiVersion(kind, minor);
  return preferred && preferred !== apiVersion && !ADVICE.has(kind)
    ? `Use apiVersion: ${preferred}.`
    : ADVICE.get(kind);
}

/** Checks whether the target version serves a built-in kind under this `apiVersion`. */
export function judgeBuiltIn(manifest: Manifest, entry: ApiKind, minor: number): Violation | undefined {
  const say = (rule: Rule, message: string, fallback?: string): Violation => ({
    rule,
    problem: {
      at: new Cursor(manifest.object).at('apiVersion'),
      message,
      fix: successorOf(manifest, minor) ?? fallback,
    },
  });
  const { since = 0, until, deprecated, type } = entry;
  const removed =
    type && until
      ? until + 1
      : Math.min(entry.removed ?? Number.POSITIVE_INFINITY, (until ?? Number.POSITIVE_INFINITY) + 1);
  if (isServed(entry, minor)) {
    if (!deprecated || minor < deprecated) return undefined;
    const end = Number.isFinite(removed) ? `, and is gone from 1.${removed}` : '';
    return say(deprecatedApi, `is deprecated for this kind since Kubernetes 1.${deprecated}${end}`);
  }
  if (minor >= removed) return say(removedApi, `no longer has this kind: it was removed in Kubernetes 1.${removed}`);
  if (minor < since) {
    return say(unknownApi, `has this kind only from Kubernetes 1.${since}`, 'Choose a later Kubernetes version.');
  }
  return say(disabledApi, `is off by default in Kubernetes 1.${minor}, and is not checked`);
}

/** The violation for a kind that neither the API table nor any CRD in the project defines. */
export function judgeUnknown(manifest: Manifest, minor: number): Violation {
  const root = new Cursor(manifest.object);
  const { apiVersion, kind } = manifest;
  const { group, version } = splitApiVersion(apiVersion);
  // No CRD can define a kind in this group if the group has no dot, or if Kubernetes serves it itself.
  const closed = !group.includes('.') || BUILT_IN_GROUPS.has(group);
  if (!closed || REQUEST_KIND.test(kind)) {
    const message = `is not checked beyond its metadata: the project does not define this kind of ${apiVersion}`;
    return { rule: notChecked, problem: { at: root, message } };
  }
  const fix = successorOf(manifest, minor);
  if (fix) return { rule: unknownApi, problem: { at: root.at('apiVersion'), message: 'has no such kind', fix } };
  const kinds = API_KINDS.filter((entry) => splitApiVersion(entry.apiVersion).version === version).map((e) => e.kind);
  return {
    rule: unknownApi,
    problem: { at: root.at('kind'), message: `is not a kind of ${apiVersion}`, fix: didYouMean(kind, kinds) },
  };
}

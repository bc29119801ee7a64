import { formatPath } from '../data/path.ts';
import { Decoder } from './api/decode.ts';
import type { Fault } from './api/fault.ts';
import { findKind, isServed, splitApiVersion } from './api/table.ts';
import type { CheckContext } from './check.ts';
import type { Problem, Problems, Subject } from './checks/check.ts';
import { DECODING_CHECKS } from './checks/decoding.ts';
import { CHECKS } from './checks/index.ts';
import { Cursor } from './cursor.ts';
import { judgeCustom } from './custom-kinds.ts';
import { findDefinition, isNamespaced, judgeBuiltIn, judgeUnknown, notChecked, type Violation } from './kinds.ts';
import type { Manifest } from './manifest.ts';
import type { Rule } from './rule.ts';
import { NEWEST_MINOR, OLDEST_MINOR } from './versions.ts';

const METADATA_TYPE = 'meta.v1.ObjectMeta';

export const refusedLater: Rule = {
  id: 'refused-later',
  severity: 'warning',
  summary: 'Before 1.34 the server stores a StatefulSet whose pod or claims are invalid, and refuses those later.',
  fix: 'Correct the template: no pod will start until then.',
};

/** Every rule that an object breaks, with the place: first its kind, then its types, then the checks. */
export function inspect(manifest: Manifest, context: CheckContext): Violation[] {
  const { minor, crds } = context;
  const written = new Cursor(manifest.object);
  if (minor < OLDEST_MINOR || minor > NEWEST_MINOR) {
    const message = `is not checked: Kubernetes 1.${minor} is outside the API table`;
    const fix = `Choose a version from 1.${OLDEST_MINOR} to 1.${NEWEST_MINOR} to have it checked.`;
    return [{ rule: notChecked, problem: { at: written, message, fix } }];
  }
  const faults: Fault[] = [];
  const decoder = new Decoder(minor, faults);
  const common = {
    version: splitApiVersion(manifest.apiVersion).version,
    namespaced: isNamespaced(manifest, crds),
    minor,
    faults,
    all: (...types: string[]) => ([] as Cursor[]).concat(...types.map((type) => decoder.structs.get(type) ?? [])),
  };
  const entry = findKind(manifest.apiVersion, manifest.kind);
  if (entry) {
    const verdict = judgeBuiltIn(manifest, entry, minor);
    const verdicts = verdict ? [verdict] : [];
    if (!entry.type || !isServed(entry, minor)) return verdicts;
    const root = written.holding(decoder.decode(written, entry.type));
    return [...verdicts, ...runChecks({ ...common, root, kind: manifest.kind })];
  }
  const definition = findDefinition(manifest, crds);
  const verdicts = definition ? judgeCustom(written, definition, common) : [judgeUnknown(manifest, minor)];
  // A nameless document of an unknown kind, such as a Kustomization, may not be meant for a server at all.
  if (verdicts.some(({ rule }) => rule.severity === 'error') || !(definition || manifest.name)) return verdicts;
  const metadata = decoder.decode(written.at('metadata'), METADATA_TYPE) ?? null;
  return [...verdicts, ...runChecks({ ...common, root: written.holding({ ...manifest.object, metadata }), kind: '' })];
}

/**
 * Whether the server accepts this fault, so that it is refused only when a pod is created. In a StatefulSet's template,
 * older servers check only the restart policy and the deadline.
 */
function isRefusedLater(rule: Rule, { at }: Problem, { kind, minor }: Subject): boolean {
  if (kind !== 'StatefulSet' || minor >= 34 || rule.severity !== 'error' || rule.id === 'unknown-field') return false;
  const path = formatPath(at.path);
  return (
    (rule.id === 'workload-template' && at.exists) ||
    /^spec\.(volumeClaimTemplates|template\.spec\.(?!restartPolicy|activeDeadlineSeconds))/.test(path)
  );
}

function runChecks(subject: Subject): Violation[] {
  // As on the server, an object that cannot be decoded is judged no further.
  const undecodable = subject.faults.some(({ kind }) => kind === 'type' || kind === 'quantity' || kind === 'base64');
  const violations: Violation[] = [];
  const faulted = new Set<string>();
  for (const rule of undecodable ? DECODING_CHECKS : CHECKS) {
    for (const problem of flatten(rule.run(subject), [])) {
      // One error for a place is enough, and a warning there would only repeat it. But each rule of a CRD is
      // about another mistake, and many of them stand at the same list.
      const place = JSON.stringify([problem.at.path, problem.ofKey]);
      if (faulted.has(place) && rule.id !== 'custom-resource-rule') continue;
      const later = !undecodable && isRefusedLater(rule, problem, subject);
      const message = `${problem.message}, so its pods will not start`;
      violations.push(
        later
          ? { rule: refusedLater, problem: { ...problem, message, fix: problem.fix ?? rule.fix } }
          : { rule, problem },
      );
      if (rule.severity === 'error') faulted.add(place);
    }
  }
  return violations;
}

function flatten(problems: Problems, found: Problem[]): Problem[] {
  if (Array.isArray(problems)) {
    for (const inner of problems) if (inner) flatten(inner, found);
  } else if (problems) found.push(problems);
  return found;
}

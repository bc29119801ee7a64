import type { Finding } from '../data/finding.ts';
import { formatPath, getAt, type Path } from '../data/path.ts';
import { uniquePaths } from '../data/path-set.ts';
import { isEmpty } from './review/overrides.ts';
import type { RenderedRun } from './run.ts';
import { appliedManifests } from './sections.ts';

const WORKLOAD = /^(Deployment|DaemonSet|StatefulSet|ReplicaSet|ReplicationController|CronJob|Job|Pod)$/;
const WORKLOAD_TEMPLATE = /^kind: *["']?(Deployment|DaemonSet|StatefulSet)\b/m;
const MAX_NAMED = 5;

/** Findings for a render that succeeds but prints no object, or no workload. */
export function emptinessFindings(run: RenderedRun): Finding[] {
  const { addon } = run.loaded;
  const kinds = appliedManifests(run.sections).map(({ kind }) => kind);
  const nothing = { severity: 'error', rule: 'nothing-rendered' } as const;
  if (!addon.traits.takesValues) {
    const fix = 'Give manifests that have an apiVersion and a kind.';
    return kinds.length ? [] : [{ ...nothing, message: 'There is no Kubernetes object here.', fix }];
  }
  if (!kinds.length) {
    const isText = addon.traits.printsText && run.sections.some(({ part }) => part.use === 'text' && part.text.trim());
    const advice = adviceOn(emptyReads(run), 'Look for a value that switches the addon on.');
    return isText ? [] : [{ ...nothing, message: 'With these values, the addon prints no object.', ...advice }];
  }

  const skipped = kinds.some((kind) => WORKLOAD.test(kind))
    ? undefined
    : addon.templates.find(({ text }) => WORKLOAD_TEMPLATE.test(text));
  if (!skipped) return [];
  const [conditions = '', kind] = skipped.text.split(WORKLOAD_TEMPLATE);
  const switches = emptyReads(run).filter((path) => conditions.includes(path.join('.')));
  return [
    {
      severity: 'warning',
      rule: 'no-workload',
      message: `With these values, the addon prints no ${kind} and no other workload, so nothing will run.`,
      template: { file: skipped.name, line: 1 },
      ...adviceOn(switches, `Set the values that the conditions in ${skipped.name} ask for.`),
    },
  ];
}

/** The fields that the render looked at and found off or empty, the user's own first. */
function emptyReads({ loaded, values, overrides, rendering }: RenderedRun): Path[] {
  const isOverridden = (path: Path): number => Number(getAt(overrides, path) !== undefined);
  return uniquePaths(rendering.reads())
    .filter((path) => loaded.fields.pathSet.covers(path) && isEmpty(getAt(values, path)))
    .sort((a, b) => isOverridden(b) - isOverridden(a));
}

function adviceOn(paths: readonly Path[], otherwise: string): Pick<Finding, 'fix' | 'field'> {
  const names = paths.slice(0, MAX_NAMED).map(formatPath).join(', ');
  return names ? { fix: `Set what the templates found off or empty: ${names}.`, field: paths[0] } : { fix: otherwise };
}

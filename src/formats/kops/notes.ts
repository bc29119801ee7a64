import type { Finding } from '../../data/finding.ts';
import type { JsonObject } from '../../data/json.ts';
import { getAt, overlaps, type Path } from '../../data/path.ts';
import { pathsOf, type TracedText, traceLines } from '../../template/trace.ts';
import { pathOf, textOf } from './cluster.ts';
import { NEWEST_KOPS_VERSION, readVersion } from './facts.ts';
import { kopsDefault } from './spec/defaults.ts';
import { type Key, typeAt } from './spec/layout.ts';

const CLOUDS_WITH_KNOWN_CONTROLLER = new Set(['aws', 'gce', 'azure', 'hetzner', 'openstack']);

export interface Outcome {
  output: TracedText;
  values: JsonObject;
  reads: readonly Path[];
  /** The example values that the user has not replaced. */
  examples: readonly Key[];
  /** The sections that the template takes for granted. */
  assumed: ReadonlySet<Key>;
}

/** Notes on the parts of the output that rest on examples or assumptions, rather than on the user's cluster. */
export function notesOn(outcome: Outcome): Finding[] {
  return [exampleNotes, sectionNotes, addonNameNotes, controllerNotes, releaseNotes, nilNotes].flatMap((notes) =>
    notes(outcome),
  );
}

function exampleNotes({ examples, reads }: Outcome): Finding[] {
  const used = examples.filter((key) => reads.some((path) => overlaps(path, pathOf(key))));
  return used.slice(0, 1).map((first) => ({
    severity: 'warning',
    rule: 'kops-example-cluster',
    message: `These manifests are for a made-up cluster: ${used.join(', ')} ${used.length > 1 ? 'are examples' : 'is an example'}.`,
    fix: 'Enter your own, or open the output of "kops get all -o yaml" as values.',
    field: pathOf(first),
  }));
}

function sectionNotes({ assumed, values, examples }: Outcome): Finding[] {
  if (examples.includes('metadata.name')) return [];
  const absent = [...assumed].filter((key) => !kopsDefault(key) && !getAt(values, pathOf(key)));
  return absent.slice(0, 1).map((key) => ({
    severity: 'info',
    rule: 'kops-addon-off',
    message: `The cluster has no ${key}, so kOps does not install this addon. It is shown as it would be.`,
    fix: `Add ${key}${typeAt(`${key}.enabled`) ? ' with "enabled: true"' : ''} to the cluster.`,
    field: pathOf(key),
  }));
}

function addonNameNotes({ values }: Outcome): Finding[] {
  if (values.addonName) return [];
  return [
    {
      severity: 'warning',
      rule: 'kops-addon-name',
      message: 'The name of the addon is not known, so the labels that kOps makes from it are missing.',
      fix: 'Open the template with its folder, or enter the name of that folder, such as coredns.addons.k8s.io.',
      field: ['addonName'],
    },
  ];
}

function controllerNotes({ values, reads }: Outcome): Finding[] {
  const field = ['spec', 'cloudControllerManager'];
  const cloud = String(getAt(values, ['spec', 'cloudProvider']));
  const isRead = reads.some((path) => path.length > field.length && overlaps(path, field));
  if (!isRead || CLOUDS_WITH_KNOWN_CONTROLLER.has(cloud) || getAt(values, [...field, 'image'])) return [];
  return [
    {
      severity: 'warning',
      rule: 'kops-incomplete-spec',
      message: `On ${cloud}, kOps fills in settings of the cloud controller that are not known here.`,
      fix: 'Open the output of "kops get cluster --full -o yaml", or enter them.',
      field: [...field, 'image'],
    },
  ];
}

function releaseNotes({ values, reads }: Outcome): Finding[] {
  const [version, newest] = [textOf(values.kopsVersion), NEWEST_KOPS_VERSION].map(readVersion);
  if (!version || version.minor === newest?.minor) return [];
  const isDefaultImage = (path: Path): boolean =>
    /(image|\.version)$/i.test(path.join('.')) && !!kopsDefault(path.join('.')) && !getAt(values, path);
  const field = reads.find(isDefaultImage);
  if (!field) return [];
  const message = `${field.join('.')} is the default of kOps ${NEWEST_KOPS_VERSION}, and ${version.text} may have another.`;
  const fix = 'Open the output of "kops get cluster --full -o yaml", or enter it.';
  return [{ severity: 'warning', rule: 'kops-incomplete-spec', message, fix, field }];
}

function nilNotes({ output }: Outcome): Finding[] {
  if (!output.text.includes('<nil>')) return [];
  const origins = traceLines(output);
  return output.text.split('\n').flatMap((line, index): Finding[] => {
    const [field] = line.includes('<nil>') ? pathsOf(origins[index]?.data) : [];
    if (!field) return [];
    const fix = 'Set it, or open the output of "kops get cluster --full -o yaml".';
    const message = 'This value is unset, so it is printed as <nil>.';
    return [{ severity: 'warning', rule: 'kops-unset-value', message, fix, field, outputLine: index + 1 }];
  });
}

import { isDnsLabel } from '../../data/names.ts';
import { getAt } from '../../data/path.ts';
import type { Addon, FormatId } from '../../formats/addon.ts';
import { PROJECT_FILE } from '../../project/project.ts';
import type { Applied } from './apply-set.ts';

const STANDARD_NAMESPACES = ['default', 'kube-system', 'kube-public', 'kube-node-lease'];
const VALUES_USES: Record<FormatId, string> = {
  helm: 'holds your Helm values',
  ansible: "holds your variables, for the inventory's `group_vars`",
  kops: "holds your settings, for the cluster's spec",
  manifests: '',
};

export interface AddonGuide {
  key: string;
  addon: Addon;
  valuesFile: string | undefined;
  command: string | undefined;
  upgraded: boolean;
}

type Placed = Applied & { path: string };

interface Contents {
  kubeVersion: string;
  addons: readonly AddonGuide[];
  objects: readonly Placed[];
  replaced: readonly Applied[];
  secretFiles: readonly string[];
}

export function writeReadme({ kubeVersion, addons, objects, replaced, secretFiles }: Contents): string {
  const paths = (wanted: (object: Placed) => boolean): string[] => objects.filter(wanted).map(({ path }) => code(path));
  const paragraphs = [
    `# Addons for Kubernetes ${kubeVersion}`,
    'Apply them from this folder:',
    commands([...missingNamespaces(objects).map((name) => `kubectl create namespace ${name}`), 'kubectl apply -k .']),
    ...(objects.some(({ kind }) => kind === 'CustomResourceDefinition')
      ? ['Add `--server-side` if a CRD is too large, and apply a second time if a kind is not known yet.']
      : []),
    `To change them, open this bundle in Addonsmith, which reads ${code(PROJECT_FILE)}.`,
    ...listed(
      'These have no name, so kustomize leaves them to `kubectl create -f`:',
      paths(({ manifest }) => !manifest.name),
    ),
    ...listed(
      'These are Helm hooks. Helm runs them at set moments, such as before a deletion, but kubectl applies them at once. Take those that you do not want out of `kustomization.yaml`:',
      paths(({ manifest }) => getAt(manifest.object, ['metadata', 'annotations', 'helm.sh/hook']) !== undefined),
    ),
    ...listed(
      'These are defined again later in the workspace, and only the later one is here:',
      replaced.map(({ key, manifest }) => `${code(`${manifest.kind}/${manifest.name}`)} of ${key}`),
    ),
    ...(secretFiles.length ? ['## Secrets'] : []),
    ...listed('These files hold a secret, so `.gitignore` lists them:', secretFiles.map(code)),
    ...addons.flatMap(addonParagraphs),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

function addonParagraphs({ key, addon, valuesFile, command, upgraded }: AddonGuide): string[] {
  if (!valuesFile) return [];
  return [
    `## ${key}`,
    `Made from ${code(`${addon.name} ${addon.version}`.trim())}. ${code(valuesFile)} ${VALUES_USES[addon.format]}.`,
    ...(command ? ['To install it with Helm instead of kubectl:', commands([command])] : []),
    ...(upgraded
      ? ["The manifests here are upgraded for this Kubernetes version. The addon's own tool prints the old ones."]
      : []),
  ];
}

function missingNamespaces(objects: readonly Applied[]): string[] {
  const made = objects.filter(({ kind }) => kind === 'Namespace').map(({ manifest }) => manifest.name);
  const used = new Set(objects.flatMap(({ namespace }) => namespace ?? []));
  return [...used].filter((name) => isDnsLabel(name) && !STANDARD_NAMESPACES.includes(name) && !made.includes(name));
}

function listed(heading: string, items: readonly string[]): string[] {
  return items.length ? [heading, items.map((item) => `- ${item}`).join('\n')] : [];
}

function commands(lines: readonly string[]): string {
  return lines.join('\n').replace(/^/gm, '    ');
}

/** An addon's names stay text. */
function code(text: string): string {
  return `\`${text.replace(/[`\s]/g, ' ')}\``;
}

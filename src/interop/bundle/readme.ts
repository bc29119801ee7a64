import type { Addon, FormatId } from '../../formats/addon.ts';
import { PROJECT_FILE } from '../../project/project.ts';
import { INSTALL_COMMAND, KUSTOMIZATION_FILE } from './install/files.ts';
import { nameOf } from './install/notes.ts';
import type { InstallPlan } from './install/plan.ts';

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
  /** Where the addon's own tool gives another result. */
  notes: readonly string[];
  /** The secrets that had no value when the bundle was made. */
  missing: readonly string[];
}

interface Contents {
  kubeVersion: string;
  environment: string | undefined;
  plan: InstallPlan;
  addons: readonly AddonGuide[];
  secretFiles: readonly string[];
}

export function writeReadme({ kubeVersion, environment, plan, addons, secretFiles }: Contents): string {
  const paragraphs = [
    `# Addons for ${environment === undefined ? '' : `${code(environment)}, on `}Kubernetes ${kubeVersion}`,
    ...listed(
      '**This bundle was made without these secrets.** It holds a placeholder, a default or a newly generated value for each, which replaces what the cluster has. Enter them in Addonsmith, and make the bundle again:',
      addons.flatMap(({ key, missing }) => missing.map((field) => `${code(field)} of ${key}`)),
    ),
    'Install the addons from this folder, into the current context of kubectl:',
    `    ${INSTALL_COMMAND}`,
    ...scriptParagraphs(plan),
    kustomizeParagraph(plan),
    `To change the addons, open this bundle in Addonsmith, which reads ${code(PROJECT_FILE)}.`,
    ...section('Left out', [
      ...listed(
        'Neither an install nor an upgrade runs these hooks:',
        plan.leftOut.map((object) => `${code(nameOf(object))} of ${object.key} (${object.hook?.events.join(', ')})`),
      ),
      ...listed(
        'These are defined twice, and only the later one is here:',
        plan.replaced.map(
          ({ object, by }) => `${code(nameOf(object))} of ${object.key}, replaced by that of ${by.key}`,
        ),
      ),
    ]),
    ...section(
      'Secrets',
      listed('These files hold a secret, so `.gitignore` lists them, and a clone lacks them:', secretFiles.map(code)),
    ),
    ...addons.flatMap(addonParagraphs),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

function scriptParagraphs(plan: InstallPlan): string[] {
  const { missingNamespaces, crds, addons } = plan;
  const steps = [
    ...missingNamespaces.map((name) => `creates the namespace ${code(name)} if it is missing`),
    ...(crds.length ? ['applies the CRDs, and waits for them'] : []),
    ...addons.map(({ key, hooks }) => {
      const isHooked = hooks['pre-install'].length + hooks['post-install'].length > 0;
      return `applies ${key}${isHooked ? ', with its install hooks' : ''}`;
    }),
  ];
  const update = hasHooks(plan)
    ? 'To update an installation, add `--upgrade`, which runs the upgrade hooks in place of the install hooks.'
    : 'Run it again to update an installation.';
  return [
    ...(steps.length > 1 ? listed('In this order, it:', steps) : []),
    `${update} It deletes no object that has left the bundle. It passes options such as \`--context\` on to kubectl, and with \`--no-wait\` it waits for no Job or workload.`,
  ];
}

function kustomizeParagraph(plan: InstallPlan): string {
  const hasNameless = plan.addons.some(({ objects }) => objects.some(({ id }) => !id));
  const lacks = [
    ...(plan.missingNamespaces.length ? ['creates no namespace'] : []),
    ...(plan.crds.length ? ['waits for no CRD'] : []),
    ...(hasHooks(plan) ? ['does not run hooks in their turn'] : []),
    ...(hasNameless ? ['takes no object that has only a `generateName`'] : []),
  ];
  const limits = lacks.length ? ` On its own, kustomize ${new Intl.ListFormat('en').format(lacks)}.` : '';
  return `${code(KUSTOMIZATION_FILE)} lists what an install creates, for kustomize, Flux and Argo CD.${limits}`;
}

function hasHooks({ addons }: InstallPlan): boolean {
  return addons.some(({ hooks }) => Object.values(hooks).some((phase) => phase.length));
}

function addonParagraphs({ key, addon, valuesFile, command, notes }: AddonGuide): string[] {
  if (!valuesFile) return [];
  return section(key, [
    `Made from ${code(`${addon.name} ${addon.version}`.trim())}. ${code(valuesFile)} ${VALUES_USES[addon.format]}.`,
    ...(command ? ['To install it with Helm instead:', command.replace(/^/gm, '    ')] : []),
    ...notes,
  ]);
}

function section(title: string, paragraphs: readonly string[]): string[] {
  return paragraphs.length ? [`## ${title}`, ...paragraphs] : [];
}

function listed(heading: string, items: readonly string[]): string[] {
  return items.length ? [heading, items.map((item) => `- ${item}`).join('\n')] : [];
}

/** A name as inline code, which it cannot break out of. */
function code(text: string): string {
  return `\`${text.replace(/[`\s]/g, ' ')}\``;
}

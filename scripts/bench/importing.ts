import type { Files } from '../../src/data/files.ts';
import { encodeText } from '../../src/data/text.ts';
import { importReleases } from '../../src/interop/import/import.ts';
import { repositoryOf } from '../../src/interop/import/repository.ts';
import { type Bench, median, timed } from './bench.ts';

const VALUES = Array.from({ length: 40 }, (_, index) => `    key${index}: value`).join('\n');

function release(name: string): string {
  return `apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: ${name}}
spec: {url: "oci://registry.example.com/${name}", ref: {tag: 1.0.0}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: ${name}}
spec:
  chartRef: {kind: OCIRepository, name: ${name}}
  values:
${VALUES}
`;
}

/** Two clusters, each of which patches every release of a shared base. */
function overlays(names: string[]): [string, string][] {
  const patch = (name: string): string =>
    `- target: {name: ${name}, kind: HelmRelease}\n  patch: |\n    kind: HelmRelease\n    metadata: {name: ${name}}\n    spec:\n      values:\n        key0: other\n`;
  return [
    ...names.map((name): [string, string] => [`base/${name}.yaml`, release(name)]),
    ['base/kustomization.yaml', `resources: [${names.map((name) => `${name}.yaml`)}]\n`],
    ...['staging', 'production'].flatMap((cluster): [string, string][] => [
      [`apps/${cluster}/kustomization.yaml`, `resources: [../../base]\npatches:\n${names.map(patch).join('')}`],
      [
        `clusters/${cluster}/apps.yaml`,
        `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: apps}\nspec: {path: ./apps/${cluster}, sourceRef: {kind: GitRepository, name: flux-system}}\n`,
      ],
    ]),
  ];
}

const LAYOUTS: Record<string, (names: string[]) => [string, string][]> = {
  'two patched Flux clusters': overlays,
  'one file': (names) => [['all.yaml', names.map(release).join('---\n')]],
  'a helmfile': (names) => {
    const item = (name: string): string =>
      `- name: ${name}\n  chart: oci://registry.example.com/${name}\n  values:\n  - ${VALUES.trim()}\n`;
    return [['helmfile.yaml', `releases:\n${names.map(item).join('')}`]];
  },
};

export function importing({ report }: Pick<Bench, 'report'>): void {
  for (const [title, layout] of Object.entries(LAYOUTS)) {
    const timeOf = (count: number): number => {
      const texts = layout(Array.from({ length: count }, (_, index) => `app-${index}`));
      const files: Files = new Map(texts.map(([path, text]) => [path, encodeText(text)]));
      const run = (): void => {
        const { project } = importReleases(repositoryOf(files), { path: '', home: '', kubeVersion: '1.34' });
        if (Object.keys(project.spec.addons).length !== count) throw new Error(`${title}: not all were imported`);
      };
      return median(Array.from({ length: 5 }, () => timed(run)));
    };
    // The large case comes first, so that the small one runs on warm code.
    const [large, small] = [timeOf(200), timeOf(20)];
    report(
      `Importing 200 releases from ${title}`,
      `${large.toFixed(0)} ms, ${(large / small).toFixed(1)} times as long as 20`,
    );
  }
}

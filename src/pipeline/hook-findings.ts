import type { Finding } from '../data/finding.ts';
import { listSome } from '../data/list-some.ts';
import { describeHook, hookOf, isCreatedBy, isTest } from '../kube/hooks.ts';
import type { Section } from './sections.ts';

/** One note on the hooks that the preview shows and an install does not run. Tests are not worth mentioning. */
export function hookFindings(sections: readonly Section[]): Finding[] {
  const unused = sections.flatMap(({ parsed, offset }) =>
    parsed.manifests.flatMap((manifest) => {
      const hook = hookOf(manifest);
      if (!hook || isCreatedBy('install', hook) || isTest(hook)) return [];
      return [{ name: describeHook(manifest, hook), line: offset + manifest.line }];
    }),
  );
  if (!unused.length) return [];
  const names = listSome(unused.map(({ name }) => name));
  return [
    {
      severity: 'info',
      rule: 'hook-not-installed',
      message: `An install does not run these hooks, so Copy and a bundle's kustomization leave them out: ${names}.`,
      fix: "A bundle's apply.sh runs the upgrade hooks with --upgrade. Only Helm runs the others.",
      outputLine: unused[0]?.line,
    },
  ];
}

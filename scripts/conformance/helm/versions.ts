import { spawnSync } from 'node:child_process';
import type { HelmVersion } from '../../../src/formats/addon.ts';
import type { Report } from '../suite.ts';

/** Helm 3 is the `helm` on PATH, and Helm 4 the program that `ADDONSMITH_HELM4` names. */
export function helmProgram(version: HelmVersion = 3): string {
  return version === 3 ? 'helm' : (process.env.ADDONSMITH_HELM4 ?? '');
}

/** Runs a comparison once for each version, with a report that names the version. */
export async function withEachHelm(
  report: Report,
  run: (helm: HelmVersion, report: Report) => Promise<void>,
): Promise<void> {
  for (const helm of [3, 4] as const) {
    const named = (text: string): string => `Helm ${helm}: ${text}`;
    const program = helmProgram(helm);
    const version = program && spawnSync(program, ['version', '--short'], { encoding: 'utf8' }).stdout;
    if (!version?.startsWith(`v${helm}.`)) {
      report.skip(named('all'), helm === 3 ? 'the helm on PATH is not Helm 3' : 'set ADDONSMITH_HELM4 to a Helm 4');
      continue;
    }
    await run(helm, {
      check: (name, check) => report.check(named(name), check),
      skip: (name, reason) => report.skip(named(name), reason),
      unjudged: (name, reason) => report.unjudged(named(name), reason),
      figure: (text) => report.figure(named(text)),
    });
  }
}

/** Helm 4 silently drops a `--set` key whose `[` is never closed. We refuse it, as Helm 3 does: see docs/helm.md. */
export function mayDropKey(helm: HelmVersion, argument: string): boolean {
  return helm === 4 && /(^|,)[^=,]*\[[^\]]*$/.test(argument);
}

import { unlessBadInput } from '../data/input-error.ts';
import type { Project } from '../project/project.ts';
import { environmentNames, type Installation, isEnabled, resolveAddon } from '../project/resolve.ts';
import type { Survey } from '../project/secrets/survey.ts';
import { sourceId } from '../sources/source.ts';
import type { Evaluators } from './evaluators.ts';
import { patchedCredentials } from './patches/credentials.ts';
import type { RenderedRun } from './run.ts';
import { tracedSecrets } from './traced-secrets.ts';

/**
 * Surveys every addon in every environment, also where it is switched off. `latest` is content with the last render of
 * each, so that saving after an edit does not render the other environments.
 */
export function surveyProject(project: Project, evaluators: Evaluators, renders: 'present' | 'latest'): Survey[] {
  const names = environmentNames(project);
  return (names.length ? names : [undefined]).flatMap((name) =>
    Object.keys(project.spec.addons).map((key) => {
      const installation = resolveAddon(project, key, name);
      const pipeline = evaluators.pipelineOf(installation);
      const latest = (): RenderedRun | undefined => {
        const { lastRendered } = pipeline;
        return lastRendered && sourceId(lastRendered.installation.source) === sourceId(installation.source)
          ? lastRendered
          : undefined;
      };
      const mustRender = renders === 'present' || (!latest() && isEnabled(project, key, name));
      const run = mustRender ? pipeline.run() : latest();
      const rendered = latest();
      return {
        installation,
        loaded: run?.loaded ?? loadedAddon(installation, evaluators),
        traces: tracedSecrets(rendered?.sections ?? []),
        patchedCredentials: rendered?.sections.flatMap(patchedCredentials),
        tracedValues: rendered?.overrides,
        reads: run?.reads,
        usesSeed: rendered?.rendering.usesSeed ?? false,
      };
    }),
  );
}

function loadedAddon({ source }: Installation, { library }: Evaluators): Survey['loaded'] {
  return unlessBadInput(() => library.load(source));
}

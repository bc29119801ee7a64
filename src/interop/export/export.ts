import { InputError } from '../../data/input-error.ts';
import type { Evaluators } from '../../pipeline/evaluators.ts';
import { surveyProject } from '../../pipeline/survey.ts';
import type { Project } from '../../project/project.ts';
import { resolve, resolveAll } from '../../project/resolve.ts';
import { requireTokenRules } from '../../project/secrets/token-rules.ts';
import { argocd } from '../argocd/export.ts';
import { flux } from '../flux/export.ts';
import { helmfile } from '../helmfile/export.ts';
import type { ExportedFolder, Exporter } from './exporter.ts';
import { gitPathFault, gitUrlFault, withinGit } from './git-location.ts';
import { README_FILE } from './ledger.ts';
import { type PlannedEnvironment, planEnvironment } from './plan.ts';
import {
  type Export,
  type ExportFile,
  type ExportRequest,
  type GitLocation,
  type GitQuestion,
  TOOL_NAMES,
  type Tool,
} from './request.ts';

const EXPORTERS: Record<Tool, Exporter> = { argocd, flux, helmfile };

/** The project as a deploying tool's files. Throws an `InputError` while an addon cannot be rendered. */
export function exportProject(project: Project, request: ExportRequest, evaluators: Evaluators): Export | GitQuestion {
  requireTokenRules();
  const { tool, git = {} } = request;
  checkLocation(git);
  const exporter = EXPORTERS[tool];
  const chosen = request.environment === undefined ? resolveAll(project) : [resolve(project, request.environment)];
  // A run comes first, so that the survey sees each chart as it renders beside the other addons' CRDs.
  for (const environment of chosen) evaluators.run(environment);
  const surveys = surveyProject(project, evaluators, 'present');
  const environments = chosen.map((environment) => {
    const runs = evaluators.run(environment).pipelines.map((pipeline) => pipeline.requireRendered());
    return planEnvironment(environment, runs, surveys, exporter.obstacleTo);
  });
  const question = questionOn(environments, exporter, git);
  if (question) return question;

  const folders = exporter.write(environments, git);
  return {
    kind: 'files',
    files: folders.flatMap((folder) =>
      [readmeOf(folder, tool), ...folder.files].map((file) => ({ ...file, path: withinGit(folder.path, file.path) })),
    ),
    notes: gatherNotes(folders),
    usesSeed: environments.some(({ addons }) =>
      addons.some(({ kind, run }) => kind === 'rendered' && run.rendering.usesSeed),
    ),
  };
}

function checkLocation({ url, path }: GitLocation): void {
  const urlFault = url !== undefined && gitUrlFault(url);
  if (urlFault) throw new InputError(`the git address ${urlFault}`);
  const pathFault = path !== undefined && gitPathFault(path);
  if (pathFault) throw new InputError(`the folder in git ${pathFault}`);
}

function questionOn(
  environments: readonly PlannedEnvironment[],
  exporter: Exporter,
  git: GitLocation,
): GitQuestion | undefined {
  const asked = new Set<keyof GitLocation>();
  const reasons = new Set<string>();
  for (const addon of environments.flatMap(({ addons }) => addons)) {
    const unknown = exporter.gitPartsFor(addon).filter((part) => git[part] === undefined);
    if (!unknown.length || addon.kind !== 'rendered') continue;
    for (const part of unknown) asked.add(part);
    reasons.add(`${addon.key} goes out as rendered manifests, because ${addon.reason}.`);
  }
  return asked.size ? { kind: 'question', asked: [...asked], reasons: [...reasons] } : undefined;
}

function readmeOf({ path, usage, notes }: ExportedFolder, tool: Tool): ExportFile {
  const parts = [
    `# Addons for ${TOOL_NAMES[tool]}${path && `: ${path}`}`,
    usage,
    ...(notes.length ? ['## Before you deploy', notes.map((note) => `- ${note}`).join('\n')] : []),
  ];
  return { path: README_FILE, text: `${parts.join('\n\n')}\n` };
}

/** The notes of all folders. Each appears once, prefixed with the folders that it applies to. */
function gatherNotes(folders: readonly ExportedFolder[]): string[] {
  const places = new Map<string, string[]>();
  for (const { path, notes } of folders)
    for (const note of notes) places.set(note, [...(places.get(note) ?? []), path]);
  return [...places].map(([note, paths]) =>
    paths[0] ? `In ${paths.map((path) => `${path}/`).join(', ')}: ${note}` : note,
  );
}

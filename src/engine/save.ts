import type { Evaluators } from '../pipeline/evaluators.ts';
import { surveyProject } from '../pipeline/survey.ts';
import type { Project } from '../project/project.ts';
import type { Omission, Saved, SaveRequest } from '../project/saved/saved.ts';
import { makeLink, makeStored } from '../project/saved/share.ts';
import { writeFolder } from '../project/saved/write-folder.ts';

type SaveResult<R extends SaveRequest> = Extract<Saved, { kind: R['kind'] }> & { omitted: Omission[] };

/** See `Engine.save`. */
export function saveProject<R extends SaveRequest>(
  project: Project,
  request: R,
  evaluators: Evaluators,
): SaveResult<R> {
  return save(project, request, evaluators) as SaveResult<R>;
}

function save(project: Project, request: SaveRequest, evaluators: Evaluators): SaveResult<SaveRequest> {
  const { library } = evaluators;
  const surveys = surveyProject(project, evaluators, request.kind === 'document' ? 'latest' : 'present');
  switch (request.kind) {
    case 'link':
      return { kind: 'link', ...makeLink(project, surveys, library, request.showing) };
    case 'document':
      return { kind: 'document', ...makeStored(project, surveys, library, request.lastParsed) };
    case 'folder': {
      const { files, omitted } = writeFolder(project, surveys, library, request.onto);
      return { kind: 'folder', files, omitted };
    }
  }
}

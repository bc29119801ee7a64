import type { Evaluators } from '../../pipeline/evaluators.ts';
import type { Project } from '../../project/project.ts';
import { zipFiles } from '../bundle/layout.ts';
import { exportProject } from './export.ts';
import { asNewFolder } from './ledger.ts';
import type { ExportRequest, ExportZip, GitQuestion } from './request.ts';

/** See `Engine.exportFor`. */
export function zipExport(project: Project, request: ExportRequest, evaluators: Evaluators): ExportZip | GitQuestion {
  const result = exportProject(project, request, evaluators);
  if (result.kind === 'question') return result;
  return { kind: 'zip', bytes: zipFiles(asNewFolder(result.files)), notes: result.notes };
}

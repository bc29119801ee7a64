import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../data/input-error.ts';
import { exportProject } from '../../interop/export/export.ts';
import { type GitQuestion, TOOL_NAMES, type Tool } from '../../interop/export/request.ts';
import { environmentNames } from '../../project/resolve.ts';
import type { Context } from '../context.ts';
import { writeExport } from '../export-folder.ts';
import { keepSeed } from '../keep-seed.ts';
import { narrowProject } from '../narrow.ts';
import { openProject } from '../open-project.ts';
import type { SourceOptions } from '../options.ts';
import { formatReport, isError, locateFindings } from '../report.ts';
import { EXIT } from '../runtime.ts';

interface ExportOptions extends SourceOptions {
  to: Tool;
  output: string;
  gitUrl?: string;
  gitPath?: string;
}

/**
 * Rules that do not apply to an export. It creates missing namespaces or says which to create, and none of the tools
 * applies a large object client-side, as kubectl does.
 */
const SEEN_TO = ['missing-namespace', 'too-large-to-apply'];

const GIT_FLAGS = {
  url: "the repository's address with --git-url",
  path: "this folder's path in the repository with --git-path",
};

export async function run(source: string, options: ExportOptions, context: Context): Promise<number> {
  const { to: tool, output, env: environment } = options;
  if (output === '-' || output === '') throw new InputError('an export is a folder. Give -o its path');
  const opened = await openProject(source, options, context, { otherAddons: true });
  const findings = locateFindings(opened, context).filter(({ rule }) => !SEEN_TO.includes(rule));
  if (findings.some(({ severity }) => severity !== 'info')) context.stderr(formatReport(findings, opened));
  if (findings.some(isError)) {
    context.tell(`${output} was not written`);
    return EXIT.failed;
  }
  const git = { url: options.gitUrl, path: options.gitPath ?? pathInRepository(output) };
  const result = exportProject(narrowProject(opened, context), { tool, environment, git }, context.evaluators);
  if (result.kind === 'question') throw new InputError(askFor(result, tool));

  // One helmfile holds all environments, while the other tools have a folder for each.
  const hasFolders = tool !== 'helmfile';
  const others =
    environment === undefined ? [] : environmentNames(opened.project).filter((name) => name !== environment);
  const narrowing = options.addon === undefined ? (others.length && !hasFolders ? '--env' : undefined) : '--addon';
  const { written, removed, kept } = writeExport(output, result.files, {
    otherFolders: hasFolders ? others : [],
    narrowing,
    isInput: (path) => opened.userPaths.isInput(path),
  });
  for (const note of result.notes) context.tell(note);
  for (const path of removed) context.tell(`removed ${path}`);
  for (const path of kept) context.tell(`${path} is no longer part of the export. It stays, because it was edited`);
  if (result.usesSeed) keepSeed(opened, context);
  const count = `${written.length} file${written.length === 1 ? '' : 's'}`;
  context.tell(written.length ? `wrote ${count} for ${TOOL_NAMES[tool]} to ${output}` : `${output} is up to date`);
  return EXIT.fine;
}

function askFor({ asked, reasons }: GitQuestion, tool: Tool): string {
  const flags = asked.map((part) => GIT_FLAGS[part]).join(', and ');
  return `${reasons.join(' ')} ${TOOL_NAMES[tool]} reads those from git, so give ${flags}`;
}

/** Undefined for a folder that lies in no git repository. */
function pathInRepository(folder: string): string | undefined {
  for (let root = resolve(folder); ; root = dirname(root)) {
    if (existsSync(join(root, '.git'))) return relative(root, folder).replaceAll(sep, '/') || '.';
    if (root === dirname(root)) return undefined;
  }
}

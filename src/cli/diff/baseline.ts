/** From the options of `diff` to its two sides. */
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { isArchive } from '../../data/archive.ts';
import { InputError } from '../../data/input-error.ts';
import { decodeText } from '../../data/text.ts';
import { type Dump, readDump } from '../../kube/change/dump.ts';
import { PROJECT_FILE, type Project } from '../../project/project.ts';
import { type Environment, environmentNames, type Installation, resolve, resolveAll } from '../../project/resolve.ts';
import type { Context } from '../context.ts';
import { chosenIn, type OpenedProject, openProject } from '../open-project.ts';
import type { SourceOptions } from '../options.ts';
import { isFolder, readFiles, readInput } from '../read-files.ts';
import { resolveSource } from '../source.ts';
import { UserPaths } from '../user-paths.ts';
import { atRevision } from './revision.ts';

export interface BaselineOptions extends SourceOptions {
  against?: string;
  againstEnv?: string;
  againstRef?: string;
  againstVersion?: string;
}

/** Looks up the old side's counterpart of an environment, with all its addons. Undefined for a new environment. */
export type Earlier = (environment: string | undefined) => Environment | undefined;

export interface Sides {
  opened: OpenedProject;
  before: { dump: Dump; name: string } | { earlier: Earlier; isLoneAddon: boolean };
}

const NEEDS = { otherAddons: true };
/** File names that always mean an addon or a project, and so are never read as a dump. */
const SOURCE_FILE = new RegExp(`^(Chart\\.yaml|${PROJECT_FILE})$|\\.(j2|template|tpl)$`);

export async function openSides(source: string, options: BaselineOptions, given: Context): Promise<Sides> {
  const { against, againstEnv, againstRef, againstVersion } = options;
  const count = [against, againstEnv, againstRef, againstVersion].filter((option) => option !== undefined).length;
  if (count !== 1) {
    throw new InputError(
      'say what to compare with, by one of --against, --against-env, --against-ref and --against-version',
    );
  }
  if (against === '-' && [source, ...(options.values ?? [])].includes('-')) {
    throw new InputError('standard input can be read only once');
  }
  const context = withRepeatableInput(given);
  const dump = against === undefined ? undefined : await dumpAt(against, context);
  const opened = await openProject(source, options, context, { ...NEEDS, oneEnvironment: dump !== undefined });
  if (dump) return { opened, before: { dump, name: against === '-' ? 'standard input' : String(against) } };
  if (againstEnv !== undefined) return againstEnvironment(source, options, againstEnv, opened, context);
  if (againstVersion !== undefined && !opened.environments.some((one) => chosenIn(one, opened).some(isPublished))) {
    throw new InputError('--against-version takes a published chart. For files, give the older ones with --against');
  }
  const before =
    againstRef === undefined
      ? await openEarlier(against ?? source, { ...options, version: againstVersion ?? options.version }, context)
      : await atRevision(againstRef, source, options, (path, oldOptions) => openEarlier(path, oldOptions, context));
  return { opened, before: before ?? { earlier: () => undefined, isLoneAddon: false } };
}

function isPublished({ source }: Installation): boolean {
  return source.kind === 'remote';
}

/** Options apply to both sides, so `-f -` is read twice. */
function withRepeatableInput(context: Context): Context {
  let bytes: Promise<Uint8Array> | undefined;
  return {
    ...context,
    async *stdin() {
      bytes ??= readInput(context.stdin());
      yield await bytes;
    },
  };
}

/** Reads the argument of `--against` as a dump. Undefined if it names an addon or a project instead. */
async function dumpAt(argument: string, context: Context): Promise<Dump | undefined> {
  const isFile = existsSync(argument) && !isFolder(argument) && !SOURCE_FILE.test(basename(argument));
  if (argument !== '-' && (!isFile || context.builtins.has(argument))) return undefined;
  const [bytes = new Uint8Array()] = isFile ? readFiles(argument).values() : [await readInput(context.stdin())];
  if (isArchive(bytes)) return undefined;
  const text = decodeText(bytes);
  // A `{{` at the start of a line or a value marks a template, unless the text shows that Helm or a server printed it.
  const isTemplate = /^[ \t]*\{\{|^[\w -]+: +\{\{/m.test(text) && !/^# Source: |\bresourceVersion"?:/m.test(text);
  return isTemplate ? undefined : readDump(text, isFile ? argument : 'standard input');
}

/** Opens the old side of a comparison. It is no error if that lacks the chosen `--env` or `--addon`. */
async function openEarlier(argument: string, options: SourceOptions, context: Context): Promise<Sides['before']> {
  const found = await resolveSource(argument, options, new UserPaths(), context);
  const project = 'project' in found ? found.project : undefined;
  const names = project ? environmentNames(project) : [];
  const env = names.length ? options.env : undefined;
  const addon = project && options.addon;
  const isAbsent = (env !== undefined && !names.includes(env)) || (project && addon && !isOn(project, addon, env));
  const old = isAbsent ? undefined : await openProject(argument, { ...options, env, addon }, context, NEEDS);
  const earlier: Earlier = (name) => {
    const environment = old?.environments.find((other) => other.name === name || other.name === undefined);
    // A project that has dropped its environments is compared with the only one that it had.
    const only = name === undefined && old?.environments.length === 1 ? old.environments[0] : environment;
    if (name === undefined && old && !only) {
      throw new InputError(
        `${argument} has several environments. Compare a project that has them too: ${names.join(', ')}`,
      );
    }
    return only;
  };
  return { earlier, isLoneAddon: !project };
}

function isOn(project: Project, key: string, environment: string | undefined): boolean {
  const environments = environment === undefined ? resolveAll(project) : [resolve(project, environment)];
  return environments.some((one) => chosenIn(one, { addon: key }).length > 0);
}

async function againstEnvironment(
  source: string,
  options: SourceOptions,
  env: string,
  opened: OpenedProject,
  context: Context,
): Promise<Sides> {
  // This throws for an environment that the project lacks.
  resolve(opened.project, env);
  const before = await openEarlier(source, { ...options, env }, context);
  const others = opened.environments.filter(({ name }) => name !== env);
  const earlier: Earlier = () => ('earlier' in before ? before.earlier(env) : undefined);
  return {
    opened: others.length ? { ...opened, environments: others } : opened,
    before: { earlier, isLoneAddon: false },
  };
}

/** Where in `addonsmith.yaml` the cause of a finding is written. */
import type { Finding } from '../data/finding.ts';
import { unlessBadInput } from '../data/input-error.ts';
import type { JsonObject } from '../data/json.ts';
import { SET_FLAGS, type SetFlag } from '../data/layer.ts';
import { getAt, type Path } from '../data/path.ts';
import { readProjectData } from '../project/file/read.ts';
import { type LayerSpec, PROJECT_FILE, type Project } from '../project/project.ts';
import type { Installation } from '../project/resolve.ts';
import type { Context } from './context.ts';

/** The addon's entry under its environment if it has one there, and else the shared one. */
export function entryPath({ spec }: Project, { key, environment }: Installation): Path {
  const differs = environment !== undefined && spec.environments?.[environment]?.addons?.[key] !== undefined;
  return differs ? ['environments', environment, 'addons', key] : ['addons', key];
}

/** The `set` argument or the setting that causes a finding. Undefined unless the project file itself holds it. */
export function causePath(
  finding: Finding,
  project: Project,
  installation: Installation,
  context: Context,
): Path | undefined {
  const text = project.files.get(PROJECT_FILE);
  if (text === undefined) return undefined;
  const { setting } = finding;
  const cause = setting
    ? settingOf(setting, project, installation)
    : argumentOf(finding, project, installation, context);
  // The spec also holds what the command line adds, which the file lacks.
  return cause && getAt(readProjectData(text), cause.path) === cause.value ? cause.path : undefined;
}

interface Cause {
  path: Path;
  value: string | number;
}

function settingOf(
  setting: NonNullable<Finding['setting']>,
  project: Project,
  installation: Installation,
): Cause | undefined {
  const value = installation.settings[setting];
  if (value === undefined) return undefined;
  if (setting === 'helm') return { path: [setting], value };
  const { key, environment } = installation;
  const own = environment === undefined ? undefined : project.spec.environments?.[environment]?.addons?.[key];
  return { path: [...(own?.[setting] ? entryPath(project, installation) : ['addons', key]), setting], value };
}

function argumentOf(
  { rule, field, layer, valuesLine }: Finding,
  project: Project,
  installation: Installation,
  { library }: Context,
): Cause | undefined {
  if (valuesLine || (layer ?? PROJECT_FILE) !== PROJECT_FILE) return undefined;
  const { key, environment, source } = installation;
  const { addons, environments } = project.spec;
  const own = environment === undefined ? undefined : environments?.[environment]?.addons?.[key];
  const all = [
    ...argumentsIn(addons[key]?.values, ['addons', key]),
    ...argumentsIn(own?.values, entryPath(project, installation)),
  ];
  const read = ({ flag, value }: Argument): JsonObject | undefined =>
    unlessBadInput(() =>
      library.load(source).addon.readOverrides([{ name: PROJECT_FILE, flag, assignments: [value] }]),
    );
  if (rule === 'unreadable-values') return all.find((argument) => !read(argument));
  return layer && field ? all.findLast((argument) => getAt(read(argument), field) !== undefined) : undefined;
}

interface Argument extends Cause {
  flag: SetFlag;
  value: string;
}

function argumentsIn(layers: readonly LayerSpec[] | undefined, entry: Path): Argument[] {
  return (layers ?? []).flatMap((layer, index) =>
    typeof layer === 'string'
      ? []
      : SET_FLAGS.flatMap((flag) =>
          (layer[flag] ?? []).map((value, at) => ({ flag, value, path: [...entry, 'values', index, flag, at] })),
        ),
  );
}

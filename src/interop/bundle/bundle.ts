import { intoFolder } from '../../data/files.ts';
import { formatPath } from '../../data/path.ts';
import { decodeText, encodeText } from '../../data/text.ts';
import { withoutHarmfulIgnoreFiles } from '../../formats/helm/chart/select.ts';
import type { Manifest } from '../../kube/manifest.ts';
import type { Evaluators } from '../../pipeline/evaluators.ts';
import { missingSecrets } from '../../pipeline/input-findings.ts';
import type { RenderedRun } from '../../pipeline/run.ts';
import { surveyProject } from '../../pipeline/survey.ts';
import { parseTarget } from '../../pipeline/target.ts';
import { withoutPointers } from '../../project/in-place/detach.ts';
import type { Project } from '../../project/project.ts';
import { resolve } from '../../project/resolve.ts';
import { ignoreText, type WrittenFolder, writeFolder } from '../../project/saved/write-folder.ts';
import { objectsOf } from '../addon-objects.ts';
import { exportedValues, installCommand, ownToolNotes, publishedChart } from './hand-back.ts';
import { INSTALL_COMMAND, installFiles, SCRIPT_FILE } from './install/files.ts';
import { bundleNotes, type Clash, clashesOf } from './install/notes.ts';
import { planInstall } from './install/plan.ts';
import { sourceFolder, valuesFolder, zipFiles } from './layout.ts';
import { withSourcesMoved } from './move-sources.ts';
import { type AddonGuide, writeReadme } from './readme.ts';
import { objectsWithSecrets } from './secret-objects.ts';

interface BundleFile {
  path: string;
  bytes: Uint8Array;
  secret: boolean;
}

export interface Bundle {
  bytes: Uint8Array;
  /** What installs it, when run in the unpacked folder. */
  command: string;
  secretFiles: string[];
  /** Sentences for the user on what was left out. */
  notes: string[];
  clashes: Clash[];
}

/** The project's folder and the manifests of one environment. Throws an `InputError` while an addon cannot be rendered. */
export function makeBundle(given: Project, environmentName: string | undefined, evaluators: Evaluators): Bundle {
  const project = withSourcesMoved(withoutPointers(given));
  const environment = resolve(project, environmentName);
  const { kubeVersion } = environment;
  const { pipelines, crds } = evaluators.run(environment);
  const runs = pipelines.map((pipeline) => pipeline.requireRendered());
  const plan = planInstall(runs.map(objectsOf));
  const folder = writeFolder(project, surveyProject(project, evaluators, 'present'), evaluators.library);
  const addons = runs.map((run) => packAddon(run, project, folder));
  const secretObjects = new Set(addons.flatMap((addon) => addon.secretObjects));
  const context = { minor: parseTarget(kubeVersion).minor, crds };
  const guides = addons.map(({ guide }) => guide);
  const lacksSecrets = guides.some(({ missing }) => missing.length > 0);
  const installing = installFiles(plan, context, ({ manifest }) => secretObjects.has(manifest), lacksSecrets);
  const content: BundleFile[] = [
    ...installing.map(({ path, text, secret }) => textFile(path, text, secret)),
    ...addons.flatMap(({ files }) => files),
    ...[...withoutHarmfulIgnoreFiles(folder.files)].map(([path, bytes]) => ({
      path,
      bytes,
      secret: folder.ignored.includes(path),
    })),
  ];
  const secretFiles = content.filter(({ secret }) => secret).map(({ path }) => path);
  const files = [
    ...content,
    textFile(
      'README.md',
      writeReadme({ kubeVersion, environment: environmentName, plan, addons: guides, secretFiles }),
    ),
    textFile('.gitignore', ignoreText(secretFiles)),
  ];
  return {
    bytes: zipFiles(new Map(files.map(({ path, bytes }) => [path, bytes])), [SCRIPT_FILE]),
    command: INSTALL_COMMAND,
    secretFiles,
    notes: bundleNotes(plan),
    clashes: clashesOf(plan),
  };
}

/** What the addon's own tool needs besides the project's files. */
function packAddon(
  run: RenderedRun,
  project: Project,
  folder: WrittenFolder,
): { files: BundleFile[]; guide: AddonGuide; secretObjects: Manifest[] } {
  const { key, source, layers } = run.installation;
  const { addon } = run.loaded;
  const fields = folder.omitted.flatMap((item) => (item.kind === 'secret' && item.key === key ? [item.field] : []));
  const files: BundleFile[] = [];
  let valuesFile: string | undefined;
  if (addon.traits.takesValues) {
    const { name, text } = exportedValues(run);
    const tracked = folder.files.get(valuesFolder(key) + name);
    const isTracked = tracked !== undefined && decodeText(tracked) === text;
    valuesFile = valuesFolder(key) + (tracked && !isTracked ? `complete-${name}` : name);
    const secret = layers.some(
      (layer) => 'text' in layer && folder.files.get(layer.name)?.length !== encodeText(layer.text).length,
    );
    if (!isTracked) files.push(textFile(valuesFile, text, secret || fields.length > 0));
  }
  const sourceAt = folderOfSource(run, project);
  const command = installCommand(run, sourceAt, valuesFile);
  // A built-in chart comes along too, since Helm can get it nowhere else.
  if (command && source.kind !== 'files' && !publishedChart(run)) {
    files.push(
      ...intoFolder(run.loaded.files, sourceFolder(key)).map(([path, bytes]) => ({ path, bytes, secret: false })),
    );
  }
  const guide = {
    key,
    addon,
    valuesFile,
    command,
    notes: ownToolNotes(run),
    missing: missingSecrets(run).map(formatPath),
  };
  const hasSecretSource = folder.ignored.some((path) => `./${path}/`.startsWith(sourceAt));
  const secretObjects = objectsWithSecrets(run.sections, fields, hasSecretSource);
  return { files, guide, secretObjects };
}

/** Where the bundle holds an addon's source, with a closing slash. */
function folderOfSource({ installation: { key, source } }: RenderedRun, { sources }: Project): string {
  const [path] = [...sources].find(([, opened]) => source.kind === 'files' && opened.digest === source.digest) ?? [];
  return path === undefined ? `./${sourceFolder(key)}` : path.replace(/\/*$/, '/');
}

function textFile(path: string, text: string, secret = false): BundleFile {
  return { path, bytes: encodeText(text), secret };
}

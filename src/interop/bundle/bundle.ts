import { intoFolder } from '../../data/files.ts';
import { PathSet } from '../../data/path-set.ts';
import { encodeText } from '../../data/text.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import type { Evaluators } from '../../pipeline/evaluators.ts';
import { lineRange, printedOn } from '../../pipeline/origins.ts';
import type { RenderedRun } from '../../pipeline/run.ts';
import { surveyProject } from '../../pipeline/survey.ts';
import { isFilledSecret } from '../../pipeline/traced-secrets.ts';
import { slug } from '../../project/names.ts';
import type { Project } from '../../project/project.ts';
import { resolve } from '../../project/resolve.ts';
import { ignoreText, type WrittenFolder, writeFolder } from '../../project/saved/write-folder.ts';
import { type Applied, applySet } from './apply-set.ts';
import { exportedValues, installCommand } from './hand-back.ts';
import { manifestsFolder, sourceFolder, valuesFolder, zipFiles } from './layout.ts';
import { type AddonGuide, writeReadme } from './readme.ts';

const CHECKSUM_LINE = /^\s*"?[\w./-]*(checksum|hash)[\w./-]*"?: *["']?[\da-f]{64}["']?\s*$/i;

interface BundleFile {
  path: string;
  bytes: Uint8Array;
  secret: boolean;
}

/** The project's folder and the manifests of one environment. Throws an `InputError` while an addon cannot be rendered. */
export function makeBundle(
  project: Project,
  environmentName: string | undefined,
  evaluators: Evaluators,
): { bytes: Uint8Array; secretFiles: string[] } {
  const environment = resolve(project, environmentName);
  const all = evaluators.run(environment);
  const { objects, replaced } = applySet(all);
  const folder = writeFolder(project, surveyProject(project, evaluators, 'present'), evaluators.library);
  const addons = all.pipelines.map((pipeline) => packAddon(pipeline.requireRendered(), folder));
  const secrets = new Map(addons.map(({ guide, secrets }) => [guide.key, secrets]));
  const placed = objects.map((object, index) => ({ ...object, path: objectPath(object, index, objects.length) }));
  const content: BundleFile[] = [
    ...placed.map((object) => textFile(object.path, object.text, holdsSecret(object, secrets.get(object.key)))),
    ...addons.flatMap(({ files }) => files),
    ...[...folder.files].map(([path, bytes]) => ({ path, bytes, secret: folder.ignored.includes(path) })),
  ];
  const secretFiles = content.filter(({ secret }) => secret).map(({ path }) => path);
  const guides = addons.map(({ guide }) => guide);
  // Kustomize refuses an object that has only a `generateName`.
  const resources = placed.filter(({ manifest }) => manifest.name).map(({ path }) => path);
  const kustomization = { apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', resources };
  const { kubeVersion } = environment;
  const files = [
    ...content,
    textFile('kustomization.yaml', formatValues(kustomization, 'go')),
    textFile('README.md', writeReadme({ kubeVersion, addons: guides, objects: placed, replaced, secretFiles })),
    textFile('.gitignore', ignoreText(secretFiles)),
  ];
  return { bytes: zipFiles(new Map(files.map(({ path, bytes }) => [path, bytes]))), secretFiles };
}

/** What the addon's own tool needs besides the project's files. */
function packAddon(
  run: RenderedRun,
  folder: WrittenFolder,
): { files: BundleFile[]; guide: AddonGuide; secrets: PathSet } {
  const { key, source, settings, layers } = run.installation;
  const { addon } = run.loaded;
  const fields = folder.omitted.flatMap((item) => (item.kind === 'secret' && item.key === key ? [item.field] : []));
  const files: BundleFile[] = [];
  let valuesFile: string | undefined;
  if (addon.traits.takesValues) {
    const { name, text } = exportedValues(run);
    const tracked = folder.files.get(valuesFolder(key) + name);
    const isTracked = tracked !== undefined && new TextDecoder().decode(tracked) === text;
    valuesFile = valuesFolder(key) + (tracked && !isTracked ? `complete-${name}` : name);
    const secret = layers.some(
      (layer) => 'text' in layer && folder.files.get(layer.name)?.length !== encodeText(layer.text).length,
    );
    if (!isTracked) files.push(textFile(valuesFile, text, secret || fields.length > 0));
  }
  const command = installCommand(run, valuesFile);
  // A built-in chart comes along too, since Helm can get it nowhere else.
  if (command && source.kind !== 'files') {
    files.push(
      ...intoFolder(run.loaded.files, sourceFolder(key)).map(([path, bytes]) => ({ path, bytes, secret: false })),
    );
  }
  const guide = { key, addon, valuesFile, command, upgraded: settings.upgrade === true };
  return { files, guide, secrets: new PathSet(fields) };
}

function holdsSecret({ manifest, section }: Applied, secrets: PathSet | undefined): boolean {
  if (isFilledSecret(manifest)) return true;
  if (!secrets?.overlaps([])) return false;
  const texts = manifest.text.split('\n');
  const lines = lineRange(manifest.line, manifest.endLine).filter(
    (_, index) => !CHECKSUM_LINE.test(texts[index] ?? ''),
  );
  return printedOn(section, lines).some((path) => secrets.overlaps(path));
}

/** The number gives the apply order, and keeps apart names that differ only in what a file name cannot hold. */
function objectPath({ key, manifest }: Applied, index: number, count: number): string {
  const number = String(index + 1).padStart(Math.max(2, String(count).length), '0');
  return `${manifestsFolder(key)}${number}-${slug(`${manifest.kind} ${manifest.name}`, 90)}.yaml`;
}

function textFile(path: string, text: string, secret = false): BundleFile {
  return { path, bytes: encodeText(text), secret };
}

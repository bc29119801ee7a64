import type { Files } from '../../data/files.ts';
import type { JsonObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { PathSet } from '../../data/path-set.ts';
import { encodeText } from '../../data/text.ts';
import { formatValues } from '../../data/yaml/edit.ts';
import type { Engine } from '../../engine/protocol.ts';
import type { Manifest } from '../../kube/manifest.ts';
import { requireRendered, type Slot } from '../../pipeline/evaluator.ts';
import { lineRange, printedOn } from '../../pipeline/origins.ts';
import { isFilledSecret } from '../../pipeline/traced-secrets.ts';
import { slug } from '../../project/names.ts';
import type { Workspace } from '../../project/project.ts';
import { redactedDocument } from '../../project/saved/document.ts';
import { type Redacted, redact } from '../../project/secrets/redact.ts';
import { entryDocument, toDocument } from '../../project/serialize.ts';
import { type Applied, applySet } from './apply-set.ts';
import { exportedValues, installCommand } from './hand-back.ts';
import { DOCUMENT_FILE, intoFolder, manifestsFolder, sourceFolder, valuesFolder, zipFiles } from './layout.ts';
import { type AddonGuide, writeReadme } from './readme.ts';

const CHECKSUM_LINE = /^\s*"?[\w./-]*(checksum|hash)[\w./-]*"?: *["']?[\da-f]{64}["']?\s*$/i;

interface BundleFile {
  path: string;
  bytes: Uint8Array;
  secret: boolean;
}

/** Throws an `InputError` while an addon cannot be rendered. */
export function makeBundle(
  kubeVersion: string,
  slots: readonly Slot[],
  crds: Manifest[],
): ReturnType<Engine['bundle']> {
  const { objects, replaced } = applySet(slots, crds);
  const addons = slots.map((slot) => packAddon(slot));
  const secrets = new Map(addons.map(({ redacted }) => [redacted.entry.key, new PathSet(secretFields(redacted))]));
  const placed = objects.map((object, index) => ({ ...object, path: objectPath(object, index, objects.length) }));
  const content: BundleFile[] = [
    ...placed.map((object) => textFile(object.path, object.text, holdsSecret(object, secrets.get(object.key)))),
    ...addons.flatMap(({ files }) => files),
  ];
  const secretFiles = content.filter(({ secret }) => secret).map(({ path }) => path);
  const guides = addons.map(({ guide }) => guide);
  // Kustomize refuses an object that has only a `generateName`.
  const resources = placed.filter(({ manifest }) => manifest.name).map(({ path }) => path);
  const kustomization = { apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', resources };
  const saved = redactedDocument(
    kubeVersion,
    addons.map(({ redacted }) => redacted),
  );
  const files = [
    ...content,
    textFile('kustomization.yaml', formatValues(kustomization, 'go')),
    textFile(DOCUMENT_FILE, documentText(saved)),
    textFile('README.md', writeReadme({ kubeVersion, addons: guides, objects: placed, replaced, secretFiles })),
    textFile('.gitignore', ['# The files that hold a secret.', ...secretFiles.map(ignorePattern), ''].join('\n')),
  ];
  return { bytes: zipFiles(new Map(files.map(({ path, bytes }) => [path, bytes]))), secretFiles };
}

/** A bundle of nothing but the workspace, as it is and with its files, whether or not it renders. Never for sharing. */
export function packWorkspace({ kubeVersion, addons }: Workspace): Uint8Array {
  const sources = addons.flatMap(({ key, source }) =>
    source.kind === 'files' && source.files ? intoFolder(source.files, sourceFolder(key)) : [],
  );
  const text = documentText(toDocument(kubeVersion, addons.map(entryDocument)));
  return zipFiles(new Map([[DOCUMENT_FILE, encodeText(text)], ...sources]));
}

function packAddon(slot: Slot): { redacted: Redacted; files: BundleFile[]; guide: AddonGuide } {
  const draft = requireRendered(slot);
  const { key, source, settings } = slot.entry;
  const { addon, files: ownFiles } = draft.loaded;
  const redacted = redact(slot);
  const command = installCommand(draft);
  // A built-in chart comes along too, since Helm can get it nowhere else.
  const sourceFiles: Files = source.kind === 'files' || command ? ownFiles : new Map();
  const secret = redacted.omitted.some(({ kind }) => kind === 'files');
  const files = intoFolder(sourceFiles, sourceFolder(key)).map(([path, bytes]) => ({ path, bytes, secret }));

  const values = addon.format === 'manifests' ? undefined : exportedValues(draft);
  const valuesFile =
    values && textFile(valuesFolder(key) + values.name, values.text, redacted.entry.values !== slot.entry.values);
  const guide = { key, addon, valuesFile: valuesFile?.path, command, upgraded: settings.upgrade === true };
  return { redacted, files: valuesFile ? [valuesFile, ...files] : files, guide };
}

function secretFields({ omitted }: Redacted): Path[] {
  return omitted.flatMap((omission) => (omission.kind === 'secret' ? [omission.field] : []));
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

function ignorePattern(path: string): string {
  return `/${path.replace(/[\\*?[]/g, '\\$&').replace(/\s/g, '?')}`;
}

function documentText(saved: JsonObject): string {
  return `# Open this bundle in Addonsmith to go on editing it.\n${formatValues(saved, 'go')}`;
}

function textFile(path: string, text: string, secret = false): BundleFile {
  return { path, bytes: encodeText(text), secret };
}

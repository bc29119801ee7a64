import * as v from 'valibot';
import type { ImageSpec, PatchTarget } from '../../kube/edit/kustomization.ts';
import { withoutCredentials } from '../../sources/remote/credentials.ts';
import { isPointer } from '../in-place/pointer.ts';
import { IMAGE_MIRROR, KEY, MAX_ADDONS, MAX_ENVIRONMENTS, MAX_LAYERS } from '../names.ts';
import { type AddonSpec, type EnvironmentSpec, PROJECT_FORMAT, type ProjectSpec } from '../project.ts';

// The shape of `addonsmith.yaml`. The JSON Schema for editors is made from it, and lacks what `v.check` tests, so a
// pattern is better where one will do. A message goes on from the name of its key.

/** A schema for each key of a type, so that a key cannot be added to the one and forgotten in the other. */
type Keys<T> = Record<keyof T, v.GenericSchema>;

const MAP = 'must be a map of keys';
const IN_FOLDER = 'must be a path within the folder of the project, written with "/" and without ".."';
const STEP = String.raw`(?!\.\.?(?:/|$))[^/\\\x00-\x1f]+`;
const STEPS = `${STEP}(?:/${STEP})*`;

const text = v.string('must be text');
const yesOrNo = v.boolean('must be true or false');
const texts = v.array(text, 'must be a list');
const filePath = v.pipe(text, v.regex(new RegExp(String.raw`^(?![A-Za-z]:)(?:\./)?${STEPS}$`), IN_FOLDER));
const kubeVersion = v.pipe(
  text,
  v.regex(/^v?1\.(0|[1-9]\d{0,2})(\.\d+)?([-+][\w.+-]+)?$/, 'must be a Kubernetes version, such as "1.34"'),
);
const valuePaths = v.array(
  v.pipe(text, v.nonEmpty('must name a value, as --set does')),
  'must be a list of values, named as --set names them',
);

function optional<S extends v.GenericSchema>(
  schema: S,
  description: string,
): v.GenericSchema<v.InferInput<S> | undefined, v.InferOutput<S> | undefined> {
  return v.optional(v.pipe(schema, v.description(description)));
}

function byKey(item: v.GenericSchema, limit: number): v.GenericSchema {
  const key = v.pipe(text, v.regex(KEY, 'must be a name of at most 63 lower-case letters, digits and dashes'));
  return v.pipe(
    v.record(key, item, 'must be a map of names'),
    v.maxEntries(limit, `must hold no more than the limit of ${limit}`),
  );
}

const source = v.pipe(
  text,
  v.regex(
    new RegExp(String.raw`^(?:(?:[Hh][Tt][Tt][Pp][Ss]?://|oci://|catalog:)\S+|\.(?:/${STEPS})?/?|[\w-][\w.-]*)$`),
    'must be an address, oci://…, catalog:ID, the id of a built-in, or a ./path within the folder of the project',
  ),
  v.check(
    (address) => withoutCredentials(address) === address,
    'holds a credential, which must not be in a project. Store it with "helm repo add", and remove it here',
  ),
  v.description(
    "A chart repository (with `chart`), an archive's address, oci://…, catalog:ID, ./path, or a built-in's id.",
  ),
);

const layer = v.union(
  [
    filePath,
    v.strictObject({
      set: optional(texts, 'Arguments of --set, such as replicas=3.'),
      setString: optional(texts, 'Arguments of --set-string.'),
      setJson: optional(texts, 'Arguments of --set-json.'),
      setLiteral: optional(texts, 'Arguments of --set-literal.'),
    }),
  ],
  'must be the path of a values file, or arguments such as {set: [replicas=3]}',
);

const target = optional(
  v.strictObject(
    {
      group: v.optional(text),
      version: v.optional(text),
      kind: v.optional(text),
      name: v.optional(text),
      namespace: v.optional(text),
      labelSelector: v.optional(text),
      annotationSelector: v.optional(text),
    } satisfies Keys<PatchTarget>,
    MAP,
  ),
  'The objects that the patch is for.',
);

const patch = v.pipe(
  v.strictObject(
    { path: optional(filePath, "The patch's file."), patch: optional(text, "The patch's text."), target },
    MAP,
  ),
  v.check((keys) => (keys.path === undefined) !== (keys.patch === undefined), 'must have either "path" or "patch"'),
);

const image = v.strictObject(
  {
    name: v.pipe(
      text,
      v.nonEmpty('must name an image'),
      v.description('The image as the manifests write it, without its tag.'),
    ),
    newName: optional(text, 'Another name, with its registry.'),
    newTag: optional(text, 'Another tag.'),
    digest: optional(text, 'A digest, as sha256:HEX.'),
  } satisfies Keys<ImageSpec>,
  MAP,
);

const imageMirror = v.pipe(
  text,
  v.regex(
    IMAGE_MIRROR,
    'must be a registry without https://, such as registry.example.com or registry.example.com/cache',
  ),
);

const addonKeys = {
  source,
  chart: optional(text, "The chart's name in the repository."),
  entry: optional(v.union([v.literal(''), filePath], IN_FOLDER), 'Which chart, role or template of ./path is meant.'),
  version: optional(
    v.pipe(
      text,
      v.check((version) => !isPointer(version) || v.is(filePath, version), IN_FOLDER),
    ),
    'The version of a published chart, or FILE#POINTER to it. For others, the version that the values were written for.',
  ),
  digest: optional(text, "The digest that the chart's archive must have, as sha256:HEX."),
  enabled: optional(yesOrNo, 'Whether the addon is installed. It is, if absent.'),
  release: optional(text, "The name of the Helm release. It is the addon's key, if absent."),
  namespace: optional(text, 'The namespace for objects that name none.'),
  values: optional(
    v.pipe(
      v.array(layer, 'must be a list of files, such as [values/app.yaml]'),
      v.maxLength(MAX_LAYERS, `must hold no more than the limit of ${MAX_LAYERS}`),
    ),
    'Values files, relative to this file, FILE#POINTER to values within a file, or --set arguments. Later ones win.',
  ),
  substitute: optional(
    v.record(text, text, 'must be a map of variables'),
    'Variables that are replaced in the values files, as in Flux.',
  ),
  patches: optional(v.array(patch, 'must be a list'), 'Patches, as in kustomize.'),
  images: optional(v.array(image, 'must be a list'), 'Other names, tags or digests for images, as in kustomize.'),
  apiVersions: optional(texts, "API versions that the cluster has besides its own, for Helm's .Capabilities."),
  templates: optional(v.record(text, yesOrNo, 'must be a map of files'), 'Templates of a role to switch on or off.'),
  upgrade: optional(yesOrNo, 'Whether to rewrite what the Kubernetes version has removed.'),
  secrets: optional(valuePaths, 'Values that are credentials, whatever they look like.'),
  notSecrets: optional(valuePaths, 'Values that are no credentials, whatever they look like.'),
  leftOut: optional(
    valuePaths,
    'Values that are kept out of the tracked files. Each is a warning until it has a value.',
  ),
  ignore: optional(texts, 'Rules whose findings are not reported.'),
} satisfies Keys<AddonSpec>;

const addon = v.strictObject(addonKeys, MAP);
const differingAddon = v.strictObject({ ...addonKeys, source: v.optional(source) }, MAP);

const environment = v.strictObject(
  {
    kubeVersion: optional(kubeVersion, "The Kubernetes version of this environment's cluster."),
    imageMirror: optional(imageMirror, "This environment's own registry for all images. An empty one means none."),
    addons: optional(byKey(differingAddon, MAX_ADDONS), 'What differs from the shared addons.'),
  } satisfies Keys<EnvironmentSpec>,
  MAP,
);

export const SPEC_SCHEMA = v.strictObject(
  {
    format: v.pipe(v.literal(PROJECT_FORMAT, `must be ${PROJECT_FORMAT}`), v.description('The version of this shape.')),
    kubeVersion: v.pipe(
      kubeVersion,
      v.description('The Kubernetes version to render for and check against, in quotes.'),
    ),
    helm: optional(v.picklist([3, 4], 'must be 3 or 4'), 'The major version of Helm to follow. It is 3, if absent.'),
    shareCrds: optional(yesOrNo, "Whether each chart's .Capabilities has the other addons' CRDs. It has, if absent."),
    imageMirror: optional(imageMirror, "A registry that takes the place of every image's own."),
    addons: v.pipe(byKey(addon, MAX_ADDONS), v.description('The addons, by key.')),
    environments: optional(
      byKey(v.nullable(environment), MAX_ENVIRONMENTS),
      'Clusters, by name, with what differs in each.',
    ),
  } satisfies Keys<ProjectSpec>,
  MAP,
);

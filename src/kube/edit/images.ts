import type { JsonObject } from '../../data/json.ts';
import { withValue } from '../../data/update.ts';
import { Cursor } from '../cursor.ts';
import { findImages } from '../images.ts';
import type { ImageSpec } from './kustomization.ts';
import { wholeMatcher } from './target.ts';

const TAG_AND_DIGEST = '(:[a-zA-Z0-9_.{}-]*)?(@sha256:[a-zA-Z0-9_.{}-]*)?';
const DOCKER_HUB = /^((index|registry-1)\.)?docker\.io$/;

/** A part that the reference lacks is empty. */
export function splitImage(image: string): { name: string; tag: string; digest: string } {
  const [tagged = '', digest = ''] = image.split('@');
  const colon = tagged.indexOf(':', tagged.indexOf('/') + 1);
  return colon < 0
    ? { name: tagged, tag: '', digest }
    : { name: tagged.slice(0, colon), tag: tagged.slice(colon + 1), digest };
}

/** Where kustomize's `images` looks: in any list of containers or init containers, and in a pod's image volumes. */
export function containerImages(object: JsonObject): Cursor[] {
  if (object.kind === 'CustomResourceDefinition') return [];
  const root = new Cursor(object);
  const within = (at: Cursor): Cursor[] => [
    ...(/^(containers|initContainers)$/.test(at.name) && Array.isArray(at.value) ? at.all('*.image') : []),
    ...at.items.flatMap((item) => (typeof item.value === 'object' ? within(item) : [])),
  ];
  const volumes = ['spec', 'spec.template.spec'].flatMap((spec) => root.all(`${spec}.volumes.*.image.reference`));
  return [...within(root), ...volumes].filter(({ text }) => text);
}

/** Gives what an entry of `images` makes of an image, or undefined for one that it is not for. Throws an `InputError`. */
export function imageReplacer(spec: ImageSpec): (image: string) => string | undefined {
  const matches = wholeMatcher(spec.name + TAG_AND_DIGEST, 'its name');
  return (image) => {
    if (!matches(image)) return undefined;
    const old = splitImage(image);
    // A new tag or a new digest takes the place of both.
    const { tag, digest } = spec.newTag || spec.digest ? { tag: spec.newTag, digest: spec.digest } : old;
    return `${spec.newName || old.name}${tag ? `:${tag}` : ''}${digest ? `@${digest}` : ''}`;
  };
}

/** The image with the mirror in place of its registry. Docker Hub's official images get the `library/` that they imply. */
export function mirrored(image: string, mirror: string): string {
  const base = mirror.replace(/\/$/, '');
  if (image.startsWith(`${base}/`)) return image;
  const [first = '', ...rest] = image.split('/');
  const hasRegistry = rest.length > 0 && (/[.:]/.test(first) || first === 'localhost');
  const path = hasRegistry ? rest : [first, ...rest];
  const isOfficial = path.length === 1 && (!hasRegistry || DOCKER_HUB.test(first));
  return [base, ...(isOfficial ? ['library'] : []), ...path].join('/');
}

/** The object with the mirror in every image that it names. It is the same object where it names none. */
export function withMirror(object: JsonObject, mirror: string): JsonObject {
  let result = object;
  for (const { at, prefix = '', registry, isGuess } of findImages(new Cursor(object))) {
    if (isGuess) continue;
    const [place, text] = registry
      ? [registry, mirrored(`${registry.text}/${at.text}`, mirror).slice(0, -at.text.length - 1)]
      : [at, prefix + mirrored(at.text.slice(prefix.length), mirror)];
    if (text !== place.text) result = withValue(result, place.path, text) as JsonObject;
  }
  return result;
}

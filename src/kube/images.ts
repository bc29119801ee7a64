import { isObject } from '../data/json.ts';
import { API_KINDS } from './api/table.ts';
import type { Cursor } from './cursor.ts';
import { typeOf } from './identity.ts';
import { podTemplateOf } from './pod-spec.ts';

/** A place where an object names an image. */
export interface ImageUse {
  /** With its registry and its tag, even where those stand under keys of their own. */
  image: string;
  /** The text that ends with the image's name, or with its name and tag. */
  at: Cursor;
  /** What that text holds before the image, such as `--sidecar-image=`. */
  prefix?: string;
  /** Where the registry is written apart. */
  registry?: Cursor;
  /** The object does not run it, but tells a program to, as an operator is told by its flags and variables. */
  isSetting?: boolean;
  /** It may be something else that is written alike, such as an address with a port. */
  isGuess?: boolean;
}

const BUILT_IN_KINDS = new Set(API_KINDS.map(({ kind }) => kind));
const REFERENCE = /^[a-z\d][a-z\d._-]*(:\d+(?=\/))?(\/[a-z\d][a-z\d._-]*)*(:\w[\w.-]*)?(@sha\d+:[\da-f]+)?$/;
/** A registry, a path, and a tag or a digest: no other kind of setting looks like this. */
const UNMISTAKABLE = /^[^/]+[.:][^/]+\/.+[:@]/;
const MENTIONS_IMAGE = /image(?!.?(pull|polic|secret|registry|repo|tag|prefix))/i;
const NAMES_IMAGE = /image(.?name)?$|^RELATED_IMAGE/i;
const CONTAINER_LISTS = ['containers', 'initContainers', 'ephemeralContainers'];
const MAX_DEPTH = 30;
const MAX_LENGTH = 1000;

function isImageReference(text: string): boolean {
  return text.length <= MAX_LENGTH && REFERENCE.test(text);
}

/** The images of a workload, of a custom resource, or among the settings of a ConfigMap. */
export function findImages(root: Cursor): ImageUse[] {
  const spec = podTemplateOf(root)?.at('spec');
  if (spec) {
    const containers = spec.all(`${CONTAINER_LISTS.join('|')}.*`);
    const own = [...containers.map((container) => container.at('image')), ...spec.all('volumes.*.image.reference')];
    return [
      ...own.filter(({ text }) => text).map((at) => ({ image: at.text, at })),
      ...containers.flatMap(passedImages),
    ];
  }
  const type = typeOf(root.at('apiVersion').text, root.at('kind').text);
  if (type === 'ConfigMap') return root.all('data.*').flatMap((at) => asSetting(at.name, at));
  return BUILT_IN_KINDS.has(type) ? [] : namedImages(root.at('spec'));
}

/** A bare word such as `true` or `nginx` never counts. */
function asSetting(name: string, at: Cursor, prefix = ''): ImageUse[] {
  const image = at.text.slice(prefix.length);
  if (!isImageReference(image)) return [];
  if (UNMISTAKABLE.test(image)) return [{ image, at, prefix, isSetting: true }];
  const isLikely = MENTIONS_IMAGE.test(name) && /[/:]/.test(image);
  return isLikely ? [{ image, at, prefix, isSetting: true, isGuess: !NAMES_IMAGE.test(name) }] : [];
}

function passedImages(container: Cursor): ImageUse[] {
  const words = container.all('command|args.*');
  return [
    ...words.flatMap((word, index) => {
      const [flag, name] = /^(-[^=]+)=/.exec(word.text) ?? [];
      return asSetting(name ?? words[index - 1]?.text ?? '', word, flag);
    }),
    ...container.all('env.*').flatMap((variable) => asSetting(variable.at('name').text, variable.at('value'))),
  ];
}

/** The images in a custom resource, each written as one text or as a repository with a tag. */
function namedImages(at: Cursor, depth = 0): ImageUse[] {
  const isContainer = (item: Cursor): boolean => CONTAINER_LISTS.includes(item.parent.name);
  const tagged = (repository: string, holder: Cursor): string => {
    const tag = holder.at('tag').text || holder.at('version').text;
    return tag && !/:[^/]*$/.test(repository) ? `${repository}:${tag}` : repository;
  };
  if (NAMES_IMAGE.test(at.name) && at.text) {
    const image = tagged(at.text, at.parent);
    // A machine's image is a bare word too.
    return isImageReference(image) ? [{ image, at, isGuess: !/[/:]/.test(image) && !isContainer(at.parent) }] : [];
  }
  if (NAMES_IMAGE.test(at.name) && isObject(at.value) && at.at('repository').text) {
    const [registry, repository] = [at.at('registry'), at.at('repository')];
    const image = tagged([registry.text, repository.text].filter(Boolean).join('/'), at);
    return isImageReference(image) ? [{ image, at: repository, ...(registry.text && { registry }) }] : [];
  }
  if (depth >= MAX_DEPTH) return [];
  return [...at.items.flatMap((item) => namedImages(item, depth + 1)), ...(isContainer(at) ? passedImages(at) : [])];
}

import { isObject } from '../../data/json.ts';
import { API_KINDS } from '../api/table.ts';
import type { Cursor } from '../cursor.ts';
import { containersOf } from '../pod-spec.ts';
import type { Inventory, Placed } from '../relations/inventory.ts';
import type { Overview } from './overview.ts';

const BUILT_IN_KINDS = new Set(API_KINDS.map(({ kind }) => kind));
const REFERENCE = /^[a-z\d][a-z\d._-]*(:\d+(?=\/))?(\/[a-z\d][a-z\d._-]*)*(:\w[\w.-]*)?(@sha\d+:[\da-f]+)?$/;
/** A registry, a path, and a tag or a digest: no other kind of setting looks like this. */
const UNMISTAKABLE = /^[^/]+[.:][^/]+\/.+[:@]/;
const NAMES_IMAGE = /image(?!.?(pull|polic|secret|registry|repo|tag|prefix))/i;
const MAX_DEPTH = 30;

/** Whether a setting of this name holds an image. A bare word such as `true` or `nginx` never counts. */
function isImage(name: string, text: string): boolean {
  return REFERENCE.test(text) && (UNMISTAKABLE.test(text) || (NAMES_IMAGE.test(name) && /[/:]/.test(text)));
}

/** The images that a container is told to run elsewhere, as an operator is by its flags and variables. */
function passedImages(container: Cursor): string[] {
  const words = container.all('command|args.*').map(({ text }) => text);
  const settings = [
    ...words.map((word, index) => /^(-[^=]+)=(.*)$/.exec(word)?.slice(1) ?? [words[index - 1], word]),
    ...container.all('env.*').map((variable) => [variable.at('name').text, variable.at('value').text]),
  ];
  return settings.flatMap(([name = '', text = '']) => (isImage(name, text) ? [text] : []));
}

/** The images in a custom resource, each written as one text or as a repository with a tag. */
function namedImages(at: Cursor, depth = 0): string[] {
  const isImageKey = /image(name)?$/i.test(at.name);
  const tagged = (repository: string, holder: Cursor): string => {
    const tag = holder.at('tag').text || holder.at('version').text;
    return tag && !/:[^/]*$/.test(repository) ? `${repository}:${tag}` : repository;
  };
  if (isImageKey && at.text) return [tagged(at.text, at.parent)].filter((image) => REFERENCE.test(image));
  if (isImageKey && isObject(at.value) && at.at('repository').text) {
    const repository = [at.at('registry').text, at.at('repository').text].filter(Boolean).join('/');
    return [tagged(repository, at)].filter((image) => REFERENCE.test(image));
  }
  return depth < MAX_DEPTH ? at.items.flatMap((item) => namedImages(item, depth + 1)) : [];
}

function imagesOf({ pod, type, root }: Placed): [image: string, how: string][] {
  const as = (how: string, images: string[]): [string, string][] => images.map((image) => [image, how]);
  if (!pod) return BUILT_IN_KINDS.has(type) ? [] : as('', namedImages(root.at('spec')));
  const spec = pod.at('spec');
  const containers = containersOf(spec);
  const own = [...containers.map((container) => container.at('image')), ...spec.all('volumes.*.image.reference')];
  return [
    ...as('', own.map(({ text }) => text).filter(Boolean)),
    ...as(' (as a setting)', containers.flatMap(passedImages)),
  ];
}

export function listImages({ objects }: Inventory): Overview['images'] {
  const users = new Map<string, Set<string>>();
  for (const object of objects) {
    for (const [image, how] of imagesOf(object)) {
      users.set(image, (users.get(image) ?? new Set<string>()).add(`${object.manifest.kind}/${object.name}${how}`));
    }
  }
  return [...users].map(([image, usedBy]) => ({ image, usedBy: [...usedBy] }));
}

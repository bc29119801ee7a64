import type { OutputObject } from '../../pipeline/result.ts';

/** The index of the object that holds a line of the manifests, or -1. The objects are in the order of their lines. */
export function objectIndexAt(objects: readonly OutputObject[], line: number): number {
  let [low, high] = [0, objects.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((objects[middle] as OutputObject).endLine < line) low = middle + 1;
    else high = middle;
  }
  return (objects[low]?.line ?? Number.POSITIVE_INFINITY) <= line ? low : -1;
}

/** An object of one output, with what it takes to find it in a later one. */
export interface ObjectMark {
  object: OutputObject;
  /** Its place among the objects of its kind that its template prints, and their number. */
  place: number;
  siblings: number;
}

function siblingsOf(objects: readonly OutputObject[], { kind, file }: OutputObject): OutputObject[] {
  return objects.filter((other) => other.kind === kind && other.file === file);
}

export function markObject(objects: readonly OutputObject[], object: OutputObject): ObjectMark {
  const siblings = siblingsOf(objects, object);
  return { object, place: siblings.indexOf(object), siblings: siblings.length };
}

/** Finds an object again after edits, which may have moved or renamed it. Undefined when it is no longer printed. */
export function findMarked(objects: readonly OutputObject[], mark: ObjectMark): OutputObject | undefined {
  const { name, namespace } = mark.object;
  const siblings = siblingsOf(objects, mark.object);
  const isNamed = (other: OutputObject): boolean => other.name === name && other.namespace === namespace;
  const inPlace = siblings[mark.place];
  if (inPlace && isNamed(inPlace)) return inPlace;
  return siblings.find(isNamed) ?? (siblings.length === mark.siblings ? inPlace : undefined);
}

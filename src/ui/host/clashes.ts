import { getKey, isObject, type Json, jsonEqual } from '../../data/json.ts';
import { formatPath, type Path } from '../../data/path.ts';
import { applyChange, type Change, readIfValid } from '../../project/merge.ts';
import { PROJECT_FILE, type Project } from '../../project/project.ts';

const MAX_SHOWN_CHARACTERS = 60;

/** The page's edits merged with the folder's. The page wins each clash in `mine`, and the folder in `theirs`. */
export interface Merge {
  mine: Project;
  theirs: Project;
  /** A line for each thing that both have changed, in different ways. */
  clashes: string[];
}

export function mergeWithFolder(own: Project, { from, to }: Change<Project>): Merge {
  if (own === from) return { mine: to, theirs: to, clashes: [] };
  const mine = applyChange(own, { from, to });
  const theirs = applyChange(to, { from, to: own });
  const clashes = differences(PROJECT_FILE, [], mine.spec as unknown as Json, theirs.spec as unknown as Json);
  // The folder's text of the project file is kept, since the page edits only the spec.
  const agreed = new Map([...to.files].filter(([file]) => file === PROJECT_FILE));
  for (const [file, myText] of mine.files) {
    const theirText = theirs.files.get(file);
    if (theirText === undefined || theirText === myText || agreed.has(file)) continue;
    const [myValues, theirValues] = [myText, theirText].map(readIfValid);
    const fields = myValues && theirValues && differences(file, [], myValues, theirValues);
    const added = [own, to].flatMap(({ files }) => newComments(files.get(file), from.files.get(file)));
    const whole = [theirText, myText].find((text) => added.every((comment) => text.includes(comment)));
    if (fields?.length) clashes.push(...fields);
    else if (fields && whole !== undefined) agreed.set(file, whole);
    else clashes.push(`${file}: the text differs`);
  }
  const finish = (project: Project): Project => ({
    ...project,
    files: new Map([...project.files, ...agreed]),
    seed: to.seed,
  });
  return { mine: finish(mine), theirs: finish(theirs), clashes };
}

function newComments(text = '', before = ''): string[] {
  return (text.match(/#.*/g) ?? []).filter((comment) => !before.includes(comment));
}

function differences(file: string, path: Path, mine: Json | undefined, theirs: Json | undefined): string[] {
  if (jsonEqual(mine, theirs)) return [];
  if (!isObject(mine) || !isObject(theirs)) {
    return [`${file}: ${formatPath(path)} is ${show(mine)} here, and ${show(theirs)} in the folder`];
  }
  const keys = new Set([...Object.keys(mine), ...Object.keys(theirs)]);
  return [...keys].flatMap((key) => differences(file, [...path, key], getKey(mine, key), getKey(theirs, key)));
}

function show(value: Json | undefined): string {
  const text = JSON.stringify(value) ?? 'not set';
  return text.length > MAX_SHOWN_CHARACTERS ? `${text.slice(0, MAX_SHOWN_CHARACTERS)}…` : text;
}

import type { Project } from '../../project/project.ts';
import { serializeProject } from '../../project/serialize.ts';
import { readItem, writeItem } from './web-storage.ts';

// Session storage ends with the tab, so it alone may hold secrets.
const COPY = 'addonsmith:tab:';
const BASE = 'addonsmith:base';
const SELECTED = 'addonsmith:selected';
const UNFINISHED = 'addonsmith:unfinished:';

/** The whole document of a visit, or of the user's own project, as this tab last had it. */
export function readTabCopy(visitId = ''): string | undefined {
  return readItem('sessionStorage', COPY + visitId);
}

export function writeTabCopy(project: Project, visitId = ''): ReturnType<typeof writeItem> {
  const failure = writeItem('sessionStorage', COPY + visitId, serializeProject(project));
  // An outdated copy would win over the lasting document at the next load.
  if (failure) writeItem('sessionStorage', COPY + visitId, undefined);
  return failure;
}

/** The lasting document that the tab's own copy grew from. If another is stored now, another tab wrote it. */
export function readTabBase(): string | undefined {
  return readItem('sessionStorage', BASE);
}

export function writeTabBase(text: string | undefined): void {
  writeItem('sessionStorage', BASE, text);
}

/** The key of the addon that the tab shows, so that a reload comes back to it. */
export function readSelected(): string | undefined {
  return readItem('sessionStorage', SELECTED);
}

export function writeSelected(key: string | undefined): void {
  writeItem('sessionStorage', SELECTED, key);
}

export function readUnfinished(place: string): string | undefined {
  return readItem('sessionStorage', UNFINISHED + place);
}

export function writeUnfinished(place: string, text: string | undefined): void {
  writeItem('sessionStorage', UNFINISHED + place, text);
}

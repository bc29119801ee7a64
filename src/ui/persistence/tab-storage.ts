import { bytesToHex } from '@noble/hashes/utils.js';
import { newSeed } from '../../project/project.ts';
import type { View } from '../state/store.ts';
import { session } from './web-storage.ts';

const PROJECT = 'addonsmith:project';
const VIEW = 'addonsmith:view:';
const UNFINISHED = 'addonsmith:unfinished';
const KEY = 'addonsmith:key';
/** Format 1 kept the seed beside the tab's copy, as its bytes with commas between them. */
const FORMAT_1_SEED = 'addonsmith:seed';

/** Which of the browser's projects this tab shows. */
export function readProjectId(): string | undefined {
  return session.read(PROJECT);
}

export function writeProjectId(id: string): void {
  session.write(PROJECT, id);
}

/** What the tab showed of a project, so that a reload comes back to it. */
export function readView(storageId: string): Partial<View> | undefined {
  const text = session.read(VIEW + storageId);
  return text === undefined ? undefined : JSON.parse(text);
}

export function writeView(storageId: string, view: View): void {
  session.write(VIEW + storageId, JSON.stringify(view));
}

export function readUnfinished(): string | undefined {
  return session.read(UNFINISHED);
}

export function writeUnfinished(text: string | undefined): void {
  session.write(UNFINISHED, text);
}

/** The seed of a tab that was open before the update to format 2, so that its generated keys stay. It is given once. */
export function takeFormat1Seed(): string | undefined {
  const bytes = session.read(FORMAT_1_SEED)?.split(',');
  session.write(FORMAT_1_SEED, undefined);
  return bytes && bytesToHex(Uint8Array.from(bytes, Number));
}

let key: { id: string; secret: string } | undefined;

/** A secret of 32 bytes in hex that ends with the tab, and a name for it that may be stored. */
export function tabKey(): { id: string; secret: string } {
  if (key) return key;
  const [id = newSeed(), secret = newSeed()] = session.read(KEY)?.split(' ') ?? [];
  session.write(KEY, `${id} ${secret}`);
  key = { id, secret };
  return key;
}

import { openedSources } from '../persistence/opened-sources.ts';
import { tabSeed } from '../persistence/tab-storage.ts';
import { EngineClient } from './client.ts';

const seed = tabSeed();

export const engine = new EngineClient(seed, openedSources);

/** For renders that nobody is waiting on (other versions, the base of a diff), so that they never delay typing. */
export const backgroundEngine = new EngineClient(seed, openedSources);

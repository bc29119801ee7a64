import { openedSources } from '../persistence/opened-sources.ts';
import { EngineClient } from './client.ts';

export const engine = new EngineClient(openedSources);

/** For renders that nobody is waiting on (other versions, the base of a diff), so that they never delay typing. */
export const backgroundEngine = new EngineClient(openedSources);

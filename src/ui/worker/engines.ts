import { openedSources } from '../persistence/opened-sources.ts';
import { getState, type State } from '../state/store.ts';
import { EngineClient } from './client.ts';

const dumps = (): State['dumps'] => getState().dumps;

export const engine = new EngineClient(openedSources, dumps);

/** For renders that nobody is waiting on (other versions, the base of a diff), so that they never delay typing. */
export const backgroundEngine = new EngineClient(openedSources, dumps);

import type { Finding } from '../../data/finding.ts';
import type { Environment } from '../../project/resolve.ts';
import type { EngineClient } from '../worker/client.ts';
import { messageOf } from './notices.ts';
import type { Store } from './store.ts';

const PAUSE_MS = 300;

/**
 * Keeps `reviews` in step with the environment on screen. A review renders many times over, so it runs only while typing
 * pauses, and on an engine of its own. Until it answers, the findings of the last one stay, so that they do not flicker.
 */
export function startReviewing(store: Store, engine: Pick<EngineClient, 'call'>): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running = false;
  let reviewed: Environment | undefined;

  async function review(): Promise<void> {
    timer = undefined;
    const environment = store.getState().evaluated;
    if (running || !environment || environment === reviewed) return;
    running = true;
    const found = await reviewOf(environment, store.getState().results.values(), engine);
    running = false;
    reviewed = environment;
    if (environment !== store.getState().evaluated) return timer === undefined ? review() : undefined;
    const reviews = environment.installations.flatMap(({ key }, index) =>
      found[index]?.length ? [[key, found[index]] as const] : [],
    );
    if (JSON.stringify(reviews) !== JSON.stringify([...store.getState().reviews]))
      store.setState({ reviews: new Map(reviews) });
  }

  store.subscribe(({ evaluated, storage, reviews }, previous) => {
    const isElsewhere = storage?.id !== previous.storage?.id || evaluated?.name !== previous.evaluated?.name;
    if (isElsewhere && reviews.size) store.setState({ reviews: new Map() });
    if (evaluated === previous.evaluated && !isElsewhere) return;
    reviewed = undefined;
    clearTimeout(timer);
    timer = setTimeout(review, PAUSE_MS);
  });
}

/** The findings of a review, by installation. `results` are those of the environment's last evaluation. */
export async function reviewOf(
  environment: Environment,
  results: Iterable<{ findings: readonly Finding[] }>,
  engine: Pick<EngineClient, 'call'>,
): Promise<Finding[][]> {
  // A render that stopped one worker would stop the other too.
  if ([...results].some(({ findings }) => findings[0]?.rule === 'renderer-stopped')) return [];
  return engine.call('review', environment).catch((error) => unreviewed(environment, error));
}

function unreviewed({ installations }: Environment, error: unknown): Finding[][] {
  const message = `The values were not searched for settings without an effect. ${messageOf(error)}`;
  return installations.map(() => [
    { severity: 'info', rule: 'not-checked', message, fix: 'The next change tries again.' },
  ]);
}

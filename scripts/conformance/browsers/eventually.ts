import { setTimeout } from 'node:timers/promises';

const PATIENCE_MS = 60_000;
const INTERVAL_MS = 100;

/** Waits for a condition: calls `attempt` until it returns, and in the end throws what it threw last. */
export async function eventually<T>(attempt: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(INTERVAL_MS);
    }
  }
}

import type { Finding } from '../../data/finding.ts';
import type { AddonResult } from '../../pipeline/result.ts';
import type { Environment } from '../../project/resolve.ts';
import type { State } from '../state/store.ts';
import type { EngineClient } from '../worker/client.ts';
import { nameOfPin } from './baselines.ts';

/** Maps a result with added refusals back to the worker's original result. */
const WITHOUT_REFUSALS = new WeakMap<AddonResult, AddonResult>();

/** Adds the updates that the cluster would refuse to the findings. Takes and returns only the results that changed. */
export async function withRefusals(
  changed: AddonResult[],
  environment: Environment,
  { pins, dumps, results }: State,
  engine: Pick<EngineClient, 'call'>,
): Promise<AddonResult[]> {
  const pinned = [...pins.values()].filter((pin) => pin.environment === environment.name);
  const refusals: Map<string, Finding[]> =
    pinned.length || dumps.has(environment.name) ? await engine.call('refusals', environment, pinned) : new Map();
  // A pin may have come with a change of version, so the user may not know what the update starts from.
  const withBaseline = (finding: Finding, key: string): Finding => {
    const pin = dumps.has(environment.name) ? undefined : pinned.find((one) => one.key === key);
    return pin
      ? { ...finding, fix: `${finding.fix} If no cluster runs ${nameOfPin(pin)}, forget it under Changes.` }
      : finding;
  };
  return environment.installations.flatMap(({ key }) => {
    const [fresh, shown, refused] = [changed.find((result) => result.key === key), results.get(key), refusals.get(key)];
    const bare = fresh ?? (shown && WITHOUT_REFUSALS.get(shown));
    const result = bare ?? shown;
    if (!refused || !result) return bare ?? [];
    const merged = {
      ...result,
      findings: [...refused.map((finding) => withBaseline(finding, key)), ...result.findings],
    };
    WITHOUT_REFUSALS.set(merged, result);
    return merged;
  });
}

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** A comparison with a real tool. A missing tool or input is skipped, never passed. */
export interface Suite {
  name: string;
  /** Programs that must be on PATH. */
  tools: string[];
  /** Whether it needs `KUBECONFIG` to name a throwaway API server. */
  needsServer?: boolean;
  run(report: Report): void | Promise<void>;
}

export interface Report {
  /** Passes when `run` returns, and fails with the message of what it throws. */
  check(name: string, run: () => void | Promise<void>): Promise<void>;
  /** A tool or an input is missing on this machine. */
  skip(name: string, reason: string): void;
  /** The real tool, or its test data, has no answer for this case on any machine that we can set up. */
  unjudged(name: string, reason: string): void;
  /** A measured figure for the summary. */
  figure(text: string): void;
}

/** With `ADDONSMITH_NO_SKIP=1`, a test or a comparison fails where it would be skipped for a missing tool or input. */
export const SKIPS_FAIL = Boolean(process.env.ADDONSMITH_NO_SKIP);

/** The condition on which a unit or browser test is skipped. Where skips fail, the test runs and fails for the lack. */
export function lacks(toolOrInput: unknown): boolean {
  return !toolOrInput && !SKIPS_FAIL;
}

export function hasTool(name: string): boolean {
  return spawnSync('sh', ['-c', 'command -v "$1"', 'sh', name]).status === 0;
}

/** A path in the folder of recorded cases beside the checkout, if it is there. */
export function sharedPath(...parts: string[]): string | undefined {
  const path = resolve(process.env.ADDONSMITH_SHARED ?? resolve(import.meta.dirname, '../../../shared'), ...parts);
  return existsSync(path) ? path : undefined;
}

/** A path in the folder of upstream checkouts that `ADDONSMITH_CORPUS` names, if it is there. */
export function corpusPath(...parts: string[]): string | undefined {
  const root = process.env.ADDONSMITH_CORPUS;
  const path = root && resolve(root, ...parts);
  return path && existsSync(path) ? path : undefined;
}

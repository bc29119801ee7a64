/** A scratch folder and servers that go when a test file ends. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { isolatedEnvironment, type LoopbackServer } from '../../../scripts/charts/publish.ts';
import type { ChartClient } from '../../sources/remote/charts.ts';
import { createNodeClient } from './client.ts';

export const scratch = mkdtempSync(join(tmpdir(), 'addonsmith-'));
const servers: LoopbackServer[] = [];
afterAll(() => {
  for (const server of servers) server.close();
  rmSync(scratch, { recursive: true });
});

export async function kept(starting: Promise<LoopbackServer>): Promise<LoopbackServer> {
  const server = await starting;
  servers.push(server);
  return server;
}

/** Someone with an empty home folder. */
export function newUser(more: Record<string, string> = {}): { env: Record<string, string>; client: ChartClient } {
  const env = { ...isolatedEnvironment(mkdtempSync(join(scratch, 'home-'))), ...more };
  return { env, client: createNodeClient(env, () => {}) };
}

/**
 * A project may come from someone else, so the page contacts only the catalogue's addresses and those that the user
 * has seen. That is remembered by address, because a shared project can become the user's own.
 */
import { unlessBadInput } from '../../data/input-error.ts';
import { addressKey, isInCatalog, parseAddress } from '../../sources/remote/address.ts';
import type { ChartRequest } from '../../sources/remote/charts.ts';
import { withoutCredentials } from '../../sources/remote/credentials.ts';
import { local } from '../persistence/web-storage.ts';
import { getState } from '../state/store.ts';

/** For a browser that blocks storage. */
const approvedInTab = new Set<string>();

export function isApproved(request: ChartRequest): boolean {
  if (getState().storage?.isTrusted) return true;
  const key = keyOf(request);
  // An address that cannot be read is never contacted, and the attempt says what is wrong with it.
  return !key || approvedInTab.has(key) || isInCatalog(request) || local.read(key) !== undefined;
}

export function approve(request: ChartRequest): void {
  const key = keyOf({ ...request, source: withoutCredentials(request.source) });
  if (!key || isInCatalog(request)) return;
  approvedInTab.add(key);
  local.write(key, 'yes');
}

function keyOf(request: ChartRequest): string | undefined {
  return unlessBadInput(() => `addonsmith-approved ${addressKey(parseAddress(request))}`);
}

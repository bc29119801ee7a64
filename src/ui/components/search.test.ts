import { expect, test } from 'vitest';
import { matchesSearch } from './search.ts';

test.each([
  ['roles/metrics_server', 'metrics-server', true],
  ['metricsServer.enabled', 'Metrics Server', true],
  ['configs.cm.timeout\\.reconciliation', 'timeout.reconciliation', true],
  ['roles/metrics_server', 'metrics client', false],
])('%s matches "%s": %s', (text, search, want) => {
  expect(matchesSearch(text, search)).toBe(want);
});

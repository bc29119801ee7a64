import type { ReactElement } from 'react';
import { unlessBadInput } from '../../data/input-error.ts';
import { parseAddress, placeOf } from '../../sources/remote/address.ts';
import type { ChartRequest } from '../../sources/remote/charts.ts';

/** Where a request would go. It is shown as parsed, so that no spelling can disguise the host. */
export function ChartAddress({ request }: { request: ChartRequest }): ReactElement {
  return (
    <code className="chart-address">{unlessBadInput(() => placeOf(parseAddress(request))) ?? request.source}</code>
  );
}

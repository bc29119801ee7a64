import { create } from 'zustand';
import type { Progress } from '../../sources/remote/charts.ts';
import { type Source, sourceId } from '../../sources/source.ts';

/** A fetch that is under way, or that did not succeed. */
export type Fetching =
  | { status: 'running'; progress?: Progress; cancel(): void }
  | { status: 'cancelled' }
  /** `command` fetches the chart outside the browser, where only the browser's limits are in the way. */
  | { status: 'failed'; message: string; isBrowserLimit: boolean; command?: string };

/** Why a chart of the project is not here yet. */
export type Absence = Fetching | { status: 'unapproved' };

/** By `sourceId`. */
export type Absences = ReadonlyMap<string, Absence>;

interface ChartState {
  absent: Absences;
  /** The newer version that each source has, by `sourceId`, once the user has asked. */
  newer: ReadonlyMap<string, string>;
}

export const useChartState = create<ChartState>(() => ({ absent: new Map(), newer: new Map() }));

/** Whether a chart that is not here yet is on its way. Its absence is then no fault. */
export function isAwaited(absent: Absences, source: Source): boolean {
  return source.kind === 'remote' && (absent.get(sourceId(source))?.status ?? 'running') === 'running';
}

export function setAbsence(id: string, absence: Absence | undefined): void {
  const absent = new Map(useChartState.getState().absent);
  if (absence) absent.set(id, absence);
  else absent.delete(id);
  useChartState.setState({ absent });
}

/** Ties the changes of a comparison to the lines and the values that make them. */
import type { Json } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import type { Change, ChangeFinding } from '../../kube/change/change.ts';
import type { Pair } from '../../kube/change/pair.ts';
import { updateRefused } from '../../kube/change/rules.ts';
import { formatValue } from '../../kube/change/words.ts';
import { patchAt, printedOn, traceAt } from '../origins.ts';
import type { RenderedRun } from '../run.ts';
import { type Effect, findCause, type OldValues, type Spot } from './causes.ts';
import type { ObjectFinding, TracedChange, TracedDifference } from './changes.ts';
import { concealDifference, isConcealed } from './credentials.ts';
import { type QuickFix, valueThatKeeps } from './keeping.ts';
import { sideOf } from './side.ts';

/** How many differences of one object are traced to a value, which is the costly part of a comparison. */
const MAX_TRACED = 40;

/** The old side, as far as it is known. */
export interface Past {
  run?: RenderedRun;
  values?: OldValues;
  /** Whether it has other templates, as far as its version shows. */
  isOtherVersion?: boolean;
}

/** A cache of traced differences. A `Change` stays the same object as long as both of its manifests do. */
const TRACED = new WeakMap<Change, TracedDifference[]>();

export class Tracer {
  constructor(
    private readonly run: RenderedRun | undefined,
    private readonly past: Past,
    /** See `knownCredentials`. */
    private readonly credentials: readonly string[],
  ) {}

  change(pair: Pair): TracedChange {
    const { before, after, change } = pair;
    const offset = after && sideOf(this.run).sections.get(after.manifest)?.offset;
    const comesOrGoes = change.action === 'delete' || (change.action === 'create' && !change.isUnseen);
    // The line of `kind` depends on nothing but the conditions around the object.
    const [line, oldLine] = [after, before].map((member) =>
      comesOrGoes ? member?.manifest.lineOf(['kind']) : undefined,
    );
    return {
      ...change,
      outputLine: after && (offset ?? 0) + after.manifest.line,
      field: comesOrGoes ? this.causeAt(pair, { line, oldLine }) : undefined,
      differences: this.differences(pair).map((difference) => ({
        ...difference,
        outputLine: (offset ?? 0) + difference.line,
      })),
    };
  }

  finding({ line, values, ...finding }: ChangeFinding, pair: Pair | undefined): ObjectFinding {
    const manifest = pair?.after?.manifest;
    const section = manifest && sideOf(this.run).sections.get(manifest);
    if (!pair || !section) return finding;
    const at = line ?? manifest.lineOf(['kind']);
    const trace = traceAt(section, at);
    const isRefusal = finding.rule === updateRefused.id;
    const differences = this.differences(pair).filter((difference) =>
      isRefusal ? difference.refused : difference.line === line,
    );
    const field =
      differences.find((difference) => difference.field)?.field ??
      (values && this.fieldPrinting(pair, at, values.after));
    const traced = {
      ...finding,
      outputLine: section.offset + at,
      template: trace?.file ? { file: trace.file, line: trace.line } : undefined,
      field,
      patch: line ? patchAt(section, line) : undefined,
    };
    // The old value of a credential is neither named nor offered.
    if (!isRefusal || differences.some(isConcealed)) return traced;
    const spot = { section, line: at, withBlock: false };
    const shown = values ? ` (from ${formatValue(values.before)} to ${formatValue(values.after)})` : '';
    return {
      ...traced,
      message: `${finding.message.slice(0, -1)}${shown}.`,
      ...((field && this.restoring(field, values)) ??
        (values && this.run && valueThatKeeps(this.run, pair, spot, values))),
    };
  }

  private differences(pair: Pair): TracedDifference[] {
    const { change } = pair;
    if (!change.differences.length) return [];
    const traced =
      TRACED.get(change) ??
      change.differences.map((difference, index) => {
        const line = difference.after === undefined ? undefined : difference.line;
        const oldLine = difference.before === undefined ? undefined : difference.oldLine;
        return {
          ...concealDifference(this.credentials, difference),
          field: index < MAX_TRACED ? this.causeAt(pair, { line, oldLine }, difference) : undefined,
        };
      });
    TRACED.set(change, traced);
    return traced;
  }

  private causeAt(
    { before, after }: Pair,
    { line, oldLine }: { line?: number; oldLine?: number },
    effect?: Effect,
  ): Path | undefined {
    const withBlock = effect !== undefined;
    const spots: Spot[] = [];
    const section = after && sideOf(this.run).sections.get(after.manifest);
    const oldSection = before && sideOf(this.past.run).sections.get(before.manifest);
    if (section && line) spots.push({ section, line, withBlock });
    if (oldSection && oldLine) spots.push({ section: oldSection, line: oldLine, withBlock });
    const around = section && effect ? { section, line: after.manifest.lineOf(['kind']), withBlock: false } : undefined;
    const { values, isOtherVersion } = this.past;
    return this.run && findCause(spots, this.run, values, effect ?? {}, isOtherVersion ? around : undefined);
  }

  /** A value that the line prints as it is. Setting it undoes the change, whatever made it. */
  private fieldPrinting({ after }: Pair, line: number, printed: Json): Path | undefined {
    const section = after && sideOf(this.run).sections.get(after.manifest);
    return section && printedOn(section, [line]).find((path) => this.prints(path, printed));
  }

  private prints(field: Path, printed: Json): boolean {
    return String(getAt(this.run?.values, field)) === String(printed);
  }

  /** The value for a field that keeps what the cluster has. */
  private restoring(field: Path, values: ChangeFinding['values']): QuickFix | undefined {
    const suggestion =
      values && this.prints(field, values.after) ? values.before : getAt(this.past.values?.values, field);
    return suggestion === undefined ? undefined : { field, suggestion };
  }
}

import type { Context } from '../context.ts';
import { type BaselineOptions, openSides } from '../diff/baseline.ts';
import { formatMarkdown } from '../diff/markdown.ts';
import { type AddonReport, reportChanges } from '../diff/report.ts';
import { formatText } from '../diff/text.ts';
import { isError, toReported } from '../report.ts';
import { EXIT, formatJson } from '../runtime.ts';

export interface DiffOptions extends BaselineOptions {
  format: 'text' | 'json' | 'markdown';
}

export async function run(source: string, options: DiffOptions, context: Context): Promise<number> {
  const reports = reportChanges(await openSides(source, options, context), context);
  const formats = {
    json: () => formatJson(toJson(reports)),
    markdown: () => formatMarkdown(reports),
    text: () => formatText(reports, context.hasColors === true),
  };
  context.stdout(formats[options.format]());
  const fails = ({ changes, findings }: AddonReport): boolean =>
    changes.some(({ action }) => action === 'refused') || findings.some(isError);
  return reports.some(fails) ? EXIT.failed : EXIT.fine;
}

/** Programs rely on this shape. */
function toJson(reports: readonly AddonReport[]): unknown {
  return {
    changes: reports.flatMap(({ addon, environment = null, changes }) =>
      changes.map(({ kind, namespace, name, action, restarts, differences }) => ({
        ...{ addon, environment, kind, namespace: namespace || null, name, action, restarts },
        paths: [...new Set(differences.map(({ path }) => path))],
      })),
    ),
    findings: reports.flatMap(({ findings }) => findings.map(toReported)),
  };
}

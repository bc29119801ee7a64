import type { Files } from '../../data/files.ts';
import type { Finding } from '../../data/finding.ts';
import { decodeText, encodeText } from '../../data/text.ts';
import { MissingTemplateError } from '../../template/errors.ts';
import type { Addon } from '../addon.ts';
import { ChartAddon } from './addon.ts';
import { placeCharts } from './chart/dependencies.ts';
import { type Chart, loadChart } from './chart/load.ts';
import { valuePathsOf } from './describe.ts';
import { newTemplateSet } from './funcs/funcs.ts';
import { defaultRelease } from './release-name.ts';
import { isHelper } from './render/program.ts';
import { fillTable } from './values/coalesce.ts';
import type { Table } from './values/table.ts';

const HELM_ACTION = /\{\{[^{}]{0,500}\.(Values|Release\.|Chart\.|Capabilities\.)/;
const OPEN_THE_CHART = 'Open the whole chart, as a folder or a .tgz, or open this file together with its _helpers.tpl';

export function isLoneTemplate(path: string, bytes: Uint8Array): boolean {
  return (
    /\.(ya?ml|tpl|gotmpl)$/.test(path) && !isHelper(path) && !isValuesFile(path) && HELM_ACTION.test(decodeText(bytes))
  );
}

/** The template, with the helpers beside it and the `values.yaml` beside or above it. */
export function selectLoneTemplate(files: Files, entry: string): Files {
  const folderOf = (path: string): string => path.replace(/[^/]*$/, '');
  const folder = folderOf(entry);
  const valuesPaths = [folder, folder.replace(/(^|\/)templates\/$/, '$1')].map((place) => `${place}values.yaml`);
  return new Map(
    [...files].filter(
      ([path]) => path === entry || valuesPaths.includes(path) || (isHelper(path) && folderOf(path) === folder),
    ),
  );
}

/** One Helm template without its chart. It renders in a chart that is made up around it. */
export class LoneTemplateAddon extends ChartAddon {
  override readonly version = '';
  override readonly isChart = false;
  private readonly missingHelpers: string[];

  constructor(files: Files, entry: string) {
    const chart = chartAround(selectLoneTemplate(files, entry), entry);
    super(chart);
    const source = [...chart.templates.values()].join('\n');
    const namesAfter = (word: RegExp): string[] => [...source.matchAll(word)].map(([, name]) => name as string);
    const defined = new Set(namesAfter(/\b(?:define|block) "([^"\n]+)"/g));
    this.missingHelpers = [...new Set(namesAfter(/\b(?:include|template) "([^"\n]+)"/g))].filter(
      (name) => !defined.has(name),
    );
  }

  override createRenderer(): Addon['render'] {
    const render = super.createRenderer();
    return (input) => {
      try {
        const rendering = render(input);
        return { ...rendering, notes: [...this.missingHelpers.slice(0, 1).map(missingHelperNote), ...rendering.notes] };
      } catch (error) {
        if (error instanceof MissingTemplateError) {
          error.message = `This template needs its chart, which defines the helper "${error.template}". ${OPEN_THE_CHART}`;
        }
        throw error;
      }
    };
  }
}

function isValuesFile(path: string): boolean {
  return /(^|[/.-])values([.-][^/]*)?\.ya?ml$/.test(path);
}

function chartAround(files: Files, entry: string): Chart {
  const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
  const name = defaultRelease(baseName(entry).replace(/\.\w+$/, ''));
  const folder = new Map([['Chart.yaml', encodeText(`name: "${name}"\nversion: 0.1.0\n`)]]);
  for (const [path, bytes] of files)
    folder.set(isValuesFile(path) ? 'values.yaml' : `templates/${baseName(path)}`, bytes);
  const chart = loadChart(folder);
  // `.Values.a.b` fails unless `a` is a map, which the chart's own defaults would have seen to.
  for (const path of placeCharts(chart).flatMap((placed) => valuePathsOf(placed, newTemplateSet()))) {
    fillTable(
      chart.values,
      path.slice(0, -1).reduceRight((inner: Table, key) => new Map([[key, inner]]), new Map()),
      'keep',
    );
  }
  return chart;
}

function missingHelperNote(name: string): Finding {
  return {
    severity: 'warning',
    rule: 'helm-missing-helper',
    message: `This template needs its chart, which defines helpers such as "${name}".`,
    fix: `${OPEN_THE_CHART}.`,
  };
}

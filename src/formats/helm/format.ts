import type { Files } from '../../data/files.ts';
import type { Entry, Format } from '../addon.ts';
import { ChartAddon } from './addon.ts';
import { filesUnder, loadChart } from './chart/load.ts';
import { readableIn } from './chart/select.ts';
import { isLoneTemplate, LoneTemplateAddon, selectLoneTemplate } from './lone-template.ts';

/** An entry is a chart's folder or, among files that hold no chart, a single template. */
export const helmFormat: Format = {
  entries(files) {
    const charts = chartEntries(files);
    if (charts.length) return charts;
    return [...files].filter(([path, bytes]) => isLoneTemplate(path, bytes)).map(([path]) => ({ path, title: path }));
  },

  select(files, entry) {
    if (files.has(entry)) return selectLoneTemplate(files, entry);
    const folder = filesUnder(files, entry);
    const isReadable = readableIn(folder);
    const prefix = entry && `${entry}/`;
    return new Map([...folder].filter(([path]) => isReadable(path)).map(([path, bytes]) => [prefix + path, bytes]));
  },

  load(files, entry) {
    return files.has(entry) ? new LoneTemplateAddon(files, entry) : new ChartAddon(loadChart(filesUnder(files, entry)));
  },
};

/** The outermost folders that have a `Chart.yaml`. */
function chartEntries(files: Files): Entry[] {
  const folders = new Set([...files.keys()].filter((path) => /(^|\/)Chart\.yaml$/.test(path)).map(parentOf));
  const isNested = (folder: string): boolean =>
    folder !== '' && (folders.has(parentOf(folder)) || isNested(parentOf(folder)));
  return [...folders]
    .filter((folder) => !isNested(folder))
    .sort()
    .map((path) => ({ path, title: path || 'Helm chart' }));
}

function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

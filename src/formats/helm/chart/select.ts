import { type Files, filesUnder } from '../../../data/files.ts';
import { InputError, unlessBadInput } from '../../../data/input-error.ts';
import { decodeText } from '../../../data/text.ts';
import { readIgnoreRules } from './ignore.ts';
import { type Chart, isCrdFile, loadChart, withoutIgnored } from './load.ts';

/** Other files stay, since one of the user's values may read them through `tpl`. */
export const STRAY = /(^|\/)\.(?!helmignore$)|^values[^/]+\.ya?ml$|^ci\/|\.md$/;
const SUBCHART_FOLDERS = /^(charts\/[^/]+\/)+/;
const FILES_OBJECT = /\.Files\b|"Files"/;

/**
 * Whether a render may read a file of the chart's folder. Stray ones, such as `.env` or `values-prod.yaml`, must not
 * travel in links. A chart that does not load keeps all, so that it fails the same way later.
 */
export function readableIn(folder: Files): (path: string) => boolean {
  try {
    const chart = loadChart(folder);
    const visible = withoutIgnored(folder);
    const below = chart.subcharts.flatMap(textsOfTree).filter((text) => FILES_OBJECT.test(text));
    // A subchart's helper reads the files of whoever calls it.
    const readsOwn = textsOf(chart).some((text) => FILES_OBJECT.test(text)) || below.some(definesHelper);
    return (path) => {
      const inChart = path.replace(SUBCHART_FOLDERS, '');
      const readsAny = readsOwn || (inChart !== path && below.length > 0);
      return (
        visible.has(path) &&
        (readsAny || !STRAY.test(inChart) || inChart.startsWith('templates/') || isCrdFile(inChart))
      );
    };
  } catch (error) {
    if (error instanceof InputError) return () => true;
    throw error;
  }
}

/**
 * Helm applies `.helmignore` to a folder, but not to an archive. So once a packaged chart lies unpacked, its rules would
 * hide files of its subcharts that they never applied to. Given files that `readableIn` has chosen, this leaves out each
 * `.helmignore` that would hide any of them.
 */
export function withoutHarmfulIgnoreFiles(files: Files): Files {
  const isHarmful = (path: string, bytes: Uint8Array): boolean => {
    const [, folder] = /^(.*\/)\.helmignore$/s.exec(path) ?? [];
    if (folder === undefined || !files.has(`${folder}Chart.yaml`)) return false;
    const inside = [...filesUnder(files, folder).keys()].filter((name) => name.startsWith('charts/'));
    return unlessBadInput(() => inside.some(readIgnoreRules(decodeText(bytes)))) === true;
  };
  return new Map([...files].filter(([path, bytes]) => !isHarmful(path, bytes)));
}

/** The defaults count, since `tpl` may run them. */
function textsOf({ templates, valuesText }: Chart): string[] {
  return [valuesText, ...templates.values()];
}

function textsOfTree(chart: Chart): string[] {
  return [...textsOf(chart), ...chart.subcharts.flatMap(textsOfTree)];
}

function definesHelper(text: string): boolean {
  return /\{\{-?\s*(define|block)\s/.test(text);
}

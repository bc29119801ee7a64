/** Usage: npx tsx scripts/conformance/helm/speed.ts CHART KEY. Times Helm, a first render, and edits of one text value. */
import { readFiles } from '../../../src/cli/read-files.ts';
import { helmFormat } from '../../../src/formats/helm/format.ts';
import { inputOf, runHelm } from './compare.ts';

function medianTime(count: number, run: (turn: number) => unknown): string {
  const times = Array.from({ length: count }, (_, turn) => {
    const start = performance.now();
    run(turn);
    return performance.now() - start;
  });
  return `${times.sort((a, b) => a - b)[count >> 1]?.toFixed(0)} ms`;
}

const [chart, key] = process.argv.slice(2);
if (!chart || !key) throw new Error('give a chart folder and the key of a text value');
const testCase = { chart, valuesFiles: [], kubeVersion: '1.34.0' };
const files = readFiles(chart);
const input = inputOf(testCase);
const open = (): unknown => helmFormat.load(files, '', chart).render(input);

const helm = medianTime(5, () => runHelm(testCase));
console.log(`helm template: ${helm}`);
console.log(`load and render in a new process: ${medianTime(1, open)}`);
console.log(`load and render again: ${medianTime(5, open)}`);
const addon = helmFormat.load(files, '', chart);
addon.render(input);
const edit = medianTime(31, (turn) => addon.render({ ...input, values: { files: [], set: [`${key}=text${turn}`] } }));
console.log(`edit: ${edit}`);

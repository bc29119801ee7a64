import { countNewlines } from '../../data/text.ts';
import { subchartOf } from '../../formats/helm/template-place.ts';

const WORKLOAD = /^kind: *["']?(Deployment|DaemonSet|StatefulSet)["']?\s/m;

interface Workload {
  line: number;
  lineCount: number;
  name: string;
  isOwn: boolean;
}

/**
 * The line at which the preview opens: the start of the workload that most fields change. It goes by the text, because
 * a large chart is shown before its objects have been read.
 *
 * The addon's own workloads come before those of subcharts. Of those, one after which all others are named comes first
 * (`web` before `web-cache`), and then the longest.
 */
export function mainWorkloadLine(pieces: readonly string[]): number {
  const all = findWorkloads(pieces);
  const own = all.filter(({ isOwn }) => isOwn);
  const candidates = (own.length ? own : all).sort((a, b) => b.lineCount - a.lineCount);
  const names = candidates.map(({ name }) => name);
  const isNamesake = ({ name }: Workload): boolean =>
    names.every((other) => other === name || other.startsWith(`${name}-`));
  return (candidates.find(isNamesake) ?? candidates[0])?.line ?? 1;
}

function findWorkloads(pieces: readonly string[]): Workload[] {
  const workloads: Workload[] = [];
  let line = 1;
  for (const piece of pieces) {
    const file = /^(?:---\n)?# Source: (.*)/.exec(piece)?.[1] ?? '';
    for (const document of WORKLOAD.test(piece) ? piece.split(/^(?=---)/m) : [piece]) {
      const lineCount = countNewlines(document);
      if (WORKLOAD.test(document)) {
        const name = /^ {2}name: *["']?([^\s"']+)/m.exec(document)?.[1] ?? '';
        workloads.push({ line, lineCount, name, isOwn: subchartOf(file) === undefined });
      }
      line += lineCount;
    }
  }
  return workloads;
}

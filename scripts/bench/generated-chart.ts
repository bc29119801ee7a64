import type { Files } from '../../src/data/files.ts';
import { encodeText } from '../../src/data/text.ts';

/** A chart of ConfigMaps, one for each part, that prints every one of its values. */
export function generatedChart(parts: number, valuesPerPart: number): Files {
  const range = (length: number): number[] => [...Array(length).keys()];
  const values = range(parts).flatMap((part) => [
    `part${part}:`,
    ...range(valuesPerPart).map(
      (index) => `  # -- Setting ${index} of part ${part}.\n  setting${index}: text-${part}-${index}`,
    ),
  ]);
  const template = (part: number): string =>
    [
      `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}-${part}\ndata:`,
      ...range(valuesPerPart).map((index) => `  key${index}: {{ .Values.part${part}.setting${index} | quote }}`),
    ].join('\n');
  const texts = [
    ['Chart.yaml', 'apiVersion: v2\nname: generated\nversion: 1.0.0'],
    ['values.yaml', values.join('\n')],
    ...range(parts).map((part) => [`templates/part${part}.yaml`, template(part)] as const),
  ] as const;
  return new Map(texts.map(([path, text]) => [path, encodeText(`${text}\n`)]));
}

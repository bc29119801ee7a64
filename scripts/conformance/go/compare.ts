import { isDeepStrictEqual } from 'node:util';
import { type Answer, answerOf } from '../../../src/template/go/test-support.ts';
import { askHelm, DATA } from './ask-helm.ts';

const SHOWN = 5;

/** Throws unless we give Helm's answer to every template. Returns Helm's answers. */
export function compareWithHelm(
  templates: readonly string[],
  normalise = (answer: Answer): unknown => answer,
): Answer[] {
  const answers = askHelm(templates);
  const differences = templates.flatMap((template, index) => {
    const [helm, ours] = [answers[index] as Answer, answerOf(template, DATA)];
    if (isDeepStrictEqual(normalise(helm), normalise(ours))) return [];
    return `\n    ${template}\n      Helm: ${JSON.stringify(helm)}\n      ours: ${JSON.stringify(ours)}`;
  });
  if (differences.length)
    throw new Error(`${differences.length} of ${templates.length} differ:${differences.slice(0, SHOWN).join('')}`);
  return answers;
}

import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Span } from '../../fields/secrets/spans.ts';

/** These rules report more or less than the credential, and `credentialSpans` finds what they would. */
const UNUSED = /-(aws|basicauth|database-connection-string|gcp|privatekey|filter-comments)$/;

type Rule = (typeof rules)[number];
type Scan = (source: { content: string; filePath: string }) => void;

let reported: Span[] = [];

// Secretlint's own runner is asynchronous and reads files. A scanning rule needs only these two functions of it.
const context = {
  createTranslator: () => () => '',
  report: ({ range: [start, end] }: { range: [number, number] }) => reported.push({ start, end }),
} as unknown as Parameters<Rule['create']>[0];

const SCANS = rules
  .filter(({ meta }) => !UNUSED.test(meta.id))
  .map((rule) => rule.create(context as never, {}).file as unknown as Scan);

/** The tokens that secretlint's recommended rules know by their shape. */
export function findTokens(content: string): Span[] {
  reported = [];
  for (const scan of SCANS) scan({ content, filePath: 'values.yaml' });
  return reported;
}

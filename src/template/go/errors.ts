import { LineIndex } from '../../data/text.ts';
import { byteLength } from '../byte-string.ts';
import { type Span, TemplateError, type TemplateErrorKind } from '../errors.ts';
import { type Command, type Operand, type Source, showNode, type TemplateCall } from './syntax/nodes.ts';
import { quote } from './text/quote.ts';

/** Caps a message. Go's own would list every level of a runaway recursion. */
const MAX_MESSAGE_LENGTH = 20_000;

const goMessages = new WeakMap<TemplateError, string>();

/**
 * The full message as Go words it, with every call that led to the error. `error.message` holds only the innermost
 * cause.
 */
export function goMessage(error: TemplateError): string {
  return goMessages.get(error) ?? error.message;
}

/** Wraps Go's wording of an error, as a function that returns `fmt.Errorf("prefix%w", err)` does. */
export function prefixGoMessage(error: TemplateError, prefix: string): void {
  const message = goMessage(error);
  if (message.length < MAX_MESSAGE_LENGTH) goMessages.set(error, prefix + message);
}

export function syntaxError(
  source: Source,
  offset: number,
  message: string,
  kind: TemplateErrorKind = 'syntax',
): TemplateError {
  const span = spanAt(source, offset);
  const error = new TemplateError(kind, message, source.isFile ? span : undefined);
  prefixGoMessage(error, `template: ${source.name}:${span.line}: `);
  return error;
}

/** Adds the node at which a template stopped. The innermost place in a file becomes the error's span. */
export function locate(error: TemplateError, template: string, node: Operand | Command | TemplateCall): void {
  const { source } = node;
  if (source.isFile) error.span ??= spanAt(source, node.start);
  if (goMessage(error).length >= MAX_MESSAGE_LENGTH) return;
  // Go counts columns in bytes, from 0.
  const offset = node.kind === 'chain' ? node.reportedAt : node.start;
  const column = byteLength(source.text.slice(source.text.lastIndexOf('\n', offset) + 1, offset));
  const place = `${source.name}:${node.line}:${column}`;
  prefixGoMessage(error, `template: ${place}: executing ${quote(template)} at <${showNode(node)}>: `);
}

function spanAt({ name, text }: Source, offset: number): Span {
  return { file: name, ...new LineIndex(text).positionAt(offset) };
}

/** A bare expression, such as a `when`, is parsed as the only output of a template. */
import { TemplateError } from '../../errors.ts';
import type { Expression, Template } from './ast.ts';
import { FILE_SETTINGS, type Source } from './settings.ts';

export function expressionSource(expression: string): Source {
  return { file: '', text: `{{ ${expression} }}`, line: 1, settings: FILE_SETTINGS };
}

export function expressionOf({ body }: Template): Expression {
  const [only] = body;
  if (body.length === 1 && only?.kind === 'output') return only.value;
  throw new TemplateError('syntax', 'expected one expression, without "{{" and "}}"');
}

import type { Json } from '../../data/json.ts';
import { Budget } from '../../template/budget.ts';
import { TemplateError } from '../../template/errors.ts';
import { func, importValue, sprigFuncs, TemplateSet } from '../../template/go/index.ts';
import { Unresolved } from './release.ts';

/** Argo CD's own: a text as a DNS name. */
const normalize = func(['string'], (_run, name) =>
  name
    .toLowerCase()
    .replace(/[^-a-z\d.]/g, '-')
    .slice(0, 253)
    .replace(/^[-.]+|[-.]+$/g, ''),
);

/** Renders the texts of one ApplicationSet or helmfile, all on one budget. The function throws `Unresolved`. */
export function goRenderer(missingKey: 'default' | 'zero' | 'error'): (text: string, dot: Json) => string {
  const options = { budget: new Budget(), seed: new Uint8Array(32), missingKey };
  return (text, dot) => {
    if (!text.includes('{{')) return text;
    try {
      const templates = new TemplateSet({ ...sprigFuncs, normalize });
      templates.parse('text', text);
      return templates.execute('text', importValue(dot), options).output.text;
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      throw new Unresolved(`a template in it cannot be rendered: ${error.message}`);
    }
  };
}

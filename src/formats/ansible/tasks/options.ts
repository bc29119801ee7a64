/** The arguments of the `template` module that change how a template is read. */
import { TemplateError } from '../../../template/errors.ts';
import { Dict, str, type TemplateOptions, type Value } from '../../../template/jinja/index.ts';

const SWITCHES = ['trim_blocks', 'lstrip_blocks'];
const NEWLINE = 'newline_sequence';
const MARKS = ['block', 'variable', 'comment'].flatMap((kind) => [`${kind}_start_string`, `${kind}_end_string`]);

export const OPTION_NAMES = [...SWITCHES, NEWLINE, ...MARKS];

export function readOptions(given: Value | undefined): TemplateOptions {
  const entries = (given instanceof Dict ? given.entries() : []).map(([key, { value }]) => {
    const [name, text] = [String(key), str(value)];
    // Ansible treats any text that it does not recognize as true as false.
    if (SWITCHES.includes(name)) return [name, /^(y|yes|on|1|1\.0|t|true)$/i.test(text.trim())];
    if (name !== NEWLINE) return [name, text];
    const newline = text.replaceAll('\\r', '\r').replaceAll('\\n', '\n');
    if (['\n', '\r', '\r\n'].includes(newline)) return [name, newline];
    throw new TemplateError('bad-argument', `${NEWLINE} must be \\n, \\r or \\r\\n`);
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== ''));
}

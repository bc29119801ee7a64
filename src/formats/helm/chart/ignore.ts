import { InputError } from '../../../data/input-error.ts';
import { compileGlob } from './glob.ts';

const HIDDEN_TEMPLATES = 'templates/.?*';
const MAX_MATCHES = 1_000_000;
const LONGEST_TEXT = 100_000;

/** Whether `.helmignore` leaves a file out, by its own path or by a folder's. Throws an `InputError`. */
export function readIgnoreRules(text: string): (file: string) => boolean {
  if (text.length > LONGEST_TEXT) throw new InputError(`it is longer than the limit of ${LONGEST_TEXT} characters`);
  const rules = [...text.split('\n'), HIDDEN_TEMPLATES].flatMap((line, index) => {
    const rule = line.trim();
    return rule && !rule.startsWith('#') ? [readRule(rule, index + 1)] : [];
  });
  const folders = new Map<string, boolean>();
  let matches = 0;

  function isIgnored(path: string, isFolder: boolean): boolean {
    matches += rules.length;
    if (matches > MAX_MATCHES) {
      throw new InputError(
        `.helmignore's rules times the chart's files pass the limit of ${MAX_MATCHES / 1e6} million`,
      );
    }
    const folder = path.slice(0, Math.max(0, path.lastIndexOf('/')));
    if (folder && !folders.has(folder)) folders.set(folder, isIgnored(folder, true));
    return folders.get(folder) || rules.some((rule) => rule(path, isFolder));
  }

  return (file) => isIgnored(file, false);
}

/** Unlike in Git, `!` brings nothing back: it leaves out all that the pattern does not match. */
function readRule(rule: string, line: number): (path: string, isFolder: boolean) => boolean {
  if (rule.includes('**')) throw new InputError('double-star (**) syntax is not supported', { line });
  const pattern = rule.replace(/^!/, '').replace(/\/$/, '');
  const matches = compileGlob(pattern.replace(/^\//, ''), 'path');
  if (!matches) throw new InputError(`syntax error in pattern ${rule}`, { line });
  return (path, isFolder) => {
    const subject = pattern.includes('/') ? path : path.slice(path.lastIndexOf('/') + 1);
    return ((isFolder || !rule.endsWith('/')) && matches(subject)) !== rule.startsWith('!');
  };
}

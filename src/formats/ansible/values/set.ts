import { InputError } from '../../../data/input-error.ts';
import { SET_OPTIONS, type SetFlag } from '../../../data/layer.ts';
import { LIMITS } from '../../../data/limits.ts';
import type { Path } from '../../../data/path.ts';
import { readPythonPlain } from '../../../data/yaml/python-scalar.ts';
import { parseYaml } from '../../../data/yaml/tree.ts';
import { fromNode, type Written, writeString } from './written.ts';

const KEY = String.raw`(?:\\.|[^\\.[=])+`;
const ASSIGNMENT = new RegExp(String.raw`^(${KEY}(?:\.${KEY}|\[\d+\])*)=`);
const STEP = new RegExp(String.raw`\[(\d+)\]|${KEY}`, 'g');
const STRING_OR_EXPONENT = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.])(\d+)(\.\d+)?e([-+])?/gi;

/** One `--set KEY=VALUE`. A comma is part of the value, since Kubespray's lists are often such strings. */
export function parseAssignment(argument: string, flag: SetFlag): { path: Path; text: string } {
  const [whole, key] = ASSIGNMENT.exec(argument) ?? [];
  if (!whole || !key) throw new InputError(`${SET_OPTIONS[flag]} ${argument} is not of the form KEY=VALUE`);
  const path = [...key.matchAll(STEP)].map(([name, index]) => (index ? Number(index) : name.replace(/\\(.)/g, '$1')));
  if (path.length > LIMITS.valuesDepth) {
    throw new InputError(`a key of --set is nested deeper than the limit of ${LIMITS.valuesDepth} levels`);
  }
  return { path, text: argument.slice(whole.length) };
}

/** A text may hold expressions, as in a values file, unless `--set-literal` gives it. */
export function readAssigned(text: string, flag: SetFlag): Written {
  if (flag === 'set') return readTyped(text);
  if (flag === 'setJson') return readJson(text);
  return (flag === 'setLiteral' && /\{[{%#]/.test(text) ? '!unsafe ' : '') + writeString(text);
}

function readJson(text: string): Written {
  try {
    JSON.parse(text);
  } catch {
    throw new InputError(`the value ${text} of --set-json is not JSON, in which text stands in double quotes`);
  }
  // Read as YAML, 1.0 stays a float. But YAML takes an exponent only behind a dot, and with a sign.
  const asYaml = text.replace(STRING_OR_EXPONENT, (whole, digits, fraction = '.0', sign = '+') =>
    digits ? `${digits}${fraction}e${sign}` : whole,
  );
  return readTyped(asYaml.trim());
}

/** Numbers, booleans, null, quoted strings, lists and maps read as in a values file. All else is text. */
function readTyped(text: string): Written {
  if (text !== '' && typeof readPythonPlain(text) !== 'string') return text;
  if (!/^(\[.*\]|\{(?![{%]).*\}|".*"|'.*')$/s.test(text)) return writeString(text);
  try {
    const [root] = parseYaml(text);
    return root ? fromNode(root) : writeString(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`the value ${text} of --set is not valid YAML: ${error.message}`);
  }
}

/** A copy with one value set, which keeps the value's siblings. */
export function assign(root: Written | undefined, [step, ...rest]: Path, value: Written): Written {
  if (step === undefined) return value;
  if (typeof step === 'string') {
    const map = new Map(root instanceof Map ? root : []);
    return map.set(writeString(step), assign(map.get(writeString(step)), rest, value));
  }
  const list = Array.isArray(root) ? [...root] : [];
  if (step > list.length) throw new InputError(`--set names item ${step} of a list that has ${list.length} items`);
  list[step] = assign(list[step], rest, value);
  return list;
}

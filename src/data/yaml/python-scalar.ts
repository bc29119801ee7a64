import type { TypedScalar } from './go-scalar.ts';
import type { YamlScalar } from './tree.ts';

const INTEGER = /^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$/;
const FLOAT = /^([-+]?\d[\d_]*\.[\d_]*([eE][-+]\d+)?|\.\d[\d_]*([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*)$/;
const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(Z|[-+]\d\d?(?::\d\d)?))?)?$/;
/** Python refuses a longer integer, and reading one would be slow. */
const MAX_NUMBER_LENGTH = 4300;

/** Types a scalar as PyYAML does, which Ansible reads with. Dates stay text: see `matchPythonTimestamp`. */
export function readPythonScalar(node: YamlScalar): TypedScalar {
  if (node.tag === undefined) return node.style === 'plain' ? readPythonPlain(node.text) : node.text;
  if (node.tag === '!!float') return Number(node.text.replaceAll('_', ''));
  return /^!!(int|bool|null)$/.test(node.tag) ? readPythonPlain(node.text) : node.text;
}

export function readPythonPlain(text: string): TypedScalar {
  if (text.length > MAX_NUMBER_LENGTH) return text;
  if (/^(|~|null|Null|NULL)$/.test(text)) return null;
  if (/^(yes|Yes|YES|true|True|TRUE|on|On|ON)$/.test(text)) return true;
  if (/^(no|No|NO|false|False|FALSE|off|Off|OFF)$/.test(text)) return false;
  if (/^\.(nan|NaN|NAN)$/.test(text)) return Number.NaN;
  const sign = text.startsWith('-') ? -1 : 1;
  if (/^[-+]?\.(inf|Inf|INF)$/.test(text)) return sign * Number.POSITIVE_INFINITY;
  const places = text.replace(/^[-+]|_/g, '').split(':');
  if (INTEGER.test(text) && !/^[-+]?0[bx]_+$/.test(text)) {
    const digits = places.length > 1 ? places : places.map((place) => place.replace(/^0(?=\d)/, '0o'));
    return BigInt(sign) * digits.reduce((sum, place) => sum * 60n + BigInt(place), 0n);
  }
  return FLOAT.test(text) ? sign * places.reduce((sum, place) => sum * 60 + Number(place), 0) : text;
}

/** Year, month, day, hour, minute, second, fraction and zone, where PyYAML reads a plain scalar as a date or a time. */
export function matchPythonTimestamp(text: string): (string | undefined)[] | undefined {
  const parts = text.length < 'YYYY-MM-DD'.length ? null : TIMESTAMP.exec(text);
  return parts?.slice(1);
}

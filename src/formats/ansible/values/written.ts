/** Variables with each scalar kept as its YAML text, so that merging loses no `1.0`, `!vault` or `!unsafe`. */
import type { TextFile } from '../../../data/files.ts';
import { type Constructors, construct } from '../../../data/yaml/construct.ts';
import { matchPythonTimestamp, readPythonPlain } from '../../../data/yaml/python-scalar.ts';
import type { YamlNode, YamlScalar } from '../../../data/yaml/tree.ts';
import { valuesRoot } from '../../../data/yaml/values.ts';
import { Dict, List, readVariables, str, type Value } from '../../../template/jinja/index.ts';
import { reading } from '../source.ts';

export type Written = string | Written[] | Variables;
/** The keys are YAML text too, which for a variable is its name. */
export type Variables = Map<string, Written>;

/** YAML takes no longer key without a `?` before it. */
const MAX_PLAIN_KEY = 1000;

const READING: Constructors<Written> = {
  scalar: writeScalar,
  list: (items, { tag }) => tagged(tag, items),
  map: (pairs, { tag }) => tagged(tag, new Map(pairs.map(([key, value]) => [String(key), value]))),
  mergesInPlace: false,
};

export function readWritten(file: TextFile): Variables {
  return reading(file, (text) => {
    // Read the text as Ansible does first, only so that its errors are thrown.
    readVariables(text);
    const root = valuesRoot(text);
    return root ? (fromNode(root) as Variables) : new Map();
  });
}

export function fromNode(node: YamlNode): Written {
  return construct(node, READING);
}

/** `!unsafe` on a list or a map moves to each text in it that could be a template. */
function tagged(tag: string | undefined, written: Written): Written {
  if (tag !== '!unsafe') return written;
  if (typeof written === 'string')
    return written.startsWith('"') && written.includes('{') ? `${tag} ${written}` : written;
  if (Array.isArray(written)) return written.map((item) => tagged(tag, item));
  return new Map([...written].map(([key, item]) => [key, tagged(tag, item)]));
}

function writeScalar({ tag, text, style }: YamlScalar): string {
  if (tag?.startsWith('!vault')) return `${tag} |\n${text.trim().replace(/\s+/g, '\n')}`;
  if (tag) return `${tag} ${quote(text)}`;
  const isTyped = style === 'plain' && (typeof readPythonPlain(text) !== 'string' || !!matchPythonTimestamp(text));
  return isTyped ? text || 'null' : writeString(text);
}

/** Writes a string without quotes only if every YAML reader would read it back unchanged. */
export function writeString(text: string): string {
  const isBare = /^[A-Za-z_/][\w./-]*$/.test(text) && typeof readPythonPlain(text) === 'string';
  return isBare ? text : quote(text);
}

/** JSON's quoting is YAML's, but for the characters that YAML takes as line ends or forbids. */
function quote(text: string): string {
  return JSON.stringify(text).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The string that a key or another scalar stands for. */
export function textOf(scalar: string): string {
  return scalar.startsWith('"') ? (JSON.parse(scalar) as string) : scalar;
}

export function fromValue(value: Value): Written {
  if (value instanceof List) return value.values().map(fromValue);
  if (value instanceof Dict) {
    return new Map(value.entries().map(([key, item]) => [String(fromValue(key)), fromValue(item.value)]));
  }
  // PyYAML reads a float only with a dot in it.
  if (typeof value === 'number')
    return str(value)
      .replace(/^(-?\d+)e/, '$1.0e')
      .replace(/inf|nan/, '.$&');
  return value === null || typeof value === 'boolean' || typeof value === 'bigint'
    ? String(value)
    : writeString(str(value));
}

export function toValues(variables: Variables): Dict {
  return readVariables(writeVariables(variables));
}

export function writeVariables(variables: Variables): string {
  return variables.size ? `${write(variables)}\n` : '';
}

function write(written: Written): string {
  if (typeof written === 'string') return written;
  if (Array.isArray(written)) return written.map((item) => `- ${indent(write(item))}`).join('\n') || '[]';
  const entries = [...written].map(([key, value]) => {
    const isBlock = typeof value !== 'string' && (Array.isArray(value) ? value.length : value.size) > 0;
    return `${key.length > MAX_PLAIN_KEY ? `? ${key}\n` : key}:${isBlock ? '\n  ' : ' '}${indent(write(value))}`;
  });
  return entries.join('\n') || '{}';
}

function indent(text: string): string {
  return text.replaceAll('\n', '\n  ');
}

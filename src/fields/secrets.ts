import { getKey, isObject, type Json, type JsonObject } from '../data/json.ts';
import { formatPath, type Path } from '../data/path.ts';
import type { Field, Form } from './field.ts';
import { wordsOf } from './words.ts';

// Names are tried as their words in lower case, joined by spaces.
const SECRET_NAME = new RegExp(
  `(${[
    'password|passwd|passphrase|\\bpass|\\bpwd|\\bpw|htpasswd|token|secret|\\bcredentials?|\\bcreds|\\bdsn|\\bauthorization',
    '\\b(api|access|secret|private|license|licence|encryption|signing|master|account|client|auth|session|shared|ssh|tls|app|admin|routing|integration|storage) ?key',
    'apikey|\\baccess key id|\\bsecret key base|\\bconnection string|\\bdockerconfigjson|\\b(credentials|service account|key) json',
  ].join('|')})s?( (data|value|base64|b64|hash|plain|string|content|pem|prod|production|staging|dev|\\d+))?$`,
);
/** Names of a Kubernetes Secret, of a key in one, or of a setting about a secret. */
const REFERENCE_NAME = new RegExp(
  [
    '\\b(existing|automount|use|enable|create|mount|generate|show|allow|max|min|num)\\b',
    '\\b(pull|tls|ssl|ca|certs?|certificates?|from|env|vars|config|configs|configuration|credentials?|password|token|keys?|kubeconfig|external|extra|scripts|registry) secrets?$',
    '\\b(proxy|ssl|tls) pass$',
  ].join('|'),
);
/** Objects that point to a secret, and keys that do so within an object that is named as a secret. */
const REFERENCE_PARENT = /\b(refs?|existing|value from|secret keys|(pull|external) secrets?)\b/;
const REFERENCE_KEY =
  /\b(name|names|namespace|key|keys|path|file|dir|type|kind|mode|version|ref|labels|annotations|user|username|id|url|provider|audience|seconds|ttl|length|region|class|policy|algorithm|encoding|size|format)$/;
const SECRET_HOLDER =
  /\b(string data|secret (data|env|envs|env vars|values|files|contents)|env render secret|secure json data)$/;

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY|LS0tLS1CRUdJTi(BQUklWQVRF|BSU0EgUFJJVkFU|BFQyBQUklWQVRF)/;
/** `name:password@` or a token before the host of an address. Digits and a slash after the colon are a port. */
const SECRET_URL =
  /:\/\/(?:[^\s/:@[]{0,200}:(?![$]|\{\{|\d+\/)[^\s@]{1,500}|\w{20,500})@|\/\/hooks\.slack\.com\/services\/\w/;
/** `name:password@host` without a scheme, which is neither `image:tag@sha256:…` nor a mail address with a prefix. */
const LOGIN =
  /(?<![^\s="',])(?!mailto:|serviceAccount:|group:)[\w.%+@\\-]{1,200}:(?![$/]|\{\{)\S{1,500}@(?!sha\d+:)[\w[]/;
const AUTHORIZATION = /\b(?:Bearer|Basic) (?=[\w+/.~-]{0,200}[\d=])[\w+/.~=-]{8}/;
const SECRET_MANIFEST = [/^ *kind: *["']?Secret\b/m, /^ *(?:data|stringData):/m];
/** `--password x` within a command line. */
const FLAG = /(?<!\S)--([\w.-]{2,80}) +["']?(?=([^\s"'-]\S{0,20}))/g;
/** `--token=x`, `PASSWORD=x`, `?api_key=x`, and `password: x` in an embedded file. */
const ASSIGNMENT = /(?<![\w.-])([\w.-]{2,80})["']?(?:[ \t]?=[ \t]?|:[ \t]+|":)["']?(?=([^\s"'&;,]{1,20}))/g;
/** A value that only names a variable, which holds the secret elsewhere. */
const VARIABLE = /^(?:\{\{\s*[\w.]+\s*\}\}|\$\{\w+\}|\$\(\w+\))$/;

const nameOf = (step: string | number | undefined): string => wordsOf(String(step ?? '')).join(' ');

/** Whether the last key of a path plainly names a secret, rather than the place where one is kept. */
export function isSecretName(path: Path): boolean {
  const [name = '', parent = ''] = path
    .filter((step) => typeof step === 'string')
    .slice(-2)
    .reverse()
    .map(nameOf);
  if (REFERENCE_NAME.test(name) || REFERENCE_PARENT.test(parent)) return false;
  if (SECRET_NAME.test(name) || SECRET_HOLDER.test(parent)) return true;
  if (name === 'key') return /\b(tls|ssl|api|license|encryption)$/.test(parent);
  return SECRET_NAME.test(parent) && !REFERENCE_NAME.test(parent) && !REFERENCE_KEY.test(name);
}

/** Whether a text plainly holds a secret, whatever its key. */
export function holdsSecret(text: string): boolean {
  if ([PRIVATE_KEY, SECRET_URL, LOGIN, AUTHORIZATION].some((pattern) => pattern.test(text))) return true;
  if (SECRET_MANIFEST.every((pattern) => pattern.test(text))) return true;
  return [...text.matchAll(ASSIGNMENT), ...text.matchAll(FLAG)].some(
    ([, name = '', value = '']) => !/^(?:[$/{]|true$|false$|null$)/.test(value) && isSecretName([name]),
  );
}

/**
 * The overrides that are secret: marked in the schema, plainly named as one, or plainly holding one. Each path leads
 * to a single text or number. A variable that a secret's expression names is secret too.
 */
export function secretPaths(form: Form, overrides: JsonObject): Path[] {
  const marks = marksOf(form);
  const found = new Map<string, Path>();
  const followed = new Set<string>();

  function visit(value: Json, path: Path, inherited: boolean, named = false): void {
    const mark = marks.get(patternOf(path));
    const marked = inherited || mark === true;
    if (Array.isArray(value)) {
      value.forEach((item, index) => {
        const flag = value[index - 1];
        visit(
          item,
          [...path, index],
          marked,
          typeof flag === 'string' && /^--[\w.-]+$/.test(flag) && !String(item).startsWith('-') && isSecretName([flag]),
        );
      });
    } else if (isObject(value)) {
      const rowName = getKey(value, 'name') ?? getKey(value, 'key');
      const isSecretRow = typeof rowName === 'string' && isSecretName([rowName]);
      const isSecretObject = value.kind === 'Secret';
      for (const [key, item] of Object.entries(value)) {
        visit(item, [...path, key], marked || (isSecretObject && key === 'data'), isSecretRow && key === 'value');
      }
    } else if (value !== null && value !== '' && typeof value !== 'boolean') {
      const text = String(value);
      if (!(marked || (mark !== false && (named || isSecretName(path))) || holdsSecret(text))) return;
      if (!VARIABLE.test(text)) found.set(formatPath(path), path);
      followVariables(text);
    }
  }

  function followVariables(text: string): void {
    for (const [, name = ''] of text.matchAll(/\{\{\s*(\w+(?:\.\w+)*)/g)) {
      const path = name.split('.');
      const value = path.reduce<Json | undefined>(getKey, overrides);
      if (value === undefined || followed.has(name)) continue;
      followed.add(name);
      visit(value, path, true);
    }
  }

  visit(overrides, [], false);
  return [...found.values()];
}

/** A path without its list indexes, so that a field of a row stands for every row. */
function patternOf(path: Path): string {
  return formatPath(path.filter((step) => typeof step === 'string'));
}

const MARKS = new WeakMap<Form, Map<string, boolean>>();

function marksOf(form: Form): Map<string, boolean> {
  const known = MARKS.get(form);
  if (known) return known;
  const marks = new Map<string, boolean>();
  function collect(fields: Field[], base: Path): void {
    for (const { path, secret, neverSecret, control } of fields) {
      const full = [...base, ...path];
      if (secret || neverSecret) marks.set(patternOf(full), secret);
      if (control.kind === 'object' || control.kind === 'rows')
        collect(control.fields, control.kind === 'rows' ? full : base);
      for (const { control: inner } of control.kind === 'variants' ? control.variants : []) {
        if ('fields' in inner) collect(inner.fields, full);
      }
    }
  }
  for (const group of form.groups) collect(group.fields, []);
  MARKS.set(form, marks);
  return marks;
}

import { isArchive, unpackArchive } from '../../data/archive.ts';
import type { Files } from '../../data/files.ts';
import { unlessBadInput } from '../../data/input-error.ts';
import { isObject, type Json } from '../../data/json.ts';
import { getAt } from '../../data/path.ts';
import { decodeText } from '../../data/text.ts';
import { parseYaml } from '../../data/yaml/tree.ts';
import { toJson } from '../../data/yaml/values.ts';
import { findCredentials, NO_FORM } from '../../fields/secrets/paths.ts';
import { credentialSpans } from '../../fields/secrets/spans.ts';
import { secretComments } from './comments.ts';
import { isDistinctive, KnownCredentials } from './copies.ts';
import { applySplices } from './erase.ts';
import { SECRET_KIND } from './suspected.ts';

/** What authors write where the user is to put a credential. */
const SAMPLE =
  /^(?:\W*|x+|<.*>|(?:my|your|some|the|a)?[-_ ]?(?:admin|user|root|pass(?:word)?|secret|token|key|test|example|sample|dummy|foo|bar|unused|change[-_ ]?(?:me|it|this))\W*)$/i;
/** The keys of a schema describe values, and hold none. */
const SCHEMA = /^kind: *["']?CustomResourceDefinition\b/m;
const ACTION = /\{\{[\s\S]{0,2000}?\}\}|\{%[\s\S]{0,2000}?%\}|\{#[\s\S]{0,2000}?#\}/g;
const FOUND = new WeakMap<Uint8Array, Map<boolean, boolean>>();

/**
 * The files of an opened chart, role or set of manifests that hold a credential. `strictly` also counts comments and
 * plain words, which suits a link: there a false alarm costs little, while for git it would hide a file of the chart.
 */
export function filesWithCredentials(files: Files, strictly: boolean): string[] {
  return [...files]
    .filter(([path, bytes]) => {
      const answers = FOUND.get(bytes) ?? new Map<boolean, boolean>();
      const answer = answers.get(strictly) ?? holdsCredential(path, bytes, strictly);
      FOUND.set(bytes, answers.set(strictly, answer));
      return answer;
    })
    .map(([path]) => path);
}

function holdsCredential(path: string, bytes: Uint8Array, strictly: boolean): boolean {
  if (isArchive(bytes)) {
    // An archive within an archive is no subchart that Helm packed, and is not opened.
    const inner = [...(unlessBadInput(() => unpackArchive(bytes)) ?? [])].filter(([, each]) => !isArchive(each));
    return filesWithCredentials(new Map(inner), strictly).length > 0;
  }
  if (/\.schema\.json$/.test(path) || (!strictly && /\.(md|gotmpl)$|NOTES\.txt$/.test(path))) return false;
  const text = decodeText(bytes);
  if (text.includes('\0')) return false;
  if (SCHEMA.test(text) && !SECRET_KIND.test(text)) return false;
  const isTemplate = /(^|\/)templates\/|\.(j2|template)$/.test(path) && /\{[{%]/.test(text);
  const inData =
    !isTemplate && /\.(ya?ml|json)$/.test(path) ? unlessBadInput(() => dataHoldsCredential(text, strictly)) : undefined;
  return inData ?? textHoldsCredential(text, strictly);
}

/** Whether a match is reported. Unless `strictly`, a plain word is not: it is usually a default or a Secret's key. */
function counts(credential: string, strictly: boolean): boolean {
  return !SAMPLE.test(credential) && (strictly || (isDistinctive(credential) && !credential.includes('$(')));
}

function dataHoldsCredential(text: string, strictly: boolean): boolean {
  const roots = parseYaml(text);
  const holdsOne = (data: Json): boolean => {
    if (isObject(data) && data.kind === 'CustomResourceDefinition') return false;
    const values = { data };
    return findCredentials(NO_FORM, values).some(({ path, spans }) => {
      const value = String(getAt(values, path));
      const found = spans?.map(({ start, end }) => value.slice(start, end)) ?? [value];
      const isSecretData = isObject(data) && data.kind === 'Secret';
      return isSecretData || found.some((each) => counts(each, strictly) && !each.includes('{{'));
    });
  };
  if (roots.some((root) => holdsOne(toJson(root, 'go')))) return true;
  const comments = strictly ? secretComments(text, roots, new KnownCredentials()) : [];
  return comments.some(
    ({ start, end }) => !SAMPLE.test(/[:=]\s*["']?([^\s"']*)["']?\s*$/.exec(text.slice(start, end))?.[1] ?? '?x'),
  );
}

/** What a template computes is no credential, so its actions are searched only for texts in quotes. */
function textHoldsCredential(text: string, strictly: boolean): boolean {
  const actions = [...text.matchAll(ACTION)].map(({ 0: code, index }) => ({
    code,
    start: index,
    end: index + code.length,
    insert: '{{x}}',
  }));
  const quoted = actions.flatMap(({ code }) => code.match(/(?<=")[\w+/=.-]{20,}(?=")/g) ?? []);
  const literal = applySplices(text, actions);
  const searched = [strictly ? literal : literal.replace(/^[ \t]*#.*/gm, ''), ...quoted];
  return searched.some((each) =>
    credentialSpans(each).some(({ start, end }) => {
      const found = each.slice(start, end);
      // A Secret's data matches as one block. If it has template actions, it counts only if some line is a literal.
      if (found.includes('{{x}}')) return /^ *[\w.-]+: +["']?[\w+/=!@#%^&*-]{8,}["']?$/m.test(found);
      return counts(found, strictly);
    }),
  );
}

import { RE2JS, RE2JSException } from 're2js';
import { InputError } from '../../data/input-error.ts';
import { getKey, type Json, type JsonObject } from '../../data/json.ts';
import { getAt } from '../../data/path.ts';
import { splitApiVersion } from '../api/table.ts';
import type { PatchTarget } from './kustomization.ts';
import { isKnownClusterScoped } from './merge-schema.ts';

/** How kustomize names an object. */
export interface ResourceId {
  apiVersion: string;
  kind: string;
  name: string;
  /** `default` where the object names none, whichever namespace it is applied to. Empty for one of the whole cluster. */
  namespace: string;
}

export function idOf(object: JsonObject): ResourceId {
  const textAt = (...path: string[]): string => String(getAt(object, path) ?? '');
  const [apiVersion, kind] = [textAt('apiVersion'), textAt('kind')];
  const namespace = isKnownClusterScoped(apiVersion, kind) ? '' : textAt('metadata', 'namespace') || 'default';
  return { apiVersion, kind, name: textAt('metadata', 'name'), namespace };
}

/** A test of the whole of a text, by Go's rules. `key` names the pattern in the `InputError` for one that is wrong. */
export function wholeMatcher(pattern: string, key: string): (text: string) => boolean {
  try {
    const compiled = RE2JS.compile(pattern);
    return (text) => compiled.matches(text);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    throw new InputError(
      `${key} is no regular expression${pattern.startsWith('*') ? '. For any text, write ".*"' : ''}`,
    );
  }
}

/** Tells whether a target is for an object, which it may know by its first name too. Throws an `InputError`. */
export function targetMatcher(target: PatchTarget): (object: JsonObject, first: JsonObject) => boolean {
  const pattern = (key: keyof PatchTarget): ((text: string) => boolean) =>
    target[key] ? wholeMatcher(target[key], `target.${key}`) : () => true;
  const [isGroup, isVersion, isKind] = [pattern('group'), pattern('version'), pattern('kind')];
  const [isName, isNamespace] = [pattern('name'), pattern('namespace')];
  const hasLabels = selectorMatcher(target.labelSelector ?? '', 'target.labelSelector');
  const hasAnnotations = selectorMatcher(target.annotationSelector ?? '', 'target.annotationSelector');
  return (object, first) => {
    const [id, firstId] = [idOf(object), idOf(first)];
    const { group, version } = splitApiVersion(id.apiVersion);
    return (
      isKind(id.kind) &&
      isGroup(group) &&
      isVersion(version) &&
      (isName(id.name) || isName(firstId.name)) &&
      (isNamespace(id.namespace) || isNamespace(firstId.namespace)) &&
      hasLabels(getKey(object.metadata, 'labels')) &&
      hasAnnotations(getKey(object.metadata, 'annotations'))
    );
  };
}

/** `!key`, `key`, `key=value` with any operator, or `key in (values)`; and then a comma or the end. */
const REQUIREMENT =
  /\s*(?:!\s*(?<absent>[\w./-]+)|(?<key>[\w./-]+)(?:\s*(?<operator>==?|!=|<|>)\s*(?<value>[\w.-]*)|\s+(?<set>in|notin)\s*\((?<values>[\w.,\s-]*)\))?)\s*(?:,(?!\s*$)|$)/gy;

function selectorMatcher(selector: string, name: string): (pairs: Json | undefined) => boolean {
  const requirements = [...selector.matchAll(REQUIREMENT)];
  if (selector.trim() && requirements.map(([text]) => text).join('') !== selector) {
    throw new InputError(`${name} is no selector, such as "app=web,tier in (a,b)"`);
  }
  return (pairs) =>
    requirements.every(({ groups = {} }) => {
      const { absent, key = '', operator, value = '', set, values } = groups;
      if (absent) return getKey(pairs, absent) === undefined;
      const found = getKey(pairs, key);
      const isListed =
        found !== undefined && (values ?? value).split(',').some((listed) => listed.trim() === String(found ?? ''));
      if (operator === '!=' || set === 'notin') return !isListed;
      if (operator === '<') return Number(String(found)) < Number(value);
      if (operator === '>') return Number(String(found)) > Number(value);
      return operator || set ? isListed : found !== undefined;
    });
}

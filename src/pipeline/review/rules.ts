import type { Finding } from '../../data/finding.ts';
import type { Rule } from '../../kube/rule.ts';

export const ineffectiveValue: Rule = {
  id: 'ineffective-value',
  severity: 'warning',
  summary: 'A value that differs from its default changes the output. It is a note where you switched its part off.',
  fix: 'Remove it, or change the value that it waits for.',
};

export const missingApi: Rule = {
  id: 'missing-api',
  severity: 'warning',
  summary: 'An object that a value switches on is not left out for want of an API version.',
  fix: 'Add the addon that brings the API, or name the API with --api-versions.',
};

export const crdsNotShared: Rule = {
  id: 'crds-not-shared',
  severity: 'info',
  summary: "Says where `shareCrds: false` keeps another addon's CRDs from a chart that looks for them.",
  fix: 'Remove shareCrds: false from the project. The output then changes.',
};

export const digestDefeatsTag: Rule = {
  id: 'digest-defeats-tag',
  severity: 'warning',
  summary: 'An image whose tag you changed does not keep the digest of the default tag.',
  fix: 'Set the digest of the new tag, or empty the digest.',
};

export const duplicateValue: Rule = {
  id: 'duplicate-value',
  severity: 'warning',
  summary: 'No key is written twice in one map of a values file.',
  fix: 'Merge the two into one.',
};

export const emptyMap: Rule = {
  id: 'empty-map',
  severity: 'warning',
  summary: 'No `{}` stands over a map that has keys, since Helm merges maps and so keeps them all.',
  fix: 'Write null to remove them.',
};

export const replacedList: Rule = {
  id: 'replaced-list',
  severity: 'info',
  summary: 'Says where a list keeps none of the items of its default.',
  fix: 'Repeat the items that you still need.',
};

export const unquotedText: Rule = {
  id: 'unquoted-text',
  severity: 'warning',
  summary: 'A value or key that ends up as text is not changed by YAML 1.1, as `off`, `0755` and `1.10` are.',
  fix: 'Put it in quotes.',
};

export const printedCollection: Rule = {
  id: 'printed-collection',
  severity: 'warning',
  summary: "No map or list is printed as text in the form of Go or Python, such as `map[a:b]` or `['a']`.",
  fix: 'Give it as text, in the form that the program expects.',
};

/** The rules that `reviewRun` applies. */
export const REVIEW_RULES: Rule[] = [
  ineffectiveValue,
  missingApi,
  crdsNotShared,
  digestDefeatsTag,
  duplicateValue,
  emptyMap,
  replacedList,
  unquotedText,
  printedCollection,
];

export function findingOf({ id, severity, fix }: Rule, details: Partial<Finding> & { message: string }): Finding {
  return { severity, rule: id, fix, ...details };
}

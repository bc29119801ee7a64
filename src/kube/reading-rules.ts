import type { Rule } from './rule.ts';

export const yamlSyntax: Rule = {
  id: 'yaml-syntax',
  severity: 'error',
  summary: 'Every document is YAML that kubectl can turn into JSON.',
  fix: 'Check the indentation, and put quotes around text that holds ": " or starts with a sign such as * or {.',
};

export const notAnObject: Rule = {
  id: 'not-an-object',
  severity: 'error',
  summary: 'Every document that is not empty is a map with `apiVersion` and `kind`.',
  fix: 'Give it an apiVersion and a kind, or remove it.',
};

export const duplicateKey: Rule = {
  id: 'duplicate-key',
  severity: 'warning',
  summary: 'No key is written twice in a map. kubectl keeps the last; kustomize and server-side tools refuse it.',
  fix: 'Remove one of the two, or merge them.',
};

export const READING_RULES: Rule[] = [yamlSyntax, notAnObject, duplicateKey];

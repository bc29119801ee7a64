import { expect, test } from 'vitest';
import type { Finding } from '../../data/finding.ts';
import { foldFindings } from './fold-findings.ts';

const FIRST: Finding = { severity: 'warning', rule: 'big', message: 'Secret a is big.', fix: 'Cut it.', outputLine: 2 };

test.each<[string, Partial<Finding>, Partial<Finding>, number]>([
  ['folds what names another object', {}, { message: 'ConfigMap b is big.', outputLine: 9 }, 1],
  ['folds what one field causes', { field: ['x'] }, { field: ['x'], message: 'Pod b: spec is big.' }, 1],
  ['keeps another fault apart', {}, { message: 'Secret b is odd.' }, 2],
  ['keeps another field apart', { field: ['x'] }, { field: ['y'] }, 2],
  ['keeps another quick fix apart', { field: ['x'], suggestion: 1 }, { field: ['x'], suggestion: 2 }, 2],
  ['keeps an error apart from a warning', {}, { severity: 'error' }, 2],
])('%s', (_name, first, second, rows) => {
  const findings = [first, second].map((own) => ({ ...FIRST, ...own }));
  expect(foldFindings(findings)).toHaveLength(rows);
  expect(foldFindings(findings).flat()).toEqual(findings);
});

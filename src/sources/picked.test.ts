import { expect, test } from 'vitest';
import { toFiles } from '../engine/test-support.ts';
import { sortFiles } from './picked.ts';

const POD = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n';
const TEXTS = {
  'a.tgz': '',
  'b.tgz': '',
  'pod.yaml': POD,
  'pod.yml.j2': POD,
  'job.yml.j2': POD,
  'all.yml.j2': '{% include "pod.yml.j2" %}',
  'pod.yaml.template': POD,
  'helm.yaml': `${POD}spec: {{ .Values.a }}`,
  'values.yaml': 'a: 1',
  'prod.yaml': 'name: "{{ .Release.Name }}"',
  'cluster.yaml': 'apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\n',
  'Chart.yaml': 'name: a',
  'README.md': 'Hello',
  'hosts.ini': '[all]\na',
  'group_vars/all.yml': 'a: 1',
};

test.each([
  ['a.tgz b.tgz', ['a.tgz', 'b.tgz'], []],
  ['a.tgz values.yaml', ['a.tgz'], ['values.yaml values']],
  ['a.tgz pod.yaml README.md', ['a.tgz', 'pod.yaml'], ['README.md undefined']],
  ['pod.yml.j2 values.yaml', ['pod.yml.j2'], ['values.yaml values']],
  ['pod.yml.j2 job.yml.j2', ['job.yml.j2', 'pod.yml.j2'], []],
  ['all.yml.j2 pod.yml.j2', ['all.yml.j2 pod.yml.j2'], []],
  ['pod.yaml.template cluster.yaml', ['pod.yaml.template'], ['cluster.yaml cluster']],
  ['helm.yaml values.yaml prod.yaml', ['helm.yaml values.yaml'], ['prod.yaml values']],
  ['prod.yaml', [], ['prod.yaml values']],
  ['Chart.yaml values.yaml helm.yaml', ['Chart.yaml values.yaml helm.yaml'], []],
  ['hosts.ini group_vars/all.yml', [], ['hosts.ini values', 'group_vars/all.yml values']],
])('%s', (names, sets, others) => {
  const sorted = sortFiles(toFiles(Object.fromEntries(names.split(' ').map((name) => [name, TEXTS[name]]))));
  expect(sorted.sets.map(({ paths }) => paths.join(' '))).toEqual(sets);
  expect(sorted.others.map(({ path, structure }) => `${path} ${structure}`)).toEqual(others);
});

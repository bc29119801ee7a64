import { expect, test } from 'vitest';
import type { OverviewObject } from '../../kube/overview/overview.ts';
import { findComponents, type Graph, subgraph } from './components.ts';

function object(kind: string, name: string, folder: string): OverviewObject {
  const podSecurity = /Deployment|Job/.test(kind) ? { level: 'baseline' as const, reasons: [] } : undefined;
  return { kind, name, line: 1, file: `app/${folder}/${name}.yaml`, podSecurity };
}

const GRAPH: Graph = {
  objects: [
    object('Deployment', 'db', 'charts/db/templates'),
    object('Deployment', 'web', 'templates/web'),
    object('Secret', 'password', 'templates'),
    object('Service', 'front', 'templates'),
    object('Ingress', 'door', 'templates'),
    object('ConfigMap', 'theme', 'templates/web'),
    object('PrometheusRule', 'alert', 'templates/rules'),
    object('CustomResourceDefinition', 'crd', 'crds'),
    object('Job', 'up', 'templates'),
    object('Job', 'down', 'templates'),
    { kind: 'Secret', name: 'absent' },
  ],
  links: ['0 2', '1 2', '3 1', '4 3', '6 10', '8 3'].map((pair) => {
    const [from = 0, to = 0] = pair.split(' ').map(Number);
    return { from, to, label: 'uses' };
  }),
};

test('each object goes with the nearest workload, or else with its folder', () => {
  const named = findComponents(GRAPH).map(
    ({ title, members }) => `${title}: ${members.map((index) => GRAPH.objects[index]?.name).join(' ')}`,
  );
  expect(named).toEqual([
    'web: web front door theme',
    'db: db',
    'rules: alert absent',
    'Jobs: up down',
    'Shared objects: password',
    'Resource definitions: crd',
  ]);
});

test("a component's diagram keeps its links to the others", () => {
  const { objects, links } = subgraph(GRAPH, [1, 3]);
  expect(links.map(({ from, to }) => `${objects[from]?.name} ${objects[to]?.name}`)).toEqual([
    'web password',
    'front web',
    'door front',
    'up front',
  ]);
});

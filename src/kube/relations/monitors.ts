import { isObject } from '../../data/json.ts';
import { Cursor } from '../cursor.ts';
import { matchesSelector } from '../selector.ts';
import type { Inventory, Placed } from './inventory.ts';
import { among, mention, type RelationCheck, type RelationProblem } from './relation.ts';

const GROUP = 'monitoring.coreos.com';
const SCRAPERS = ['Prometheus', 'PrometheusAgent'];
const NAME_LABEL = 'kubernetes.io/metadata.name';
const LABELS_KEY = /^(additional|extra|common|custom)?labels$/i;

/** For each kind: how the names of its two selectors start, and the kinds that have them. */
const SELECTED = [
  { kind: 'ServiceMonitor', prefix: 'serviceMonitor', readers: SCRAPERS },
  { kind: 'PodMonitor', prefix: 'podMonitor', readers: SCRAPERS },
  { kind: 'Probe', prefix: 'probe', readers: SCRAPERS },
  { kind: 'ScrapeConfig', prefix: 'scrapeConfig', readers: SCRAPERS },
  { kind: 'PrometheusRule', prefix: 'rule', readers: ['Prometheus', 'ThanosRuler'] },
];

/** Without a namespace selector, the operator looks only in the reader's own namespace. */
function watchesNamespace(reader: Placed, selector: Cursor, name: string, inventory: Inventory): boolean {
  if (!selector.exists) return reader.namespace === name;
  const defined = inventory.find({ type: 'Namespace', namespace: '', name });
  const keys = [
    ...selector.all('matchLabels.*').map((label) => label.name),
    ...selector.all('matchExpressions.*.key').map(({ text }) => text),
  ];
  // A namespace that the project does not define may have any labels.
  if (!defined && keys.some((key) => key !== NAME_LABEL)) return true;
  const labels = defined?.root.at('metadata.labels').value;
  return matchesSelector(selector, new Cursor({ ...(isObject(labels) && labels), [NAME_LABEL]: name }));
}

function checkSelected(
  object: Placed,
  prefix: string,
  readers: Placed[],
  inventory: Inventory,
): RelationProblem | false {
  const labels = object.root.at('metadata.labels');
  const selectorOf = (reader: Placed): Cursor => reader.root.at(`spec.${prefix}Selector`);
  const near = readers.filter((reader) =>
    watchesNamespace(reader, reader.root.at(`spec.${prefix}NamespaceSelector`), object.namespace, inventory),
  );
  const choosy = near.filter((reader) => selectorOf(reader).exists);
  const reader = choosy[0] ?? near[0] ?? readers[0];
  if (!reader || choosy.some((each) => matchesSelector(selectorOf(each), labels))) return false;
  const [start, name] = ['is selected by no Prometheus in the project', mention(reader, object, inventory)];
  if (!near.length) {
    const fix = `Move it to a namespace that is watched, or widen the ${prefix}NamespaceSelector of ${name}.`;
    const message = `${start}: ${name} does not look in the namespace ${object.namespace}`;
    return { at: object.root, message, fix, remedy: { key: /^namespace$/i } };
  }
  if (!choosy.length) {
    return {
      at: object.root,
      message: `${start}: ${name} has no ${prefix}Selector`,
      fix: 'Give it one; {} selects all.',
    };
  }
  const wanted = missingLabels(selectorOf(reader), labels);
  const listed = wanted.map(([key, value]) => `${key}: ${value}`).join(', ');
  return {
    at: object.root,
    message: `${start}: ${name} ${listed ? `takes only those labelled ${listed}` : 'rules out its labels'}`,
    fix: `${listed ? `Add ${listed} to its labels` : 'Change its labels'}, or widen the ${prefix}Selector of ${name}.`,
    remedy: { key: LABELS_KEY, entries: listed ? Object.fromEntries(wanted) : undefined },
  };
}

function missingLabels(selector: Cursor, labels: Cursor): [key: string, value: string][] {
  const choices = [
    ...selector.all('matchLabels.*').map(({ name, text }) => ({ key: name, values: [text] })),
    ...selector
      .all('matchExpressions.*')
      .filter((expression) => expression.at('operator').text === 'In')
      .map((expression) => ({ key: expression.at('key').text, values: expression.at('values').texts })),
  ];
  return choices
    .filter(({ key, values }) => !values.includes(labels.key(key).text))
    .map(({ key, values: [first = ''] }) => [key, first]);
}

export const monitorNotSelected: RelationCheck = {
  id: 'monitor-not-selected',
  severity: 'warning',
  summary: 'Where the project has a Prometheus, one selects each ServiceMonitor, PodMonitor, probe and rule.',
  fix: 'Give it the labels that the Prometheus selects, or widen that selector.',
  run: (inventory) =>
    SELECTED.flatMap(({ kind, prefix, readers }) => {
      const present = inventory.ignoresSelectors ? [] : readers.flatMap((each) => inventory.ofType(`${each}.${GROUP}`));
      return among(inventory.ofType(`${kind}.${GROUP}`), (object) => checkSelected(object, prefix, present, inventory));
    }),
};

import type { Cursor } from './cursor.ts';

/** Whether labels hold every pair of a plain selector, such as a Service's. */
export function matchesLabels(wanted: Cursor, labels: Cursor): boolean {
  return wanted.items.every((pair) => !pair.exists || labels.key(pair.name).value === pair.value);
}

/** Whether labels meet `matchLabels` and `matchExpressions`. An empty selector matches everything. */
export function matchesSelector(selector: Cursor, labels: Cursor): boolean {
  return (
    matchesLabels(selector.at('matchLabels'), labels) &&
    selector.all('matchExpressions.*').every((expression) => {
      const label = labels.key(expression.at('key').text);
      const listed = label.exists && expression.at('values').texts.includes(label.text);
      switch (expression.at('operator').text) {
        case 'In':
          return listed;
        case 'NotIn':
          return !listed;
        case 'Exists':
          return label.exists;
        case 'DoesNotExist':
          return !label.exists;
        default:
          return false;
      }
    })
  );
}

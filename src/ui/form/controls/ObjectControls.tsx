import { Fragment, type ReactElement, useContext, useId, useState } from 'react';
import { getKey, isObject, type Json, jsonEqual } from '../../../data/json.ts';
import { formatPath, getAt, type Path, startsWith } from '../../../data/path.ts';
import { withoutValue, withValue } from '../../../data/update.ts';
import type { Control } from '../../../fields/field.ts';
import { useDerived } from '../../state/use-derived.ts';
import { resultIndex } from '../field-state.ts';
import { fieldKey } from '../field-tree.ts';
import { ControlView } from './ControlView.tsx';
import { fits } from './fit.ts';
import { type ControlProps, FieldScopeContext } from './props.ts';

/** A copy with the path set; `undefined` removes it, along with the maps that this leaves empty. */
function edited(root: Json | undefined, path: Path, value: Json | undefined): Json {
  if (value !== undefined) return withValue(root, path, value);
  if (root === undefined || getAt(root, path) === undefined) return root ?? {};
  const rest = withoutValue(root, path);
  const parent = path.slice(0, -1);
  return parent.length && jsonEqual(getAt(rest, parent), {}) ? edited(rest, parent, undefined) : rest;
}

/** An object inside a row or a variant, whose fields' paths start at that row or variant. */
export function ObjectControl({ control, path, value, onChange, label }: ControlProps<'object'>): ReactElement {
  const id = useId();
  const { findings } = useContext(FieldScopeContext);
  const hidden = useDerived((state) =>
    [...(resultIndex(state)?.hidden ?? [])].filter((key) => key.startsWith(formatPath(path))),
  );
  const isHidden = (at: Path): boolean =>
    hidden.includes(formatPath(at)) && !findings.some(({ field }) => field && startsWith(field, at));
  const leaves = (fields: typeof control.fields, prefix: string): ReactElement[] =>
    fields.flatMap((field) => {
      if (isHidden([...path, ...field.path])) return [];
      if (field.control.kind === 'object') return leaves(field.control.fields, `${prefix}${field.label}: `);
      const key = fieldKey(field);
      return (
        <div key={key} className="cell">
          <label htmlFor={id + key} title={field.help}>
            {prefix + field.label}
          </label>
          <ControlView
            id={id + key}
            control={field.control}
            path={[...path, ...field.path]}
            label={`${prefix}${field.label} (${label})`}
            placeholder={
              field.placeholder ?? (field.control.kind === 'select' && !field.required ? 'Not set' : undefined)
            }
            value={getAt(value, field.path) ?? (field.control.kind === 'switch' ? field.default : undefined)}
            onChange={(item, typedAt) => onChange(edited(value, field.path, item), typedAt)}
          />
        </div>
      );
    });
  return <div className="cells wide">{leaves(control.fields, '')}</div>;
}

const QUANTITY: Control = { kind: 'number', format: 'quantity' };
const BOUNDS = [
  ['requests', 'Requests'],
  ['limits', 'Limits'],
] as const;

export function ResourcesControl({ path, value, onChange, label }: ControlProps<'resources'>): ReactElement {
  const others = BOUNDS.flatMap(([bound]) => {
    const amounts = getKey(value, bound);
    return isObject(amounts) ? Object.keys(amounts) : [];
  });
  // A resource keeps its row while its amount is being retyped.
  const [resources] = useState(() => new Set(['cpu', 'memory']));
  for (const resource of others) resources.add(resource);
  return (
    <div className="resources wide">
      <span />
      {BOUNDS.map(([bound, title]) => (
        <span key={bound}>{title}</span>
      ))}
      {[...resources].map((resource) => (
        <Fragment key={resource}>
          <span>{resource === 'cpu' ? 'CPU' : resource === 'memory' ? 'Memory' : resource}</span>
          {BOUNDS.map(([bound]) => (
            <ControlView
              key={bound}
              control={QUANTITY}
              path={[...path, bound, resource]}
              label={`${label}, ${resource} ${bound}`}
              placeholder="none"
              value={getAt(value, [bound, resource])}
              onChange={(amount, typedAt) => onChange(edited(value, [bound, resource], amount), typedAt)}
            />
          ))}
        </Fragment>
      ))}
    </div>
  );
}

export function VariantsControl(props: ControlProps<'variants'>): ReactElement {
  const { control, value, onChange, label } = props;
  const [picked, setPicked] = useState<number>();
  const scores = control.variants.map((variant) => resemblance(variant.control, variant.initial, value));
  const index = picked !== undefined && (scores[picked] ?? 0) > 0 ? picked : scores.indexOf(Math.max(...scores));
  const variant = control.variants[index];
  return (
    <div className="variants wide">
      <select
        aria-label={`${label}, kind`}
        value={index}
        onChange={({ target }) => {
          setPicked(Number(target.value));
          onChange(control.variants[Number(target.value)]?.initial);
        }}
      >
        {control.variants.map((option, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: variants never move, and two may share a label
          <option key={position} value={position}>
            {option.label}
          </option>
        ))}
      </select>
      {variant && (
        <ControlView
          {...props}
          key={index}
          control={variant.control}
          onChange={(next, typedAt) => {
            setPicked(index);
            onChange(next, typedAt);
          }}
        />
      )}
    </div>
  );
}

/** Scores how well a variant fits a value: 0 if it cannot hold the value, and more for each key that it knows. */
function resemblance(control: Control, initial: Json, value: Json | undefined): number {
  if (!fits(control, value)) return 0;
  if (control.kind !== 'object') return typeof initial === typeof value ? 2 : 1;
  return 1 + control.fields.filter((field) => getAt(value, field.path) !== undefined).length;
}

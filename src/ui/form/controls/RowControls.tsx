import { Plus, X } from 'lucide-react';
import { type ReactElement, type ReactNode, useContext, useEffect, useRef } from 'react';
import type { Json } from '../../../data/json.ts';
import { formatPath, startsWith } from '../../../data/path.ts';
import type { Control } from '../../../fields/field.ts';
import { IconButton } from '../../components/IconButton.tsx';
import { plural } from '../../components/plural.ts';
import { matchesSearch } from '../../components/search.ts';
import { VERBATIM } from '../../components/verbatim.ts';
import { useStore } from '../../state/store.ts';
import { UNAPPLIED } from '../field-tree.ts';
import { ControlView } from './ControlView.tsx';
import { isLeftOut, mapShape } from './map-rows.ts';
import { ObjectControl } from './ObjectControls.tsx';
import { type ControlProps, FieldScopeContext } from './props.ts';
import { type Row, type RowShape, useRows } from './use-rows.ts';

const LIST: RowShape = {
  toRows: (value) => (Array.isArray(value) ? value.map((item) => ({ key: '', value: item })) : []),
  toValue: (rows) => rows.flatMap(({ value }) => (value === undefined ? [] : [value])),
};

const BLANKS: Partial<Record<Control['kind'], Json>> = { struct: {}, map: {}, list: [] };

export function ListControl(props: ControlProps<'list' | 'rows'>): ReactElement {
  const { control, path, label } = props;
  const list = useRows(props, LIST);
  return (
    <RowFrame {...props} list={list} cards={control.kind === 'rows' || control.item.kind === 'struct'}>
      {(row, position) => {
        const index = list.rows.slice(0, position).filter(({ value }) => value !== undefined).length;
        const item = {
          path: [...path, index],
          label: `${label} ${position + 1}`,
          value: row.value,
          onChange: (value: Row['value'], typedAt?: string) => list.update(row.id, { value }, typedAt),
        };
        if (control.kind === 'list')
          return <ControlView {...item} control={control.item} placeholder={props.placeholder} />;
        return <ObjectControl {...item} control={{ kind: 'object', fields: control.fields }} />;
      }}
    </RowFrame>
  );
}

export function MapControl(props: ControlProps<'map'>): ReactElement {
  const { control, path, label, claimed = [] } = props;
  const map = useRows(props, mapShape(BLANKS[control.value.kind] ?? '', claimed));
  const { findings, describedBy } = useContext(FieldScopeContext);
  const search = useStore((state) => state.search);
  const isFound = ({ key }: Row): boolean => matchesSearch(formatPath([...path, key]), search);
  // If the search matches some keys, only those rows and the edited ones are shown.
  const isShown = map.rows.some(isFound) ? (row: Row): boolean => row.touched || isFound(row) : undefined;
  return (
    <RowFrame {...props} list={map} cards={control.value.kind === 'struct'} isShown={isShown}>
      {(row, position) => {
        const place = [...path, row.key];
        const name = formatPath(place);
        const judged = findings.filter(({ rule, field = [] }) => rule !== UNAPPLIED && startsWith(place, field));
        const isRefused = judged.some(({ inKey }) => inKey) && judged.some(({ severity }) => severity === 'error');
        return (
          <div className="pair">
            <input
              {...VERBATIM}
              type="text"
              data-key-of={name}
              aria-label={`${label} ${position + 1}, key`}
              aria-describedby={describedBy}
              aria-invalid={isRefused || isLeftOut(map.rows, position, claimed) || undefined}
              placeholder="key"
              value={row.key}
              onChange={({ target }) => map.update(row.id, { key: target.value }, `${formatPath(path)}#${row.id}`)}
            />
            <ControlView
              control={control.value}
              path={[...path, row.key]}
              label={`${label} ${position + 1}, value`}
              placeholder="value"
              value={row.value}
              onChange={(value, typedAt) => map.update(row.id, { value }, typedAt)}
            />
          </div>
        );
      }}
    </RowFrame>
  );
}

interface RowFrameProps extends Pick<ControlProps, 'label' | 'id' | 'value' | 'addLabel'> {
  list: ReturnType<typeof useRows>;
  cards?: boolean;
  isShown?: ((row: Row) => boolean) | undefined;
  children: (row: Row, position: number) => ReactNode;
}

function RowFrame({
  list,
  label,
  value,
  cards,
  addLabel,
  isShown = () => true,
  children,
}: RowFrameProps): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (list.addedId === undefined) return;
    frame.current?.querySelector<HTMLElement>(':scope > .row:last-of-type :is(input, select, textarea)')?.focus();
  }, [list.addedId]);

  const leftOut = list.rows.filter((row) => !isShown(row)).length;

  function remove(id: number): void {
    list.remove(id);
    addButton.current?.focus();
  }

  return (
    <div ref={frame} className={list.rows.length ? 'rows wide' : 'rows'}>
      {list.rows.map(
        (row, position) =>
          isShown(row) && (
            <div key={row.id} className={cards ? 'row card' : 'row'}>
              {children(row, position)}
              <IconButton icon={X} label={`Remove ${label} ${position + 1}`} onClick={() => remove(row.id)} />
            </div>
          ),
      )}
      {leftOut > 0 && <p className="help">The search leaves out {plural(leftOut, 'other row')}.</p>}
      <button
        ref={addButton}
        type="button"
        className="button small"
        aria-label={addLabel ?? `Add to ${label}`}
        onClick={list.add}
      >
        <Plus aria-hidden /> {addLabel ?? (value === null ? 'Add (now null)' : 'Add')}
      </button>
    </div>
  );
}

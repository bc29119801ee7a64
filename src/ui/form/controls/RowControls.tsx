import { Plus, X } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import { isObject, type JsonObject, setKey } from '../../../data/json.ts';
import { formatPath } from '../../../data/path.ts';
import { IconButton } from '../../components/IconButton.tsx';
import { VERBATIM } from '../../components/verbatim.ts';
import { ControlView } from './ControlView.tsx';
import { ObjectControl } from './ObjectControls.tsx';
import type { ControlProps } from './props.ts';
import { type Row, type RowShape, useRows } from './use-rows.ts';

const LIST: RowShape = {
  toRows: (value) => (Array.isArray(value) ? value.map((item) => ({ key: '', value: item })) : []),
  toValue: (rows) => rows.flatMap(({ value }) => (value === undefined ? [] : [value])),
};

const MAP: RowShape = {
  toRows: (value) => (isObject(value) ? Object.entries(value).map(([key, item]) => ({ key, value: item })) : []),
  toValue: (rows) => {
    const map: JsonObject = {};
    for (const { key, value } of rows) {
      if (key !== '' && !Object.hasOwn(map, key)) setKey(map, key, value === undefined ? '' : value);
    }
    return map;
  },
};

export function ListControl(props: ControlProps<'list' | 'rows'>): ReactElement {
  const { control, path, label } = props;
  const list = useRows(props, LIST);
  return (
    <RowFrame {...props} list={list} cards={control.kind === 'rows'}>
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
  const { control, path, label } = props;
  const map = useRows(props, MAP);
  return (
    <RowFrame {...props} list={map}>
      {(row, position) => {
        const repeated = row.key !== '' && map.rows.findIndex(({ key }) => key === row.key) < position;
        return (
          <div className="pair">
            <input
              {...VERBATIM}
              type="text"
              aria-label={`${label} ${position + 1}, key`}
              aria-invalid={repeated || undefined}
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
            {repeated && <p className="message error">This key is already above, so this row is not applied.</p>}
          </div>
        );
      }}
    </RowFrame>
  );
}

interface RowFrameProps extends Pick<ControlProps, 'label' | 'id' | 'value'> {
  list: ReturnType<typeof useRows>;
  cards?: boolean;
  children: (row: Row, position: number) => ReactNode;
}

function RowFrame({ list, label, value, cards, children }: RowFrameProps): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (list.addedId === undefined) return;
    frame.current?.querySelector<HTMLElement>(':scope > .row:last-of-type :is(input, select, textarea)')?.focus();
  }, [list.addedId]);

  function remove(id: number): void {
    list.remove(id);
    addButton.current?.focus();
  }

  return (
    <div ref={frame} className={list.rows.length ? 'rows wide' : 'rows'}>
      {list.rows.map((row, position) => (
        <div key={row.id} className={cards ? 'row card' : 'row'}>
          {children(row, position)}
          <IconButton icon={X} label={`Remove ${label} ${position + 1}`} onClick={() => remove(row.id)} />
        </div>
      ))}
      <button ref={addButton} type="button" className="button small" aria-label={`Add to ${label}`} onClick={list.add}>
        <Plus aria-hidden /> {value === null ? 'Add (now null)' : 'Add'}
      </button>
    </div>
  );
}

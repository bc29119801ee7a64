import { type ReactElement, useMemo } from 'react';
import { formatPlace, InputError } from '../../../data/input-error.ts';
import { isObject, type Json } from '../../../data/json.ts';
import { formatValues } from '../../../data/yaml/edit.ts';
import { parseYaml } from '../../../data/yaml/tree.ts';
import { toJson, type YamlDialect } from '../../../data/yaml/values.ts';
import { VERBATIM } from '../../components/verbatim.ts';
import { currentDescription } from '../../state/selectors.ts';
import { useStore } from '../../state/store.ts';
import { draftAt, setDraftAt } from '../../state/unfinished.ts';
import { UNAPPLIED } from '../field-tree.ts';
import { EmptiedNote } from './EmptiedNote.tsx';
import { LinesInput } from './LinesInput.tsx';
import { type ControlProps, useInputAttributes } from './props.ts';
import { useDraft } from './use-draft.ts';

export function YamlControl(props: ControlProps<'yaml'>): ReactElement {
  const { path, value, onChange, placeholder } = props;
  const attributes = useInputAttributes(props);
  const dialect = useStore((state) => currentDescription(state)?.dialect ?? 'go');
  const [draft, setDraft] = useDraft();
  const [emptied, setEmptied] = useDraft();
  const shown = useMemo(() => showYaml(value, dialect), [value, dialect]);
  const broken = useStore((state) => draftAt(state, path)?.content);

  function type(text: string): void {
    try {
      const [root] = parseYaml(text);
      onChange(root && toJson(root, dialect), attributes.name);
      setDraftAt(path, undefined);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const place = formatPlace(error.place);
      const message = `The text of ${attributes.name} is not applied yet: ${error.message}${place && ` (${place})`}.`;
      const finding = { severity: 'error', rule: UNAPPLIED, message, fix: 'Correct it, or reset the field.' } as const;
      setDraftAt(path, { content: text, findings: [{ ...finding, field: path }] });
    }
    setDraft(text);
    setEmptied(text.trim() ? undefined : text);
  }

  return (
    <>
      <LinesInput
        {...attributes}
        {...VERBATIM}
        placeholder={
          (draft === '' && shown) ||
          (placeholder ?? (Array.isArray(value) ? '- YAML list' : isObject(value) ? 'key: YAML map' : 'YAML'))
        }
        value={typeof broken === 'string' ? broken : (draft ?? shown)}
        onChange={({ target }) => type(target.value)}
        onBlur={() => setDraft(undefined)}
      />
      {emptied !== undefined && shown !== '' && <EmptiedNote />}
    </>
  );
}

export function showYaml(value: Json | undefined, dialect: YamlDialect): string {
  if (value === undefined) return '';
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (isObject(value)) return Object.keys(value).length ? formatValues(value, dialect) : '';
  if (!value.length) return '';
  const items = formatValues({ list: value }, dialect).split('\n').slice(1);
  const indent = items[0]?.indexOf('-') ?? 0;
  return items.map((line) => line.slice(indent)).join('\n');
}

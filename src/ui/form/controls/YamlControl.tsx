import { type ReactElement, useId } from 'react';
import { formatPlace, InputError } from '../../../data/input-error.ts';
import { isObject, type Json, jsonEqual } from '../../../data/json.ts';
import { formatValues } from '../../../data/yaml/edit.ts';
import { parseYaml } from '../../../data/yaml/tree.ts';
import { toJson, type YamlDialect } from '../../../data/yaml/values.ts';
import { VERBATIM } from '../../components/verbatim.ts';
import { currentDescription, currentKey } from '../../state/selectors.ts';
import { useStore } from '../../state/store.ts';
import { type ControlProps, useInputAttributes } from './props.ts';
import { useDraft } from './use-draft.ts';

/** Text that does not parse yet cannot enter the values. It waits here, for as long as the value under it stays. */
const unfinished = new Map<string, { text: string; over: Json | undefined; problem: string }>();

export function YamlControl(props: ControlProps<'yaml'>): ReactElement {
  const { value, onChange, placeholder } = props;
  const attributes = useInputAttributes(props);
  const dialect = useStore((state) => currentDescription(state)?.dialect ?? 'go');
  const place = `${useStore(currentKey)}/${attributes.name}`;
  const [draft, setDraft] = useDraft();
  const problemId = useId();
  const waiting = unfinished.get(place);
  const broken = waiting && jsonEqual(waiting.over, value) ? waiting : undefined;

  function type(text: string): void {
    try {
      const [root] = parseYaml(text);
      const typed = root && toJson(root, dialect);
      unfinished.delete(place);
      onChange(typed, attributes.name);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const problem = `Not applied yet: ${error.message} (${formatPlace(error.place) || 'in this text'}).`;
      unfinished.set(place, { text, over: value, problem });
    }
    setDraft(text);
  }

  return (
    <div className="wide">
      <textarea
        {...attributes}
        {...VERBATIM}
        aria-invalid={broken ? true : attributes['aria-invalid']}
        aria-describedby={broken ? problemId : attributes['aria-describedby']}
        rows={2}
        wrap="off"
        placeholder={placeholder ?? (Array.isArray(value) ? '- YAML list' : isObject(value) ? 'key: YAML map' : 'YAML')}
        value={broken?.text ?? draft ?? showYaml(value, dialect)}
        onChange={({ target }) => type(target.value)}
        onBlur={() => setDraft(undefined)}
      />
      {broken && (
        <p id={problemId} className="message error">
          {broken.problem}
        </p>
      )}
    </div>
  );
}

function showYaml(value: Json | undefined, dialect: YamlDialect): string {
  if (value === undefined) return '';
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (isObject(value)) return Object.keys(value).length ? formatValues(value, dialect).trimEnd() : '';
  if (!value.length) return '';
  const items = formatValues({ list: value }, dialect).trimEnd().split('\n').slice(1);
  const indent = items[0]?.indexOf('-') ?? 0;
  return items.map((line) => line.slice(indent)).join('\n');
}

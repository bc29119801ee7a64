import { type ReactElement, useId } from 'react';
import { formatPlace, InputError } from '../../../data/input-error.ts';
import { isObject, type Json } from '../../../data/json.ts';
import { formatValues } from '../../../data/yaml/edit.ts';
import { parseYaml } from '../../../data/yaml/tree.ts';
import { toJson, type YamlDialect } from '../../../data/yaml/values.ts';
import { VERBATIM } from '../../components/verbatim.ts';
import { currentDescription, currentKey } from '../../state/selectors.ts';
import { useStore } from '../../state/store.ts';
import { setUnfinished, unfinishedAt } from '../../state/unfinished.ts';
import { type ControlProps, useInputAttributes } from './props.ts';
import { useDraft } from './use-draft.ts';

export function YamlControl(props: ControlProps<'yaml'>): ReactElement {
  const { path, value, onChange, placeholder } = props;
  const attributes = useInputAttributes(props);
  const dialect = useStore((state) => currentDescription(state)?.dialect ?? 'go');
  const addonKey = useStore(currentKey);
  const [draft, setDraft] = useDraft();
  const problemId = useId();
  const broken = unfinishedAt(addonKey, path, value);

  function type(text: string): void {
    try {
      const [root] = parseYaml(text);
      const typed = root && toJson(root, dialect);
      setUnfinished(addonKey, path, undefined);
      onChange(typed, attributes.name);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const problem = `Not applied yet: ${error.message} (${formatPlace(error.place) || 'in this text'}).`;
      setUnfinished(addonKey, path, { text, over: value, problem });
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
  if (isObject(value)) return Object.keys(value).length ? formatValues(value, dialect) : '';
  if (!value.length) return '';
  const items = formatValues({ list: value }, dialect).split('\n').slice(1);
  const indent = items[0]?.indexOf('-') ?? 0;
  return items.map((line) => line.slice(indent)).join('\n');
}

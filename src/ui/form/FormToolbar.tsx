import { ChevronDown, Search } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import type { Form } from '../../fields/field.ts';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { VERBATIM } from '../components/verbatim.ts';
import { filterFields } from '../state/navigation.ts';
import { useStore } from '../state/store.ts';
import { applyPreset } from '../state/values.ts';
import { changedFields } from './field-state.ts';
import { formLeaves } from './field-tree.ts';
import { Outline } from './Outline.tsx';

export const SEARCH_ID = 'field-search';

export const FormToolbar = memo(function FormToolbar({ form }: { form: Form }): ReactElement {
  const search = useStore((state) => state.search);
  const changedOnly = useStore((state) => state.changedOnly);
  const changed = useStore((state) => changedFields(state).size);
  return (
    <div className="toolbar">
      <Outline form={form} />
      <div className="search">
        <Search aria-hidden />
        <input
          {...VERBATIM}
          id={SEARCH_ID}
          type="search"
          aria-label="Search fields"
          placeholder={`Search ${formLeaves(form).filter((field) => !field.otherKeys).length} fields`}
          value={search}
          onChange={({ target }) => filterFields({ search: target.value })}
        />
        {!search && <kbd aria-hidden>/</kbd>}
      </div>
      {form.presets.length > 0 && (
        <Menu
          trigger={
            <button type="button" className="button">
              Preset <ChevronDown aria-hidden />
            </button>
          }
        >
          {form.presets.map((preset) => (
            <MenuItem key={preset.id} description={preset.description} onSelect={() => applyPreset(preset)}>
              {preset.title}
            </MenuItem>
          ))}
        </Menu>
      )}
      <button
        type="button"
        className="button"
        aria-pressed={changedOnly}
        title="Show only the fields that differ from their defaults"
        onClick={() => filterFields({ changedOnly: !changedOnly })}
      >
        Changed <span className="count">{changed}</span>
      </button>
    </div>
  );
});

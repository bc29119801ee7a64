import { type ReactElement, useDeferredValue, useMemo } from 'react';
import type { Field, FieldGroup, Form } from '../../fields/field.ts';
import type { AddonDescription } from '../../sources/describe.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { pick } from '../open/pickers.tsx';
import { currentOverrides } from '../state/layers.ts';
import { goToValues } from '../state/navigation.ts';
import { currentFindings } from '../state/selectors.ts';
import { getState, type State, useStore } from '../state/store.ts';
import { About } from './About.tsx';
import { FormToolbar } from './FormToolbar.tsx';
import { changedFields, isFieldHidden, resultIndex, writtenValue } from './field-state.ts';
import { fieldKey, matchesField, pruneFields } from './field-tree.ts';
import { useFormStore } from './form-store.ts';
import { InstallationFields, installationSettings } from './InstallationFields.tsx';
import { SearchResults } from './SearchResults.tsx';
import { Section } from './Section.tsx';
import { SettingsSection, useOtherSettings } from './SettingsSection.tsx';

export function FormView({ description }: { description: AddonDescription }): ReactElement {
  const search = useDeferredValue(useStore((state) => state.search.trim()));
  const changedOnly = useStore((state) => state.changedOnly);
  const readable = useStore((state) => currentOverrides(state) !== undefined);
  const compact = useFormStore((state) => state.compact);
  const groups = useShownGroups(description.form, search, changedOnly);
  const filtered = search !== '' || changedOnly;
  const settings = useOtherSettings(description, search);
  const findsSetting =
    search !== '' &&
    !changedOnly &&
    (settings.takesApiVersions ||
      settings.takesHelmVersion ||
      settings.switches.length + installationSettings(description, search).length > 0);

  if (!readable) return <UnreadableValues />;
  return (
    <>
      <FormToolbar form={description.form} />
      <div className="form-scroll" data-compact={compact || undefined}>
        {description.traits.imports === 'cluster-manifest' && !filtered && (
          <div className="banner">
            <span>
              Fill the form from <code>kops get all -o yaml</code>.
            </span>
            <button type="button" className="button small" onClick={() => pick('values')}>
              Open a cluster manifest…
            </button>
          </div>
        )}
        {!filtered && <About description={description} />}
        {!changedOnly && <InstallationFields description={description} search={search} />}
        {search ? (
          <SearchResults groups={groups} search={search} />
        ) : (
          groups.map((group) => (
            <Section key={`${group.id} ${filtered}`} form={description.form} section={group} filtered={filtered} />
          ))
        )}
        {groups.length === 0 && !findsSetting && (
          <EmptyState>
            {search
              ? `No field matches “${search}”.`
              : changedOnly
                ? 'Every field has its default.'
                : 'This addon has no values to set.'}
          </EmptyState>
        )}
        {!changedOnly && <SettingsSection {...settings} searched={filtered} />}
      </div>
    </>
  );
}

function UnreadableValues(): ReactElement {
  const finding = useStore((state) => currentFindings(state).find(({ severity }) => severity === 'error'));
  return (
    <EmptyState>
      <p>The values text is not valid YAML yet, so the form is paused. Your text is kept as it is.</p>
      {finding && <p className="message error">{finding.message}</p>}
      <button type="button" className="button" onClick={() => goToValues(finding?.valuesLine ?? 1)}>
        Go to the text
      </button>
    </EmptyState>
  );
}

/** The groups as filtered. A field never vanishes while it is typed in. */
function useShownGroups(form: Form, search: string, changedOnly: boolean): FieldGroup[] {
  const hidden = useStore((state) => hiddenKeys(state).join('\n'));
  const epoch = useStore((state) => (changedOnly ? state.epoch : 0));
  // biome-ignore lint/correctness/useExhaustiveDependencies: `hidden` and `epoch` stand for the state that is read
  return useMemo(() => {
    const state = getState();
    const index = resultIndex(state);
    const keep = (field: Field, parents: Field[]): boolean => {
      const needed = changedOnly
        ? changedFields(state).has(field)
        : search !== '' || !isFieldHidden(index, field, parents) || index?.findings.has(field);
      const typedIn = !changedOnly && field.path === state.focusedField;
      if (needed !== true && !typedIn) return false;
      return !search || matchesField(field, parents, writtenValue(state, field), search);
    };
    return form.groups.flatMap((group) => {
      const fields = pruneFields(group.fields, keep);
      return fields.length ? [{ ...group, fields }] : [];
    });
  }, [form, search, changedOnly, hidden, epoch]);
}

/** The keys of the fields to hide. A field with a finding is shown even if its condition hides it. */
function hiddenKeys(state: State): string[] {
  const index = resultIndex(state);
  const troubled = new Set([...(index?.findings.keys() ?? [])].map(fieldKey));
  return [...(index?.hidden ?? [])].filter((key) => !troubled.has(key));
}

import * as Dropdown from '@radix-ui/react-dropdown-menu';
import { Check, ChevronsDownUp, ListTree } from 'lucide-react';
import { memo, type ReactElement, useRef } from 'react';
import type { Field, Form } from '../../fields/field.ts';
import { childrenOf, leavesOf } from '../../fields/form/tree.ts';
import { IconButton } from '../components/IconButton.tsx';
import { SeverityIcon, worstSeverity } from '../components/SeverityIcon.tsx';
import { goToField } from '../state/navigation.ts';
import { currentKey } from '../state/selectors.ts';
import { getState, setState } from '../state/store.ts';
import { changedFields, isFieldHidden, resultIndex } from './field-state.ts';
import { fieldKey, pruneFields, sectionId } from './field-tree.ts';
import { setCompact, useFormStore } from './form-store.ts';

/** A section with more fields than this lists the larger objects within it too. */
const LARGE_SECTION = 40;
const LARGE_OBJECT = 8;

/** The form's sections as a menu that leads to each, and how densely they are shown. */
export const Outline = memo(function Outline({ form }: { form: Form }): ReactElement {
  /** The field to go to once the menu has closed. Until then, the menu holds the focus. */
  const chosen = useRef<Field>(undefined);
  function leave(event: Event): void {
    if (!chosen.current) return;
    event.preventDefault();
    goToField(chosen.current.path);
    chosen.current = undefined;
  }
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>
        <IconButton icon={ListTree} label="Outline and density" className="outline-button" />
      </Dropdown.Trigger>
      <Dropdown.Content
        className="menu form-outline"
        align="start"
        sideOffset={4}
        collisionPadding={8}
        loop
        onCloseAutoFocus={leave}
      >
        <Items
          form={form}
          onChoose={(field) => {
            chosen.current = field;
          }}
        />
      </Dropdown.Content>
    </Dropdown.Root>
  );
});

interface ItemsProps {
  form: Form;
  onChoose: (first: Field | undefined) => void;
}

function Items({ form, onChoose }: ItemsProps): ReactElement {
  const compact = useFormStore((state) => state.compact);
  const state = getState();
  const isShown = (field: Field, parents: Field[]): boolean => !isFieldHidden(resultIndex(state), field, parents);
  const groups = form.groups
    .map((group) => ({ ...group, fields: pruneFields(group.fields, isShown) }))
    .filter(({ fields }) => fields.length);

  function entry(key: string, title: string, fields: Field[], nested = false): ReactElement {
    const leaves = leavesOf(fields);
    const changed = leaves.filter((field) => changedFields(state).has(field)).length;
    const severity = worstSeverity(leaves.flatMap((field) => resultIndex(state)?.findings.get(field) ?? []));
    return (
      <Dropdown.Item
        key={key}
        className="menu-item"
        data-nested={nested || undefined}
        textValue={title}
        onSelect={() => onChoose(leaves[0])}
      >
        <span>{title}</span>
        {severity && <SeverityIcon severity={severity} />}
        {changed > 0 && <span className="changed-count">{changed} changed</span>}
        <span className="count">{sizeOf(fields)}</span>
      </Dropdown.Item>
    );
  }

  function foldAll(): void {
    const closed = groups.map((group): [string, boolean] => [sectionId(currentKey(state), group), false]);
    setState(({ expanded }) => ({ expanded: new Map([...expanded, ...closed]) }));
  }

  return (
    <>
      <Dropdown.CheckboxItem className="menu-item" checked={compact} onCheckedChange={setCompact}>
        <span>Compact</span>
        {compact ? <Check aria-hidden /> : <span className="count">hides help</span>}
      </Dropdown.CheckboxItem>
      <Dropdown.Item className="menu-item" onSelect={foldAll}>
        <span>Fold all sections</span>
        <ChevronsDownUp aria-hidden />
      </Dropdown.Item>
      <Dropdown.Separator className="form-outline-rule" />
      {groups.flatMap(({ id, title, fields }) => [
        entry(id, title, fields),
        ...(sizeOf(fields) > LARGE_SECTION ? fields : [])
          .filter((field) => childrenOf(field) && sizeOf([field]) > LARGE_OBJECT)
          .map((field) => entry(`${id} ${fieldKey(field)}`, field.label, [field], true)),
      ])}
    </>
  );
}

function sizeOf(fields: Field[]): number {
  return leavesOf(fields).filter(({ otherKeys }) => !otherKeys).length;
}

import * as Dropdown from '@radix-ui/react-dropdown-menu';
import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface PickerProps {
  /** What is picked, such as "Project". */
  kind: string;
  icon: LucideIcon;
  current: string;
  status?: ReactNode;
  children: ReactNode;
}

/** A menu in the top bar that names what is on screen, and offers the others of its kind. */
export function Picker({ kind, icon: Icon, current, status, children }: PickerProps): ReactElement {
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger className="button picker" data-kind={kind} aria-label={`${kind}: ${current}`} title={kind}>
        <Icon aria-hidden /> <span>{current}</span> {status} <ChevronDown aria-hidden />
      </Dropdown.Trigger>
      <Dropdown.Content className="menu picker-menu" align="start" sideOffset={4} collisionPadding={8} loop>
        {children}
      </Dropdown.Content>
    </Dropdown.Root>
  );
}

interface PickerItemProps {
  role: 'menuitemradio' | 'menuitemcheckbox';
  checked: boolean;
  onSelect: () => void;
  description?: string;
  status?: ReactNode;
  children: string;
}

export function PickerItem({ role, checked, description, status, children, onSelect }: PickerItemProps): ReactElement {
  return (
    <Dropdown.Item
      className="menu-item picker-item"
      textValue={children}
      role={role}
      aria-checked={checked}
      onSelect={onSelect}
    >
      {role === 'menuitemradio' && checked && <Check className="picker-check" aria-hidden />}
      <span>{children}</span>
      {role === 'menuitemcheckbox' ? <span className="switch" /> : status}
      {description && <span className="help">{description}</span>}
    </Dropdown.Item>
  );
}

export function PickerSeparator(): ReactElement {
  return <Dropdown.Separator className="picker-separator" />;
}

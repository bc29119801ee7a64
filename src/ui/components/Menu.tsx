import * as Dropdown from '@radix-ui/react-dropdown-menu';
import type { ReactElement, ReactNode } from 'react';

export function Menu({ trigger, children }: { trigger: ReactElement; children: ReactNode }): ReactElement {
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{trigger}</Dropdown.Trigger>
      <Dropdown.Content
        className="menu"
        align="end"
        sideOffset={4}
        collisionPadding={8}
        loop
        onCloseAutoFocus={keepTakenFocus}
      >
        {children}
      </Dropdown.Content>
    </Dropdown.Root>
  );
}

/** A menu gives the focus back to its button shortly after it closes, unless the chosen item has moved it to an input. */
function keepTakenFocus(event: Event): void {
  if (document.activeElement?.matches('input, textarea, [role=textbox]')) event.preventDefault();
}

interface MenuItemProps {
  onSelect: () => void;
  description?: string | undefined;
  disabled?: boolean;
  children: string;
}

export function MenuItem({ description, children, ...item }: MenuItemProps): ReactElement {
  return (
    <Dropdown.Item className="menu-item" textValue={children} {...item}>
      {children}
      {description && <span className="help">{description}</span>}
    </Dropdown.Item>
  );
}

import * as Tabs from '@radix-ui/react-tabs';
import type { ReactElement, ReactNode } from 'react';

interface TabbedPaneProps<Id extends string> {
  label: string;
  tabs: Partial<Record<Id, string>>;
  current: Id;
  onSelect: (id: Id) => void;
  /** What stands in the header on either side of the tabs. */
  before?: ReactNode;
  after?: ReactNode;
  children: ReactNode;
}

export function TabbedPane<Id extends string>(props: TabbedPaneProps<Id>): ReactElement {
  const { label, tabs, current, onSelect, before, after, children } = props;
  return (
    <Tabs.Root className="pane" value={current} onValueChange={(id) => onSelect(id as Id)}>
      <div className="pane-head">
        {before}
        <Tabs.List className="tabs" aria-label={label}>
          {Object.entries<string | undefined>(tabs).map(([id, title]) => (
            <Tabs.Trigger key={id} value={id}>
              {title}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {after}
      </div>
      <Tabs.Content className="pane-body" value={current} tabIndex={-1}>
        {children}
      </Tabs.Content>
    </Tabs.Root>
  );
}

import { List } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { flushSync } from 'react-dom';
import { formatPath } from '../../../data/path.ts';
import { IconButton } from '../../components/IconButton.tsx';
import type { ControlProps } from './props.ts';
import { SelectControl, TextControl } from './SingleControls.tsx';

const ANY_SCALAR = { kind: 'scalar' } as const;

/** A select whose last choice turns it into a line of text, for a template or a value that nobody listed. */
export function OpenSelect(props: ControlProps<'select'>): ReactElement {
  const [isTyping, setTyping] = useState(false);

  function switchTo(typing: boolean): void {
    flushSync(() => setTyping(typing));
    const [input] = document.getElementsByName(formatPath(props.path));
    input?.focus();
    if (input instanceof HTMLInputElement) input.select();
  }

  if (!isTyping) return <SelectControl {...props} onOther={() => switchTo(true)} />;
  return (
    <div className="open-select">
      <TextControl {...props} control={ANY_SCALAR} />
      <IconButton icon={List} label={`Choose ${props.label} from the list`} onClick={() => switchTo(false)} />
    </div>
  );
}

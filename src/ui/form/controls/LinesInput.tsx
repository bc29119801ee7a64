import type { ComponentProps, ReactElement } from 'react';
import { countNewlines } from '../../../data/text.ts';

interface LinesInputProps extends Omit<ComponentProps<'textarea'>, 'value'> {
  value: string;
}

/** A text area that grows with its lines. `field-sizing` does that where the browser has it, and `rows` elsewhere. */
export function LinesInput(props: LinesInputProps): ReactElement {
  const rows = countNewlines(props.value || props.placeholder || '') + 1;
  return <textarea {...props} className="wide" rows={rows} wrap="off" />;
}

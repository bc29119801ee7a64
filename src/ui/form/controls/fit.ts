import { isObject, type Json } from '../../../data/json.ts';
import type { Control } from '../../../fields/field.ts';

/** Whether the control can show the value without losing any of it. */
export function fits(control: Control, value: Json | undefined): boolean {
  if (value === undefined || value === null) return true;
  switch (control.kind) {
    case 'switch':
      return typeof value === 'boolean';
    case 'text':
      return control.multiline ? typeof value !== 'object' : isOneLine(value);
    case 'select':
    case 'number':
    case 'scalar':
      return isOneLine(value);
    case 'list':
      return Array.isArray(value) && value.every((item) => fits(control.item, item));
    case 'map':
    case 'resources':
    case 'struct':
    case 'object':
      return isObject(value);
    case 'rows':
      return Array.isArray(value) && value.every(isObject);
    case 'variants':
    case 'yaml':
      return true;
  }
}

/** A control for a value that does not fit its own, such as an expression in place of a switch. */
export function controlFor(value: Json | undefined): Control {
  if (typeof value === 'object') return { kind: 'yaml' };
  return isOneLine(value) ? { kind: 'scalar' } : { kind: 'text', multiline: true };
}

/**
 * Whether a control comes with a YAML view. Rows do, since such lists are often pasted. So does an inferred control
 * that cannot enter all that the field's `own` one can.
 */
export function hasYamlView(own: Control, shown: Control): boolean {
  if (shown.kind === 'rows') return true;
  return shown !== own && (own.kind === 'yaml' || /^(struct|list|map|switch)$/.test(shown.kind));
}

function isOneLine(value: Json | undefined): boolean {
  return typeof value === 'string' ? !/[\r\n]/.test(value) : typeof value !== 'object';
}

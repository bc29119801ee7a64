import type { Path } from '../data/path.ts';
import type { Problem } from './checks/check.ts';
import type { Manifest } from './manifest.ts';

const MAX_SHOWN = 80;

function shorten(text: string): string {
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

/** Formats a field as kubectl does, but drops the long prefix that leads to a pod's spec. */
function formatField(path: Path): string {
  return path
    .map((step) => (typeof step === 'number' || !/^[-$\w]+$/.test(step) ? `[${shorten(String(step))}]` : `.${step}`))
    .join('')
    .replace(/^\.(spec\.jobTemplate\.)?spec\.template\.spec\.|^\./, '');
}

/** Names the object, the field and its value. The content of a Secret is never shown. */
export function describeProblem({ kind, name }: Manifest, { at, message, ofKey }: Problem): string {
  const object = `${kind} ${shorten(name)}`.trim();
  const { path, value } = at;
  if (!path.length) return `${object} ${message}.`;
  if (ofKey)
    return `${object}: the key ${JSON.stringify(shorten(at.name))} of ${formatField(at.parent.path)} ${message}.`;
  const secret = kind === 'Secret' && (path[0] === 'data' || path[0] === 'stringData');
  const hidden = secret || value === undefined || value === '' || typeof value === 'object';
  const shown = hidden ? '' : ` (${JSON.stringify(typeof value === 'string' ? shorten(value) : value)})`;
  return `${object}: ${formatField(path)}${shown} ${message}.`;
}

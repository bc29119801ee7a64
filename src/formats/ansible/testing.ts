import type { Files } from '../../data/files.ts';
import { layersOf } from '../../data/layer.ts';
import { encodeText } from '../../data/text.ts';
import type { Addon, RenderInput } from '../addon.ts';
import { ansibleFormat } from './format.ts';

export function filesOf(texts: Record<string, string>): Files {
  return new Map(Object.entries(texts).map(([name, text]) => [name, encodeText(text)]));
}

/** Opens an entry as the app does: only the selected files are loaded. */
export function open(texts: Record<string, string>, entry?: string): Addon {
  const files = filesOf(texts);
  const path = entry ?? ansibleFormat.entries(files)[0]?.path ?? '';
  return ansibleFormat.load(ansibleFormat.select(files, path), path, 'demo');
}

/** `values` is one values text, or files by name. */
export function inputOf(
  values: string | Record<string, string> = '',
  { set = [], ...rest }: Partial<RenderInput> & { set?: string[] } = {},
): RenderInput {
  const texts = typeof values === 'string' ? { 'values.yaml': values } : values;
  const files = Object.entries(texts).map(([name, text]) => ({ name, text }));
  return { layers: layersOf(files, set), settings: {}, kubeVersion: '1.34.0', seed: new Uint8Array(32), ...rest };
}

export function print(addon: Addon, input: RenderInput = inputOf()): string {
  return addon
    .render(input)
    .parts.map(({ printed, text }) => (printed ? text : ''))
    .join('');
}

export function manifest(name: string, kind = 'ConfigMap'): string {
  return `apiVersion: v1\nkind: ${kind}\nmetadata:\n  name: ${name}\n`;
}

/** The names of the objects that an addon prints, in order. */
export function printedNames(addon: Addon, input?: RenderInput): string[] {
  return [...print(addon, input).matchAll(/^ {2}name: (.*)$/gm)].map(([, name = '']) => name);
}

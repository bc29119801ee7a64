import type { TextFile } from './files.ts';

export const SET_FLAGS = ['set', 'setString', 'setJson', 'setLiteral'] as const;

/** `--set`, or one of its variants that read the value as text, as JSON, or with no escapes. */
export type SetFlag = (typeof SET_FLAGS)[number];

export const SET_OPTIONS: Readonly<Record<SetFlag, string>> = {
  set: '--set',
  setString: '--set-string',
  setJson: '--set-json',
  setLiteral: '--set-literal',
};

/** Arguments of one flag, such as `replicas=3`, in the syntax of the addon's tool. */
export interface SetLayer {
  readonly name: string;
  readonly flag: SetFlag;
  readonly assignments: readonly string[];
}

/**
 * One source of values. In a list of layers, later ones win. Layers are never merged into one text and parsed again,
 * because that changes types: Helm reads `3000000` as an integer from `--set`, and as a float from a file.
 */
export type Layer = TextFile | SetLayer;

export function isTextLayer<T extends Layer>(layer: T): layer is Extract<T, TextFile> {
  return 'text' in layer;
}

/** The layers of a command line: its values files, and then its `--set` arguments. */
export function layersOf(files: readonly TextFile[], assignments: readonly string[] = []): Layer[] {
  return assignments.length ? [...files, { name: '--set', flag: 'set', assignments }] : [...files];
}

/** Returns the only layer if it is a values text. Undefined if there are several layers, or only `--set` arguments. */
export function onlyText([first, second]: readonly Layer[]): TextFile | undefined {
  return first && !second && isTextLayer(first) ? first : undefined;
}

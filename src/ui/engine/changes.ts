import type { AddonResult, Output } from '../../workspace/engine-api.ts';
import { applyPatch, makePatch, type Patch } from './patch.ts';

/** How one addon's result differs from the one that was sent before it. */
export interface Change {
  key: string;
  /** Absent when the result is the same. */
  update?: {
    /** For all but the text. */
    patch: Patch;
    /** The text, which can be megabytes. A number stands for that piece of the previous text. */
    pieces: (string | number)[];
  };
}

interface Known {
  result: AddonResult;
  pieces: readonly string[];
}

/** The worker's end. Each list of changes must reach the one `ChangeReader`, in order. */
export class ChangeWriter {
  private known = new Map<string, Known>();

  /** `piecesOf` cuts a result's text so that an edit leaves most pieces as they are. */
  constructor(private readonly piecesOf: (result: AddonResult) => readonly string[]) {}

  write(results: readonly AddonResult[]): Change[] {
    const earlier = this.known;
    this.known = new Map(results.map((result) => [result.key, { result, pieces: this.piecesOf(result) }]));
    return [...this.known].map(([key, { result, pieces }]) => {
      const before = earlier.get(key);
      if (before?.result === result) return { key };
      const indexes = new Map(before?.pieces.map((piece, index) => [piece, index]));
      const patch = makePatch(before && withText(before.result, ''), withText(result, ''));
      return { key, update: { patch, pieces: pieces.map((piece) => indexes.get(piece) ?? piece) } };
    });
  }
}

const outputPieces = new WeakMap<Output, readonly string[]>();

/** An output's text as whole lines, in pieces that keep their identity while they do not change. */
export function textPieces(output: Output): readonly string[] {
  if (!outputPieces.has(output)) outputPieces.set(output, [output.text]);
  return outputPieces.get(output) as readonly string[];
}

/** A text whose objects are not known yet. */
export function uncheckedOutput(pieces: readonly string[]): Output {
  const output = { text: concatenate(pieces), objects: [], upgradable: false };
  outputPieces.set(output, pieces);
  return output;
}

/** Unlike `join`, this copies nothing until someone reads the text. */
function concatenate(pieces: readonly string[]): string {
  return pieces.reduce((text, piece) => text + piece, '');
}

/** The page's end. */
export class ChangeReader {
  private known = new Map<string, Known>();

  /** The results that changed. */
  read(changes: readonly Change[]): AddonResult[] {
    const earlier = this.known;
    this.known = new Map();
    return changes.flatMap(({ key, update }) => {
      const before = earlier.get(key);
      if (!update) {
        this.known.set(key, before as Known);
        return [];
      }
      const pieces = update.pieces.map((piece) =>
        typeof piece === 'string' ? piece : (before?.pieces[piece] as string),
      );
      const result = applyPatch(before?.result, update.patch) as AddonResult;
      this.known.set(key, { result, pieces });
      const whole = withText(result, concatenate(pieces));
      if (whole.output) outputPieces.set(whole.output, pieces);
      return whole;
    });
  }
}

function withText(result: AddonResult, text: string): AddonResult {
  return result.output ? { ...result, output: { ...result.output, text } } : result;
}

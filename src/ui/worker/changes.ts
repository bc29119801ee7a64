import { concatenate } from '../../data/text.ts';
import type { AddonResult } from '../../pipeline/result.ts';
import { applyPatch, makePatch, type Patch } from './patch.ts';

/** How one addon's result differs from the one that was sent before it. */
export interface Change {
  key: string;
  /** Absent when the result is the same. */
  update?: {
    /** The changes to everything but the output's text. */
    patch: Patch;
    /** The output's text, which can be megabytes. A number is the index of an unchanged piece of the previous text. */
    pieces: (string | number)[];
  };
}

/** Encodes results as changes, in the worker. Every list of changes must reach the one `ChangeReader`, in order. */
export class ChangeWriter {
  private known = new Map<string, AddonResult>();

  write(results: readonly AddonResult[]): Change[] {
    const earlier = this.known;
    this.known = new Map(results.map((result) => [result.key, result]));
    return results.map((result) => {
      const { key, output } = result;
      const before = earlier.get(key);
      if (before === result) return { key };
      const indexes = new Map(before?.output?.pieces.map((piece, index) => [piece, index]));
      const patch = makePatch(before && withPieces(before, []), withPieces(result, []));
      return { key, update: { patch, pieces: output?.pieces.map((piece) => indexes.get(piece) ?? piece) ?? [] } };
    });
  }
}

/** Rebuilds the results from a `ChangeWriter`'s changes, in the page. */
export class ChangeReader {
  private known = new Map<string, AddonResult>();

  /** The results that changed. */
  read(changes: readonly Change[]): AddonResult[] {
    const earlier = this.known;
    this.known = new Map();
    return changes.flatMap(({ key, update }) => {
      const before = earlier.get(key);
      if (!update) {
        this.known.set(key, before as AddonResult);
        return [];
      }
      const pieces = update.pieces.map((piece) =>
        typeof piece === 'string' ? piece : (before?.output?.pieces[piece] as string),
      );
      const result = withPieces(applyPatch(before, update.patch) as AddonResult, pieces);
      this.known.set(key, result);
      return result;
    });
  }
}

function withPieces(result: AddonResult, pieces: readonly string[]): AddonResult {
  return result.output ? { ...result, output: { ...result.output, text: concatenate(pieces), pieces } } : result;
}

import { Budget } from '../../budget.ts';
import type { Funcs } from '../func.ts';
import type { Source, Tree } from './nodes.ts';
import { parse } from './parse.ts';

type Parsed = { source: Source; trees: Map<string, Tree> };

/** How many characters of `tpl` texts stay parsed. Typing in such a value makes a new text with each key. */
const TEXTS_SIZE = 2_000_000;

/** Parses each file and each text once, for one table of functions. */
export class ParseCache {
  private readonly files = new Map<string, Parsed>();
  private readonly texts = new Map<string, Parsed>();
  private textsSize = 0;
  /** The parsed files stay in memory together, so they share one budget. */
  private readonly filesBudget = new Budget();

  constructor(private readonly funcs: Funcs) {}

  file(name: string, text: string): Map<string, Tree> {
    const cached = this.files.get(name);
    if (cached?.source.text === text) return cached.trees;
    return this.parseInto(this.files, name, { name, text, isFile: true }, this.filesBudget);
  }

  text(name: string, text: string, budget: Budget): Map<string, Tree> {
    const cached = this.texts.get(text);
    if (cached?.source.name === name) return cached.trees;
    budget.allocate(10);
    this.textsSize += text.length;
    if (this.textsSize > TEXTS_SIZE) {
      this.texts.clear();
      this.textsSize = text.length;
    }
    return this.parseInto(this.texts, text, { name, text, isFile: false }, budget);
  }

  private parseInto(cache: Map<string, Parsed>, key: string, source: Source, budget: Budget): Map<string, Tree> {
    const trees = parse(source, this.funcs, budget);
    cache.set(key, { source, trees });
    return trees;
  }
}

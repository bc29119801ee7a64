import { Budget } from '../../budget.ts';
import { MeteredCache } from '../../metered-cache.ts';
import type { Funcs } from '../func.ts';
import type { Tree } from './nodes.ts';
import { parse } from './parse.ts';

type Trees = Map<string, Tree>;

/** Parses each file and each `tpl` text once, for one table of functions. */
export class ParseCache {
  private readonly files = new Map<string, { text: string; trees: Trees }>();
  /** The parsed files stay in memory together, so they share one budget. */
  private readonly filesBudget = new Budget();
  /** This one is bounded, because typing in a value that goes to `tpl` makes a new text with each keystroke. */
  private readonly texts = new MeteredCache<Trees>({ maxSize: 8_000_000 });

  constructor(private readonly funcs: Funcs) {}

  file(name: string, text: string): Trees {
    const cached = this.files.get(name);
    if (cached?.text === text) return cached.trees;
    const trees = parse({ name, text, isFile: true }, this.funcs, this.filesBudget);
    this.files.set(name, { text, trees });
    return trees;
  }

  text(name: string, text: string, budget: Budget): Trees {
    return this.texts.get(budget, `${name}\0${text}`, () => {
      budget.allocate(10);
      return parse({ name, text, isFile: false }, this.funcs, budget);
    });
  }
}

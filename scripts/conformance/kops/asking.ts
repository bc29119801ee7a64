import type { TextFile } from '../../../src/data/files.ts';
import { layersOf } from '../../../src/data/layer.ts';
import type { Addon } from '../../../src/formats/addon.ts';
import { TemplateError } from '../../../src/template/errors.ts';
import { renderKops } from './objects.ts';
import type { TestCluster } from './test-clusters.ts';

interface Attempt {
  /** The output. It is absent if the addon asked for a value for which we have no answer. */
  text?: string;
  asked: string[];
}

/** Renders with nothing typed in, and answers only what the addon asks for. */
export function renderAsking(addon: Addon, files: TextFile[], cluster?: TestCluster, asked: string[] = []): Attempt {
  const answers = asked.map((name) => ({ name, text: JSON.stringify(cluster?.answers.get(name)) }));
  try {
    return { text: renderKops(addon, layersOf([...files, ...answers], cluster?.process ?? [])), asked };
  } catch (error) {
    const path = (error instanceof TemplateError && error.field) || [];
    const field = path.slice(0, path[0] === 'spec' || path[0] === 'functions' ? 2 : 1).join('.');
    if (!field || asked.includes(field)) throw error;
    const all = [...asked, field];
    return cluster?.answers.has(field) ? renderAsking(addon, files, cluster, all) : { asked: all };
  }
}

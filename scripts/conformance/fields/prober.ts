import type { Files } from '../../../src/data/files.ts';
import { InputError } from '../../../src/data/input-error.ts';
import type { Json, JsonObject } from '../../../src/data/json.ts';
import { getAt, type Path } from '../../../src/data/path.ts';
import { leavesOf } from '../../../src/data/path-set.ts';
import { withValue } from '../../../src/data/update.ts';
import type { Addon, Rendering } from '../../../src/formats/addon.ts';
import { loadAddon } from '../../../src/formats/index.ts';
import { type Manifest, readManifests } from '../../../src/kube/manifest.ts';
import { TemplateError } from '../../../src/template/errors.ts';
import { pathsOf, traceLines } from '../../../src/template/trace.ts';

export const KUBE_VERSION = '1.34.0';

export interface Setting {
  path: Path;
  value: Json;
}

/** A value that a render printed, unchanged, as one scalar of an object. */
export interface Sighting {
  value: Path;
  manifest: Manifest;
  place: Path;
}

export function withSettings(base: JsonObject, settings: readonly Setting[]): JsonObject {
  return settings.reduce((values: Json, { path, value }) => withValue(values, path, value), base) as JsonObject;
}

/** Finds out where values land by rendering a chart, which owes nothing to the inference that it measures. */
export class Prober {
  private readonly renderer: Addon['render'];
  private readonly seen = new Set<string>();

  constructor(files: Files) {
    // A schema would refuse the probes.
    const addon = loadAddon(new Map([...files].filter(([path]) => !path.endsWith('values.schema.json'))), '', 'chart');
    this.renderer = (input) => addon.render(input);
  }

  /** Undefined where the chart refuses the values. */
  render(values: JsonObject): Rendering | undefined {
    const layers = [{ name: 'values.yaml', text: JSON.stringify(values) }];
    try {
      const settings = { release: 'rel', namespace: 'demo' };
      return this.renderer({ layers, settings, kubeVersion: KUBE_VERSION, seed: new Uint8Array(32) });
    } catch (error) {
      if (error instanceof TemplateError || error instanceof InputError) return undefined;
      throw error;
    }
  }

  /** Renders with all the settings, and with halves of any set that fails. Returns those that fail alone. */
  tryAll(base: JsonObject, settings: readonly Setting[], visit: (rendering: Rendering) => void): Setting[] {
    if (!settings.length) return [];
    const rendering = this.render(withSettings(base, settings));
    if (rendering) visit(rendering);
    if (rendering || settings.length === 1) return rendering ? [] : [...settings];
    const half = settings.length >> 1;
    return [settings.slice(0, half), settings.slice(half)].flatMap((part) => this.tryAll(base, part, visit));
  }

  /** The base with as many of the settings as render together. */
  withMost(base: JsonObject, settings: readonly Setting[]): JsonObject {
    const all = withSettings(base, settings);
    if (!settings.length || this.render(all)) return all;
    const half = settings.length >> 1;
    return half ? this.withMost(this.withMost(base, settings.slice(0, half)), settings.slice(half)) : base;
  }

  /** What the trace shows, in the documents that no earlier call has seen. */
  *sightings({ parts, values }: Rendering): Iterable<Sighting> {
    for (const part of parts) {
      if (!part.printed || this.seen.has(part.text) || part.text.includes('openAPIV3Schema')) continue;
      this.seen.add(part.text);
      const lines = traceLines(part);
      for (const manifest of readManifests(part.text, part.parsed).manifests) {
        for (const { path: place, value: printed } of leavesOf(manifest.object, 'list-items')) {
          if (printed === null || printed === '' || typeof printed === 'object') continue;
          for (const value of pathsOf(lines[manifest.lineOf(place) - 1]?.data)) {
            if (String(getAt(values, value)) === String(printed)) yield { value, manifest, place };
          }
        }
      }
    }
  }
}

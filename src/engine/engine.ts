import type { Files } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import { decodeText } from '../data/text.ts';
import { formatValues } from '../data/yaml/edit.ts';
import { readValues } from '../data/yaml/values.ts';
import { applySet, joinObjects } from '../interop/bundle/apply-set.ts';
import { makeBundle } from '../interop/bundle/bundle.ts';
import { exportedValues, installCommand } from '../interop/bundle/hand-back.ts';
import { summarize } from '../kube/overview/summarize.ts';
import { crdsOf, Evaluator, requireDraft, type Slot } from '../pipeline/evaluator.ts';
import { verdictOf } from '../pipeline/judge.ts';
import { linesOfField, originOf } from '../pipeline/origins.ts';
import { parseTarget } from '../pipeline/render.ts';
import { placedManifests, previewPieces } from '../pipeline/sections.ts';
import { freeKey, MAX_ADDONS } from '../project/names.ts';
import type { AddonEntry, AddonSource, Workspace } from '../project/project.ts';
import { restoreSaved } from '../project/saved/restore.ts';
import { makeLink, makeStored } from '../project/saved/share.ts';
import { readChartIndex } from '../sources/chart-index.ts';
import { compareAddons } from '../sources/compare.ts';
import { describeAddon, identifyAddon, summarizeAddon } from '../sources/describe.ts';
import { Library } from '../sources/library.ts';
import { inspectFiles, openChartArchive, openSource } from '../sources/open.ts';
import type { Engine } from './protocol.ts';

interface EngineOptions {
  /** The files of each built-in by id, in the order in which to list them. */
  builtins: ReadonlyMap<string, Files>;
  /** 32 secret random bytes, from which all generated keys and passwords come. */
  seed: Uint8Array;
}

export function createEngine({ builtins, seed }: EngineOptions): Engine {
  return createEngineOn(new Library(builtins), seed);
}

/** For a caller that also loads addons itself, and wants each loaded once. */
export function createEngineOn(library: Library, seed: Uint8Array): Engine {
  const evaluator = new Evaluator(library, seed);

  function slotOf(workspace: Workspace, key: string): Slot {
    const slot = evaluator.render(workspace).find(({ entry }) => entry.key === key);
    if (!slot) throw new InputError(`the workspace has no addon ${key}`);
    return slot;
  }

  return {
    listBuiltins: () =>
      [...library.builtins.keys()].map((id) => ({
        id,
        ...summarizeAddon(library.load({ kind: 'builtin', id }).addon),
      })),
    inspect: (files, name) => inspectFiles(files, name, library),
    async openSource(files, entry, name) {
      const source = await openSource(files, entry, name);
      library.filesOf(source);
      return source;
    },
    openChartArchive,
    readChartIndex,
    remember: (source) => void library.filesOf(source),
    createEntry: (workspace, source) => createEntry(workspace, source, library),
    identify: (source) => identifyAddon(library.load(source).addon, source.kind === 'builtin'),
    describe: (source) => describeAddon(library.load(source), source.kind === 'builtin'),
    templateText: (source, file) => library.load(source).addon.templates.find(({ name }) => name === file)?.text ?? '',
    importValues(source, files) {
      const texts = [...files].map(([name, bytes]) => ({ name, text: decodeText(bytes) }));
      return library.load(source).addon.combineValues({ files: texts, set: [] });
    },
    compareSources(before, after, values) {
      const next = library.load(after);
      return compareAddons(library.load(before), next, readValues(values, next.addon.dialect));
    },

    firstText: (entry, kubeVersion) => evaluator.renderAhead(entry, kubeVersion),
    evaluate: (workspace) => evaluator.evaluate(workspace),
    traceLine(workspace, key, line) {
      const { draft } = slotOf(workspace, key);
      return draft?.rendered && originOf(draft.rendered, line, draft.loaded.fields.pathSet);
    },
    linesOf(workspace, key, field) {
      const rendered = slotOf(workspace, key).draft?.rendered;
      return rendered ? linesOfField(rendered, field) : { printed: [], decided: [] };
    },
    manifestsOf(entry, kubeVersion) {
      const rendered = library.filesOf(entry.source) && evaluator.renderAside(entry, kubeVersion).rendered;
      return rendered && previewPieces(rendered).join('');
    },
    verdictOn(workspace, key, kubeVersion) {
      const { entry, draft } = slotOf(workspace, key);
      if (!draft) return { verdict: 'unchecked', reason: 'The addon is not loaded.' };
      const own = new Set(crdsOf(draft));
      const other = kubeVersion === workspace.kubeVersion ? draft : evaluator.renderAside(entry, kubeVersion);
      return verdictOf(other, [...evaluator.crds.filter((crd) => !own.has(crd)), ...crdsOf(other)]);
    },
    overview(workspace, key) {
      const rendered = slotOf(workspace, key).draft?.rendered;
      const { minor } = parseTarget(workspace.kubeVersion);
      return summarize(rendered ? placedManifests(rendered) : [], rendered?.rendering.namespace ?? 'default', minor);
    },

    applyText(workspace, key) {
      const slots = key === undefined ? evaluator.render(workspace) : [slotOf(workspace, key)];
      return joinObjects(applySet(slots, evaluator.crds).objects);
    },
    exportValues: (workspace, key) => exportedValues(requireDraft(slotOf(workspace, key))),
    installCommand(workspace, key) {
      const { draft } = slotOf(workspace, key);
      return draft && installCommand(draft);
    },
    bundle(workspace) {
      const slots = evaluator.render(workspace);
      return makeBundle(workspace.kubeVersion, slots, evaluator.crds);
    },
    link: (workspace) => makeLink(workspace.kubeVersion, evaluator.render(workspace), library),
    store: (workspace, lastParsed = {}) => makeStored(workspace.kubeVersion, evaluator.render(workspace), lastParsed),
    restore: (saved) => restoreSaved(saved, library),
  };
}

function createEntry({ addons }: Workspace, source: AddonSource, library: Library): AddonEntry {
  if (addons.length >= MAX_ADDONS)
    throw new InputError(`a workspace holds no more than the limit of ${MAX_ADDONS} addons`);
  const loaded = library.load(source);
  const { name, version, dialect } = loaded.addon;
  const preset = source.kind === 'builtin' ? loaded.fields.form.presets[0] : undefined;
  return {
    key: freeKey(
      source.kind === 'builtin' ? source.id : name,
      addons.map(({ key }) => key),
    ),
    source,
    version,
    values: preset ? formatValues(preset.values, dialect) : '',
    settings: {},
    missingSecrets: [],
  };
}

import type { Files } from '../data/files.ts';
import { InputError, unlessBadInput } from '../data/input-error.ts';
import { decodeText, stretchAt } from '../data/text.ts';
import { makeBundle } from '../interop/bundle/bundle.ts';
import {
  type ExportedText,
  exportedCommand,
  exportedManifests,
  exportedValues,
  ownToolNotes,
} from '../interop/bundle/hand-back.ts';
import { summarize } from '../kube/overview/summarize.ts';
import { crdsOf, type RunEnvironment } from '../pipeline/evaluator.ts';
import { Evaluators } from '../pipeline/evaluators.ts';
import { inferForm, waitsOf } from '../pipeline/inference.ts';
import { verdictOf } from '../pipeline/judge.ts';
import { linesOfField, originOf } from '../pipeline/origins.ts';
import { draftPatch, imageNames } from '../pipeline/patches/draft.ts';
import { Pipeline } from '../pipeline/pipeline.ts';
import type { Run } from '../pipeline/run.ts';
import { placedManifests, previewPieces } from '../pipeline/sections.ts';
import type { Environment, Installation } from '../project/resolve.ts';
import { restoreFolder, restoreSaved } from '../project/saved/restore.ts';
import { compareAddons } from '../sources/compare.ts';
import { describeAddon, identifyAddon } from '../sources/describe.ts';
import type { GuideTexts } from '../sources/guide.ts';
import { Library } from '../sources/library.ts';
import { contentsOf, openSource, unpackFiles } from '../sources/open.ts';
import { sortFiles } from '../sources/picked.ts';
import { isSameAddon } from '../sources/same-addon.ts';
import { createChangesEngine } from './changes/lazy.ts';
import type { Engine, TextRequest } from './protocol.ts';
import { saveProject } from './save.ts';

/** `builtins` are the files of each built-in by id, in the order in which to list them. */
export function createEngine(builtins: ReadonlyMap<string, Files>, guides?: GuideTexts): Engine {
  return createEngineOn(new Evaluators(new Library(builtins, guides)));
}

/** An engine on existing evaluators, for a caller in the same thread that also uses them directly. */
export function createEngineOn(evaluators: Evaluators): Engine {
  const { library } = evaluators;
  /** Renders what is not in the project, which would spoil what the project's pipelines reuse from edit to edit. */
  let aside: Pipeline | undefined;

  function runAside(installation: Installation): Run | undefined {
    aside ??= new Pipeline(library, installation);
    aside.update(evaluators.withOffer(installation));
    return aside.run();
  }

  function runOf(environment: Environment, key: string): Run | undefined {
    return pipelineIn(evaluators.run(environment), key).run();
  }

  return {
    inspect(given, name) {
      const files = unpackFiles(given, name);
      const restored = restoreFolder(files, library);
      return restored ? { kind: 'project', restored } : contentsOf(files, name);
    },
    sortFiles,
    async openSource(files, entry, name) {
      const opened = await openSource(files, entry, name);
      library.provide(opened);
      return opened;
    },
    importReleases: async (files, kubeVersion) =>
      (await import('../interop/import/import.ts')).importFiles(files, kubeVersion),
    provide: (provided) => library.provide(provided),
    isSameAddon: (wanted, offered) => isSameAddon(wanted, offered, library),
    identify: (source) => identifyAddon(source, library),
    describe: (source) => describeAddon(source, library),
    infer(source, others, kubeVersion) {
      const addons = others.flatMap((other) => unlessBadInput(() => library.load(other).addon) ?? []);
      return inferForm(library.load(source), addons, kubeVersion);
    },
    waitsOf: (installation, fields) => waitsOf(library.load(installation.source), installation, fields),
    templateText: (source, file) => library.load(source).addon.templates.find(({ name }) => name === file)?.text ?? '',
    readOverrides: (source, layers) => library.load(source).addon.readOverrides(layers),
    importValues: (source, files) =>
      library.load(source).addon.combineValues([...files].map(([name, bytes]) => ({ name, text: decodeText(bytes) }))),
    compareSources({ source, layers, settings }, after) {
      const next = library.load(after);
      return compareAddons(library.load(source), next, next.addon.readOverrides(layers, settings));
    },

    firstText: (installation) => evaluators.pipelineOf(installation).firstText(),
    evaluate: (environment) => evaluators.evaluate(environment),
    review: (environment) => evaluators.review(environment),
    traceLine(environment, key, line) {
      const run = runOf(environment, key);
      return run?.rendering && originOf(run.sections, line, run.loaded.fields.pathSet);
    },
    draftPatch: (environment, key, line) => draftPatch(runOf(environment, key)?.sections ?? [], line),
    imageNames: (environment, key) => imageNames(runOf(environment, key)?.sections ?? []),
    linesOf: (environment, key, field) => linesOfField(runOf(environment, key)?.sections ?? [], field),
    manifestsOf(installation) {
      const run = runAside(installation);
      return run?.rendering && previewPieces(run.sections).join('');
    },
    verdictOn(environment, key, kubeVersion) {
      const all = evaluators.run(environment);
      const run = pipelineIn(all, key).run();
      const other =
        run && kubeVersion !== environment.kubeVersion ? runAside({ ...run.installation, kubeVersion }) : run;
      if (!other) return { verdict: 'unchecked', reason: 'The addon is not loaded.' };
      const own = new Set(crdsOf(run));
      return verdictOf(other, [...all.crds.filter((crd) => !own.has(crd)), ...crdsOf(other)]);
    },
    overview(environment, key) {
      const pipeline = pipelineIn(evaluators.run(environment), key);
      const { sections, rendering, target } = pipeline.lastRendered ?? pipeline.requireRendered();
      const overview = summarize(placedManifests(sections), rendering.namespace, target.minor);
      const offsets = sections.map(({ offset }) => offset);
      const objects = overview.objects.map((object) =>
        object.line ? { ...object, file: sections[stretchAt(offsets, object.line - 1)]?.part.file } : object,
      );
      return { ...overview, objects };
    },

    ...createChangesEngine(evaluators, runAside),

    exportText: (environment, request) => exportText(evaluators.run(environment), request),
    bundle: (project, environment) => makeBundle(project, environment, evaluators),
    exportFor: async (project, request) =>
      (await import('../interop/export/zip.ts')).zipExport(project, request, evaluators),
    save: (project, request) => saveProject(project, request, evaluators),
    restore: (saved) => restoreSaved(saved, library),
  };
}

function pipelineIn({ pipelines }: RunEnvironment, key: string): Pipeline {
  const pipeline = pipelines.find(({ installation }) => installation.key === key);
  if (!pipeline) throw new InputError(`the environment has no addon ${key}`);
  return pipeline;
}

function exportText(all: RunEnvironment, { kind, key }: TextRequest): ExportedText {
  if (kind === 'command') return exportedCommand(pipelineIn(all, key).requireRendered());
  if (kind === 'values') {
    const run = pipelineIn(all, key).requireRun();
    return { ...exportedValues(run), notes: ownToolNotes(run) };
  }
  const pipelines = key === undefined ? all.pipelines : [pipelineIn(all, key)];
  return exportedManifests(
    pipelines.map((pipeline) => pipeline.requireRendered()),
    all.crds,
  );
}

import type { Finding, PatchPlace } from '../../data/finding.ts';
import { isTextLayer, type Layer } from '../../data/layer.ts';
import { getAt, type Path } from '../../data/path.ts';
import type { OutputObject } from '../../pipeline/result.ts';
import type { Scope } from '../../project/resolve.ts';
import { locateField, locateFinding, sectionId } from '../form/field-tree.ts';
import { editedLayer, overridesOf } from './layers.ts';
import { markObject, objectIndexAt } from './objects.ts';
import {
  currentDescription,
  currentInstallation,
  currentKey,
  currentObject,
  currentOutput,
  soleMark,
} from './selectors.ts';
import { type Baseline, getState, type InputTab, type OutputTab, type Pane, type State, setState } from './store.ts';

const WHOLE_FORM = { pane: 'input', inputTab: 'form', search: '', changedOnly: false } as const;

export function selectAddon(selected: string): void {
  setState({
    selected,
    pane: 'input',
    search: '',
    changedOnly: false,
    focusedField: undefined,
    previewLine: 1,
    templateFile: undefined,
    openPatch: 0,
  });
}

export function showPane(pane: Pane): void {
  setState({ pane });
}

export function showInput(inputTab: InputTab): void {
  setState({ inputTab, pane: 'input' });
}

export function showOutput(outputTab: OutputTab): void {
  setState({ outputTab, pane: 'output' });
}

export function showTemplate(templateFile: string): void {
  setState({ templateFile });
}

export function setPreviewLine(previewLine: number): void {
  if (previewLine !== getState().previewLine) setState({ previewLine });
}

export function filterFields(filter: { search: string } | { changedOnly: boolean }): void {
  setState(filter);
}

export function setExpanded(id: string, open: boolean): void {
  setState(({ expanded }) => ({ expanded: new Map(expanded).set(id, open) }));
}

export function focusField(focusedField: Path | undefined): void {
  setState({ focusedField });
}

/** Unfolds the field that holds the path, and focuses it. False when the form has none. */
export function goToField(path: Path, finding?: Finding): boolean {
  const state = getState();
  const form = currentDescription(state)?.form;
  const found = form && (finding ? locateFinding(form, finding) : locateField(form, path));
  if (!found) return false;
  const expanded = new Map(state.expanded);
  for (const section of [found.group, ...found.parents]) expanded.set(sectionId(currentKey(state), section), true);
  const destination = { kind: 'field', field: found.field, path } as const;
  setState({ ...WHOLE_FORM, expanded, destination });
  return true;
}

function withSoleObject(state: State, object: OutputObject | undefined): Pick<State, 'soleObjects'> {
  const soleObjects = new Map(state.soleObjects);
  if (object) soleObjects.set(currentKey(state), markObject(currentOutput(state)?.objects ?? [], object));
  else soleObjects.delete(currentKey(state));
  return { soleObjects };
}

/** Has the manifests show one object alone or, without one, all again. It leaves the pane and the focus as they are. */
export function showAlone(object: OutputObject | undefined, line = (object ?? currentObject(getState()))?.line): void {
  setState((state) => ({
    ...withSoleObject(state, object),
    ...(line !== undefined && { previewLine: line, destination: { kind: 'manifests', line, focus: false } }),
  }));
}

/** Where one object is shown alone, that of the line takes its place. A line outside all objects brings all back. */
export function goToLine(line: number, { focus } = { focus: true }): void {
  const state = getState();
  const objects = currentOutput(state)?.objects ?? [];
  setState({
    ...(soleMark(state) && withSoleObject(state, objects[objectIndexAt(objects, line)])),
    pane: 'output',
    outputTab: 'manifests',
    previewLine: line,
    destination: { kind: 'manifests', line, focus },
  });
}

/** Has edits go to one of the addon's values files. */
export function editLayer({ scope, file }: { scope: Scope; file: string }): void {
  setState(({ epoch }) => ({ scope, layerFile: file, epoch: epoch + 1 }));
}

/** Has edits go to the layer that a finding names, if that is a values file. */
function goToLayer(name: string | undefined): void {
  const layer = currentInstallation(getState())?.layers.findLast((one) => one.name === name && isTextLayer(one));
  if (layer) editLayer({ scope: layer.scope, file: layer.name });
}

/** Has edits go to a higher layer where that sets the path, since an edit beneath it would have no effect. */
export function goToOverridingLayer(path: Path): void {
  const state = getState();
  const description = currentDescription(state);
  const sets = (layer: Layer): boolean =>
    getAt(description && overridesOf(state, description, layer), path) !== undefined;
  goToLayer(editedLayer(state)?.above.findLast(sets)?.name);
}

export function goToValues(line: number, layer?: string): void {
  goToLayer(layer);
  setState({ pane: 'input', inputTab: 'values', destination: { kind: 'values', line, focus: true } });
}

export function goToTemplate(templateFile: string, line: number): void {
  setState({
    pane: 'output',
    outputTab: 'template',
    templateFile,
    destination: { kind: 'template', line, focus: true },
  });
}

export function openPatch(index: number | undefined): void {
  setState({ openPatch: index });
}

/** Goes to a line of a patch or, without one, to the inputs of the step. */
export function goToPatch({ key, index, line }: PatchPlace, { selectsValue } = { selectsValue: false }): void {
  setState({
    pane: 'input',
    inputTab: 'patches',
    destination: line ? { kind: 'patch', line, focus: true, selectsValue } : { kind: 'step', key, index },
    ...(key === 'patches' && { openPatch: index }),
  });
}

/** Goes to where the problem is best fixed. */
export function goToFinding(finding: Finding): void {
  const { field, setting, layer, valuesLine, outputLine, template } = finding;
  goToLayer(layer);
  const state = getState();
  if (finding.patch) goToPatch(finding.patch);
  else if (setting) setState({ ...WHOLE_FORM, destination: { kind: 'setting', setting } });
  else if (valuesLine && state.inputTab === 'values') goToValues(valuesLine);
  else if (field && goToField(field, finding)) return;
  else if (valuesLine) goToValues(valuesLine);
  else if (outputLine) goToLine(outputLine);
  else if (template) goToTemplate(template.file, template.line);
}

export function arrive(): void {
  setState({ destination: undefined });
}

export function compareWith(baseline: Baseline): void {
  setState({ baseline, outputTab: 'changes', pane: 'output' });
}

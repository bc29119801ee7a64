import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { readValues } from '../../data/yaml/values.ts';
import { DEMO_CHART, newEngine, opened } from '../../engine/test-support.ts';
import { withAddonKeys, withLayerText } from '../../project/edit.ts';
import { withEnvironment } from '../../project/edit-environments.ts';
import { compareEnvironments } from '../environments/comparison.ts';
import { fieldLayers, withFieldMoved } from '../environments/field-layers.ts';
import { layerChoices } from '../environments/layer-choices.ts';
import { locateField } from '../form/field-tree.ts';
import { briefResults } from '../worker/brief-results.ts';
import { evaluationSettled, startEvaluating } from './evaluation.ts';
import { currentBase, currentText, editedLayer } from './layers.ts';
import { startCheckingEnvironments } from './other-environments.ts';
import { currentDescription, currentOutput } from './selectors.ts';
import { createStore } from './store.ts';
import { UndoHistory } from './undo-history.ts';

const engine = newEngine();
const PROJECT = withEnvironment(
  withEnvironment(opened(engine, DEMO_CHART, { values: 'replicas: 2\n' }), 'staging'),
  'prod',
);

/** A store on the real engine, with staging on screen. `asked` lists the environments that each worker was given. */
async function open(project = PROJECT) {
  const store = createStore();
  const history = new UndoHistory(store);
  const asked = { typing: [], background: [] };
  const evaluate = (worker, environment) => asked[worker].push(environment.name) && engine.evaluate(environment);
  startEvaluating(store, {
    call: async (method, ...args) => engine[method](...args),
    evaluateChanges: async (environment) => evaluate('typing', environment),
  });
  startCheckingEnvironments(store, {
    evaluateBriefly: async (environment) => briefResults(evaluate('background', environment)),
  });
  store.setState({ project, environment: 'staging' });
  await evaluationSettled(store);
  const type = (text) => {
    const { place, file } = editedLayer(store.getState());
    history.commit((edited) => withLayerText(edited, place, file, text), file);
  };
  return { store, state: store.getState, history, asked, type };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('an environment’s layer starts empty over the shared one, and joins the project with its first text', async () => {
  const { store, state, type } = await open();
  expect([currentText(state()), currentBase(state()).defaults.replicas]).toEqual(['', 2]);
  type('replicas: 3\n');
  await evaluationSettled(store);
  expect(currentOutput(state()).text).toContain('replicas: 3');
  store.setState({ scope: 'shared' });
  expect([currentText(state()), currentBase(state()).defaults.replicas]).toEqual(['replicas: 2\n', 1]);
});

test('an edit after --set arguments goes to a new file above them', async () => {
  const { store, state } = await open(withAddonKeys(PROJECT, { key: 'demo' }, { values: [{ set: ['replicas=7'] }] }));
  store.setState({ scope: 'shared' });
  expect([currentText(state()), currentBase(state()).defaults.replicas]).toEqual(['', 7]);
});

test('a burst of typing costs two renders, and other environments wait for a pause', async () => {
  const { store, state, asked, type } = await open();
  store.setState({ scope: 'shared' });
  asked.typing.length = 0;
  for (const text of ['n', 'no', 'now']) type(`stop: ${text}\n`);
  await evaluationSettled(store);
  expect(asked).toEqual({ typing: ['staging', 'staging'], background: [] });
  await vi.runAllTimersAsync();
  expect(asked.background).toEqual(['prod']);
  expect(state().checked.get('prod').results.get('demo').findings).toMatchObject([{ rule: 'render-failed' }]);
});

test('typing undoes as one step, in the layer where it was done', async () => {
  const { store, state, history, type } = await open();
  for (const text of ['3', '30']) type(`replicas: ${text}\n`);
  store.setState({ environment: 'prod', scope: 'shared' });
  history.undo();
  expect(state()).toMatchObject({ project: PROJECT, environment: 'staging', scope: 'environment', past: [] });
  history.redo();
  expect(currentText(state())).toBe('replicas: 30\n');
});

test('a field moves between layers, and the environment on screen keeps its value', async () => {
  const { store, state, type } = await open();
  type('replicas: 3\nimage: other\n');
  const { field } = locateField(currentDescription(state()).form, ['replicas']);
  const [shared, own] = layerChoices(state());
  const layers = () => [shared, own].map(({ file }) => readValues(state().project.files.get(file), 'go'));
  expect(fieldLayers(state(), field).setter.choice).toBe(own);
  store.setState({ project: withFieldMoved(state(), field, own, shared) });
  expect(layers()).toEqual([{ replicas: 3 }, { image: 'other' }]);
  store.setState({ project: withFieldMoved(state(), field, shared, own) });
  expect(layers()).toEqual([{}, { image: 'other', replicas: 3 }]);
});

test('the comparison lists the values that differ, and masks a secret', async () => {
  const { store, state, type } = await open();
  type('replicas: 2\nimage: other\nlogin: {phrase: very-private}\n');
  await evaluationSettled(store);
  store.setState({ environment: 'prod' });
  await evaluationSettled(store);
  const [{ differing }] = compareEnvironments(state(), state().project, new Map());
  expect(differing.map(({ name, cells }) => [name, ...cells.map(({ text }) => text)])).toEqual([
    ['image', 'other', 'nginx:1'],
    ['login.phrase', '••••••', '""'],
  ]);
});

import fc from 'fast-check';
import type { Files } from '../data/files.ts';
import type { Json } from '../data/json.ts';
import type { Path } from '../data/path.ts';
import { encodeText } from '../data/text.ts';
import { formatValues, setValue } from '../data/yaml/edit.ts';
import type { Control, Field } from '../fields/field.ts';
import { selectFiles } from '../formats/index.ts';
import type { AddonEntry, AddonSource, Workspace } from '../project/project.ts';
import { BUILTINS } from '../sources/builtins.ts';
import { digestFiles } from '../sources/file-sets.ts';
import { createEngine } from './engine.ts';
import type { AddonResult, Engine } from './protocol.ts';

export const EMPTY: Workspace = { kubeVersion: '1.34', addons: [] };

export function newEngine(seedByte = 1): Engine {
  return createEngine({ builtins: BUILTINS, seed: new Uint8Array(32).fill(seedByte) });
}

export function toFiles(texts: Record<string, string>): Files {
  return new Map(Object.entries(texts).map(([path, text]) => [path, encodeText(text)]));
}

export const DEMO_CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: demo\nversion: 1.0.0\n',
  'values.yaml': 'run: true\nreplicas: 1\nimage: nginx:1\npull: Always\nlogin:\n  keep: true\n  phrase: ""\nstop: ""\n',
  'templates/deployment.yaml': `{{- if .Values.stop }}{{ fail .Values.stop }}{{ end }}
{{- if .Values.run }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: demo}
  template:
    metadata:
      labels: {app: demo}
    spec:
      containers:
        - name: demo
          image: {{ .Values.image }}
          imagePullPolicy: {{ .Values.pull }}
{{- end }}
`,
  'templates/secret.yaml': `{{- if .Values.login.keep }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
data:
  phrase: {{ .Values.login.phrase | b64enc | quote }}
{{- end }}
`,
};

/** A workspace of one addon, opened from these files. */
export function opened(engine: Engine, texts: Record<string, string>, change: Partial<AddonEntry> = {}): Workspace {
  const found = engine.inspect(toFiles(texts), 'demo');
  if (found.kind !== 'addons') throw new Error(`the files are ${found.kind}`);
  const entry = found.entries[0]?.path ?? '';
  const files = selectFiles(found.files, entry);
  const source: AddonSource = { kind: 'files', name: 'demo', entry, digest: digestFiles(files), files };
  return { ...EMPTY, addons: [{ ...engine.createEntry(EMPTY, source), ...change }] };
}

export function withValues(workspace: Workspace, values: string): Workspace {
  return { ...workspace, addons: workspace.addons.map((entry) => ({ ...entry, values })) };
}

export function resultOf(engine: Engine, workspace: Workspace): AddonResult {
  return engine.evaluate(workspace)[0] as AddonResult;
}

export interface Edit {
  path: Path;
  value: Json;
}

const TEXTS = ['', 'other', 'no', '0755', '1.10', '45s', '64Mi', 'a: "b" #c', 'two\nlines\n', 'é 🙂', '__proto__'];

function valuesFor(control: Control): fc.Arbitrary<Json> {
  switch (control.kind) {
    case 'switch':
      return fc.boolean();
    case 'select':
      return fc.constantFrom(...control.choices.map(({ value }) => value));
    case 'number':
      return fc.integer({ min: 0, max: 9 });
    case 'list':
      return fc.array(valuesFor(control.item), { maxLength: 2 });
    case 'map':
      return valuesFor(control.value).map((value) => ({ 'a.io/b': value }));
    case 'text':
    case 'scalar':
      return fc.constantFrom(...TEXTS);
    default:
      return fc.constant(null);
  }
}

function leafFields(fields: Field[]): Field[] {
  return fields.flatMap((field) => (field.control.kind === 'object' ? leafFields(field.control.fields) : [field]));
}

/** What a user might do to one field of the addon's form. */
export function edits(engine: Engine, source: AddonSource): fc.Arbitrary<Edit> {
  const fields = leafFields(engine.describe(source).form.groups.flatMap((group) => group.fields));
  return fc.constantFrom(...fields).chain(({ path, control }) => valuesFor(control).map((value) => ({ path, value })));
}

export function applyEdit(engine: Engine, entry: AddonEntry, { path, value }: Edit): AddonEntry {
  return { ...entry, values: setValue(entry.values, path, value, engine.describe(entry.source).dialect) };
}

/** A built-in on one of its presets, with up to `maxEdits` edits. */
export function entries(engine: Engine, id: string, maxEdits: number): fc.Arbitrary<AddonEntry> {
  const source: AddonSource = { kind: 'builtin', id };
  const { form, dialect } = engine.describe(source);
  return fc
    .tuple(fc.constantFrom(...form.presets), fc.array(edits(engine, source), { maxLength: maxEdits }))
    .map(([preset, changes]) =>
      changes.reduce((entry, edit) => applyEdit(engine, entry, edit), {
        ...engine.createEntry(EMPTY, source),
        values: `# My settings\n${formatValues(preset.values, dialect)}`,
      }),
    );
}

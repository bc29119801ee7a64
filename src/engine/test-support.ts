import fc from 'fast-check';
import type { Files } from '../data/files.ts';
import type { Json } from '../data/json.ts';
import type { Path } from '../data/path.ts';
import { encodeText } from '../data/text.ts';
import { formatValues, setValue } from '../data/yaml/edit.ts';
import type { YamlDialect } from '../data/yaml/values.ts';
import type { Control, Field } from '../fields/field.ts';
import { selectFiles } from '../formats/index.ts';
import type { AddonResult } from '../pipeline/result.ts';
import { addAddon } from '../project/add-addon.ts';
import { type AddonSpec, newProject, type Project } from '../project/project.ts';
import { resolve } from '../project/resolve.ts';
import { BUILTINS } from '../sources/builtins.ts';
import { digestFiles } from '../sources/file-sets.ts';
import { GUIDE_TEXTS } from '../sources/guide-texts.ts';
import type { Source } from '../sources/source.ts';
import { createEngine } from './engine.ts';
import type { Engine } from './protocol.ts';

export const EMPTY: Project = { ...newProject('1.34'), seed: '01'.repeat(32) };

export function newEngine(): Engine {
  return createEngine(BUILTINS, GUIDE_TEXTS);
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

/** What a test chooses for an addon: the text of its values file, and keys of its spec. */
export type AddonChange = Partial<Omit<AddonSpec, 'values'>> & { values?: string };

/** The project with one more addon, as the app adds it. A text names a built-in. */
export function withAddon(engine: Engine, project: Project, given: Source | string, change: AddonChange = {}): Project {
  const source: Source = typeof given === 'string' ? { kind: 'builtin', id: given } : given;
  const { name, version, startingValues } = engine.identify(source);
  const { values = startingValues, ...keys } = change;
  const { project: added, key } = addAddon(project, { source, name, version, values });
  const addons = { ...added.spec.addons, [key]: { ...(added.spec.addons[key] as AddonSpec), ...keys } };
  return { ...added, spec: { ...added.spec, addons } };
}

/** The source for the first addon among these files, which the engine is given. */
export function sourceOf(engine: Engine, texts: Record<string, string>): Source {
  const found = engine.inspect(toFiles(texts), 'demo');
  if (found.kind !== 'addons') throw new Error(`the files are ${found.kind}`);
  const entry = found.entries[0]?.path ?? '';
  const files = selectFiles(found.files, entry);
  const source: Source = { kind: 'files', name: 'demo', entry, digest: digestFiles(files) };
  engine.provide({ source, files });
  return source;
}

/** A project of one addon, opened from these files. */
export function opened(engine: Engine, texts: Record<string, string>, change: AddonChange = {}): Project {
  return withAddon(engine, EMPTY, sourceOf(engine, texts), change);
}

/** The project with this text in every values file. */
export function withValues(project: Project, values: string): Project {
  return { ...project, files: new Map([...project.files.keys()].map((path) => [path, values])) };
}

export function resultOf(engine: Engine, project: Project, environment?: string): AddonResult {
  return engine.evaluate(resolve(project, environment))[0] as AddonResult;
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
export function edits(engine: Engine, source: Source): fc.Arbitrary<Edit> {
  const fields = leafFields(engine.describe(source).form.groups.flatMap((group) => group.fields));
  return fc.constantFrom(...fields).chain(({ path, control }) => valuesFor(control).map((value) => ({ path, value })));
}

export function applyEdit(text: string, { path, value }: Edit, dialect: YamlDialect): string {
  return setValue(text, path, value, dialect);
}

/** Values for a built-in: one of its presets, with up to `maxEdits` edits. */
export function valuesTexts(engine: Engine, id: string, maxEdits: number): fc.Arbitrary<string> {
  const source: Source = { kind: 'builtin', id };
  const { form, dialect } = engine.describe(source);
  return fc
    .tuple(fc.constantFrom(...form.presets), fc.array(edits(engine, source), { maxLength: maxEdits }))
    .map(([preset, changes]) =>
      changes.reduce(
        (text, edit) => applyEdit(text, edit, dialect),
        `# My settings\n${formatValues(preset.values, dialect)}`,
      ),
    );
}

/** Charts and projects for the tests of exports, and for their comparisons with the real tools. */
import { encodeText } from '../../data/text.ts';
import { Evaluators } from '../../pipeline/evaluators.ts';
import { parseSpec } from '../../project/file/read.ts';
import { PROJECT_FILE, type Project } from '../../project/project.ts';
import { resolveAll } from '../../project/resolve.ts';
import { Library } from '../../sources/library.ts';

type Texts = Record<string, string>;

const chartFile = (name: string): string => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`;

function definition(kind: string, description: string): string {
  const plural = `${kind.toLowerCase()}s`;
  return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ${plural}.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: ${kind}, plural: ${plural}}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, description: ${description}, x-kubernetes-preserve-unknown-fields: true}
`;
}

/** The files of each chart, by its name. */
export const CHARTS: Record<string, Texts> = {
  /** Prints all that is under `data`, so that any change of a value's meaning shows. */
  web: {
    'Chart.yaml': chartFile('web'),
    'values.yaml': 'replicas: 1\nsize: 1\nports: []\nauth: {}\ndata: {preset: kept, limits: {cpu: 1}}\n',
    'templates/map.yaml': `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  values: {{ toJson .Values.data | quote }}
  size: "{{ .Values.size }}"
  ports: "{{ range .Values.ports }}{{ .number }} {{ end }}"
  namespace: {{ .Release.Namespace }}
  minor: "{{ .Capabilities.KubeVersion.Minor }}"
`,
    'templates/secret.yaml': `{{- with .Values.auth.password }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $.Release.Name }}
data:
  password: {{ toString . | b64enc }}
{{- end }}
`,
    'templates/deployment.yaml': `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: {{ .Release.Name }}}
  template:
    metadata:
      labels: {app: {{ .Release.Name }}}
    spec:
      containers:
        - name: web
          image: nginx:1.27
`,
  },
  /** Defines the kind Widget, by a CRD that is too large for client-side apply. */
  operator: {
    'Chart.yaml': chartFile('operator'),
    'crds/widget.yaml': definition('Widget', 'long '.repeat(60_000)),
    'templates/hook.yaml': `apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-migrate
  annotations: {helm.sh/hook: post-install}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: migrate, image: "quay.io/example/migrate:1.0"}
`,
  },
  widgets: {
    'Chart.yaml': chartFile('widgets'),
    'values.yaml': 'text: plain\n',
    'templates/widget.yaml': `apiVersion: example.com/v1
kind: Widget
metadata:
  name: {{ .Release.Name }}
spec:
  image: quay.io/example/widget:2.0
  text: {{ .Values.text | quote }}
`,
  },
};

/** A project of these texts, one of which is its project file. Each source that names one of `CHARTS` is at hand. */
export function projectOf(texts: Texts): { project: Project; evaluators: Evaluators } {
  const spec = parseSpec(texts[PROJECT_FILE] ?? '');
  const opened = Object.keys(CHARTS).map(
    (name) => [`./${name}`, { kind: 'files', name, entry: '', digest: name }] as const,
  );
  const project: Project = {
    spec,
    files: new Map(Object.entries(texts)),
    sources: new Map(opened),
    seed: '01'.repeat(32),
  };
  return { project, evaluators: evaluatorsFor(project) };
}

export function evaluatorsFor(project: Project): Evaluators {
  const library = new Library(new Map());
  for (const { source } of resolveAll(project).flatMap(({ installations }) => installations)) {
    const named =
      source.kind === 'remote' ? (source.chart ?? source.address) : source.kind === 'files' ? source.name : '';
    const files = Object.entries(CHARTS[/(?:^|\/)([a-z]+)[^/]*$/.exec(named)?.[1] ?? ''] ?? {});
    library.provide({ source, files: new Map(files.map(([path, text]) => [path, encodeText(text)])) });
  }
  return new Evaluators(library);
}

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { strToU8, zipSync } from 'fflate';

export const RESOLUTION = 'metrics_server_metric_resolution';
export const REPLICAS = 'metrics_server_replicas';

export function writeFolder(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export const zipOf = (files, folder = 'greeter/') =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, strToU8(text)])));

export const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: greeter\nversion: 1.0.0\ndescription: Says hello.\n',
  'values.yaml': `# -- What it says.
greeting: hello
loud: false
retired: old
annotations:
  team: core
hosts: [a.example]
`,
  'templates/config.yaml': `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
  annotations: {{- toYaml .Values.annotations | nindent 4 }}
data:
  greeting: {{ required "a greeting is needed" .Values.greeting | quote }}
  loud: {{ .Values.loud | quote }}
  retired: {{ .Values.retired | quote }}
  hosts: {{ join "," .Values.hosts | quote }}
`,
};

export const ROLE = {
  'defaults/main.yml':
    '# What it says.\ngreeter_text: hello\ngreeter_name: "{{ greeter_text }}-config"\ngreeter_zone: none\n',
  'templates/config.yml.j2': `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ greeter_name }}
data:
  text: {{ greeter_text | to_json }}
  zone: {{ greeter_zone | to_json }}
  masters: "{{ groups['kube_control_plane'] | default([]) | join(',') }}"
`,
};

export const OLD_TEMPLATE = `apiVersion: extensions/v1beta1
kind: Deployment
metadata:
  name: old
spec:
  template:
    metadata:
      labels:
        app: old
    spec:
      # Stays through an upgrade.
      containers:
        - name: old
          image: {{ old_image }}
`;

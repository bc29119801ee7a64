/** Small charts for what the recorded cases leave out. Each is installed, and then upgraded with `--set tag=2`. */

function hookHead(name: string, events: string, weight: string, policies: string): string {
  const annotations = { 'helm.sh/hook': events, 'helm.sh/hook-weight': weight };
  const policy = policies ? { 'helm.sh/hook-delete-policy': policies } : {};
  return `metadata: ${JSON.stringify({ name, annotations: { ...annotations, ...policy } })}\n`;
}

function job(name: string, events: string, weight: string, policies = ''): string {
  const pod = '{spec: {restartPolicy: Never, containers: [{name: main, image: "task:{{ .Values.tag }}"}]}}';
  return `apiVersion: batch/v1\nkind: Job\n${hookHead(name, events, weight, policies)}spec: {template: ${pod}}\n`;
}

function configMap(name: string, events: string, weight: string, policies = ''): string {
  const data = 'immutable: true\ndata: {tag: "{{ .Values.tag }}"}\n';
  return `apiVersion: v1\nkind: ConfigMap\n${hookHead(name, events, weight, policies)}${data}`;
}

const deployment = (container: string): string => `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: "web:{{ .Values.tag }}", ${container}}]
`;

const roleIn = (namespace: string): string =>
  `apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata: {name: reader, namespace: ${namespace}}\n`;

export const SMALL_CHARTS: { name: string; documents: string[]; fails?: boolean }[] = [
  {
    name: 'phases, weights and delete policies',
    documents: [
      job('a-heavy', 'pre-install,pre-upgrade', '10'),
      job('z-light', 'Pre-Install, pre-upgrade', '-5', 'hook-succeeded'),
      job('m-unweighted', 'pre-install', 'soon'),
      job('same-name', 'post-install', '9'),
      job('same-name', 'post-upgrade', '9').replace('task:', 'other:'),
      job('wipe', 'pre-delete,post-rollback', '0'),
      job('probe', 'test', '0'),
      configMap('for-the-phase', 'pre-install,post-install,pre-upgrade', '0', 'before-hook-creation, hook-succeeded'),
      configMap('stays', 'pre-install,pre-upgrade', '9'),
      deployment('args: []'),
    ],
  },
  {
    name: 'a hook that fails',
    fails: true,
    documents: [
      configMap('cleaned-up', 'pre-install', '1', 'hook-succeeded'),
      configMap('stays', 'pre-install', '1'),
      job('it-fails', 'pre-install', '2', 'hook-failed'),
      job('never-runs', 'pre-install', '3'),
      deployment('args: []'),
    ],
  },
  {
    name: 'objects that are awkward to apply',
    documents: [
      deployment('env: [{name: MODE, value: first}, {name: MODE, value: last}]'),
      roleIn('kube-system'),
      roleIn('demo'),
      `apiVersion: v1
kind: ConfigMap
metadata:
  name: shrinks
  labels: {empty: null}
data:
  kept: "{{ .Values.tag }}"
  {{- if eq (toString .Values.tag) "1" }}
  dropped: soon
  {{- end }}
`,
    ],
  },
];

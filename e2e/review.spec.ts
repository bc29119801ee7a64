import { zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: watched\nversion: 0.1.0\n',
  'values.yaml': 'monitor:\n  enabled: false\n  interval: 30s\n',
  'templates/all.yaml': `apiVersion: v1
kind: ConfigMap
metadata: {name: watched}
{{- if and .Values.monitor.enabled (.Capabilities.APIVersions.Has "example.org/v1") }}
---
apiVersion: example.org/v1
kind: Monitor
metadata: {name: watched}
interval: {{ .Values.monitor.interval }}
{{- end }}
`,
};

test('a value without an effect says what it waits for, and one click provides that', async ({ app }) => {
  await app.openFile('chart.zip', zipOf(CHART));
  await app.type('monitor.interval', '45s');
  await expect(app.problems).toContainText('monitor.interval has no effect while monitor.enabled is false');
  await expect(app.row('monitor.interval')).toContainText('has no effect while');
  await expect(app.addons.filter({ hasText: 'watched' }).getByRole('img', { name: 'warning' })).toBeVisible();
  await app.problems.getByRole('button', { name: 'Turn on monitor.enabled and add example.org/v1' }).click();
  await expect(app.preview).toContainText('interval: 45s');
  await expect(app.problems).not.toContainText('has no effect');
  await expect(app.row('monitor.interval')).not.toContainText('has no effect');
});

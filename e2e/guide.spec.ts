import { zipOf } from './support/samples.ts';
import { expect, test } from './support/test.ts';

/** Not the real chart: only enough of it to be recognised, as an older version with few values would be. */
const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: cert-manager\nversion: 0.1.0\nhome: https://cert-manager.io\n',
  'values.yaml': 'webhook:\n  hostNetwork: false\n  securePort: 10250\nunguided: 1\n',
  'templates/config.yaml': `apiVersion: v1
kind: ConfigMap
metadata:
  name: webhook
data:
  listen: "{{ .Values.webhook.hostNetwork }} {{ .Values.webhook.securePort }} {{ .Values.unguided }}"
`,
};

test('a catalogue chart that is opened from a file gets its guide, also after a reload', async ({ app, page }) => {
  await app.openFile('chart.zip', zipOf(CHART));
  await expect(app.row('webhook.securePort')).toContainText('Webhook port');
  await expect(app.field('crds.enabled')).toHaveCount(0);
  await app.field('webhook.hostNetwork').click();
  await expect(app.row('webhook.securePort')).toContainText('taken by the kubelet');
  await app.saved('hostNetwork: true');

  await page.reload();
  await app.row('webhook.securePort').getByRole('button', { name: /10260/ }).click();
  await expect(app.preview).toContainText('true 10260');
  await expect(app.field('webhook.securePort')).not.toHaveAttribute('aria-invalid', 'true');
});

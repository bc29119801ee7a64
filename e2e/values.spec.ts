import { REPLICAS, RESOLUTION } from './support/samples.ts';
import { expect, test } from './support/test.ts';

test('an edit in the form keeps every other byte of the text', async ({ app }) => {
  const text = (replicas) => `# Ours.\n\n${REPLICAS}:   ${replicas}  # one per zone\n\n\n${RESOLUTION}: '45s'\n`;
  await app.pasteValues(text(2));
  await app.tab('Form');
  await expect(app.field(RESOLUTION)).toHaveValue('45s');
  await app.field(REPLICAS).fill('3');
  await app.tab('Values');
  expect(await app.editorText('values')).toBe(text(3));
});

test('the values editor completes, explains and marks', async ({ app, page }) => {
  await app.tab('Values');
  await app.editor('values').click();
  await page.keyboard.type('metrics_server_metric');
  await expect(async () => {
    await page.keyboard.press('Control+Space');
    await expect(page.locator('.suggest-widget')).toContainText('resolution', { timeout: 2000 });
  }).toPass();
  await page.keyboard.press('Escape');
  await app.pasteValues(`${RESOLUTION}: 30\n`);
  await expect(app.editor('values').locator('.squiggly-error')).toBeVisible();
  await app.editor('values').getByText(RESOLUTION).hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText(/30s.*Resolution/s);
});

test('text that does not parse is kept, and its stale output cannot leave', async ({ app, page }) => {
  const broken = `${REPLICAS}: [2\n`;
  await app.pasteValues(broken);
  await expect(page.getByText('Stale.')).toBeVisible();
  await expect(app.preview).toContainText('apiVersion');
  await app.button('Copy').click();
  await expect(app.notices).toContainText('Nothing was copied');
  await app.button('Download').click();
  await expect(app.notices).toContainText('Nothing was downloaded');

  await page.reload();
  await app.button('Go to the text').click();
  expect(await app.editorText('values')).toBe(broken);
  await page.keyboard.press('Delete');
  await expect(app.problems).toContainText('No problems');
});

test('a values file can be opened, in UTF-16 too', async ({ app }) => {
  await app.openFile('values.yaml', Buffer.from(`\ufeff---\r\n${REPLICAS}: 4\r\n`, 'utf16le'));
  await expect(app.field(REPLICAS)).toHaveValue('4');
});

test('a values file can be dropped', async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'values.yaml'));
    return transfer;
  }, `${REPLICAS}: 5\n`);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await expect(app.field(REPLICAS)).toHaveValue('5');
});

test('a file indented with tabs is refused with its line, and changes nothing', async ({ app }) => {
  await app.field(REPLICAS).fill('2');
  await app.openFile('values.yaml', 'metrics_server_nodeselector:\n\ta: b\n');
  await expect(app.notices).toContainText(/values\.yaml:2.*tab/);
  await expect(app.field(REPLICAS)).toHaveValue('2');
});

test('the form, the text and the toolbar share one undo history', async ({ app, page }) => {
  const values = app.editor('values');
  await app.field(REPLICAS).fill('3');
  await app.tab('Values');
  await values.click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('# Ours.');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(values).not.toContainText('Ours');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(values).not.toContainText(REPLICAS);
  await app.button('Redo').click();
  await app.button('Undo').click();
  await values.click();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(values).not.toContainText(REPLICAS);
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await expect(values).toContainText(/:\s3.*Ours/s);
});

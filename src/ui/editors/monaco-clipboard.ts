/**
 * In Safari, Monaco starts a write to the clipboard at every click and key anywhere on the page, in case an extension
 * of VS Code wants to copy later. Each such write cancels the one before it, and so those of Share and Copy. There are
 * no extensions here, and Monaco has no option for this. The module must be imported before Monaco makes its services.
 */
// @ts-expect-error Monaco publishes no types for its services.
import { BrowserClipboardService } from 'monaco-editor/platform/clipboard/browser/clipboardService';

BrowserClipboardService.prototype.installWebKitWriteTextWorkaround = (): void => {};

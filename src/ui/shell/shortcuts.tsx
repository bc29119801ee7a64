import { type ReactElement, useEffect } from 'react';
import { flushSync } from 'react-dom';
import { Dialog } from '../components/Dialog.tsx';
import { copyManifests } from '../exports/copy.ts';
import { download } from '../exports/download.tsx';
import { share } from '../exports/share.ts';
import { SEARCH_ID } from '../form/FormToolbar.tsx';
import { pick } from '../open/pickers.tsx';
import { setOutlineOpen } from '../outline/outline-store.ts';
import { PROBLEMS_ID } from '../output/Problems.tsx';
import { openDialog } from '../state/dialogs.ts';
import { redo, undo } from '../state/history.ts';
import { showInput, showOutput, showPane } from '../state/navigation.ts';
import { getState } from '../state/store.ts';

interface Shortcut {
  /** `Mod` is ⌘ on Apple's keyboards and Ctrl elsewhere. The first combination is the one that is listed. */
  keys: string[];
  title: string;
  run: () => void;
  /** Places that keep these keys for themselves. */
  notIn?: string;
}

const TEXT_INPUTS = 'input:not([type=checkbox]), textarea, select, .monaco-editor';
const OWN_UNDO = '.find-widget, [type=search]';

function focusAfter(show: () => void, id: string): void {
  flushSync(show);
  document.getElementById(id)?.focus();
}

const searchFields = (): void => focusAfter(() => showInput('form'), SEARCH_ID);

function searchObjects(): void {
  flushSync(() => showOutput('manifests'));
  setOutlineOpen(true);
}

const SHORTCUTS: Shortcut[] = [
  { keys: ['Mod+K'], title: 'Search the fields', run: searchFields },
  { keys: ['/'], title: 'Search the fields, when not typing', run: searchFields, notIn: TEXT_INPUTS },
  {
    keys: ['Mod+E'],
    title: 'Switch between Form and Values',
    run: () => showInput(getState().inputTab === 'form' ? 'values' : 'form'),
  },
  { keys: ['Mod+Shift+O'], title: 'Search the objects', run: searchObjects },
  { keys: ['Mod+Shift+E'], title: 'Go to the problems', run: () => focusAfter(() => showPane('output'), PROBLEMS_ID) },
  { keys: ['Mod+Z'], title: 'Undo', run: undo, notIn: OWN_UNDO },
  { keys: ['Mod+Shift+Z', 'Mod+Y'], title: 'Redo', run: redo, notIn: OWN_UNDO },
  { keys: ['Mod+O'], title: 'Open files', run: () => pick('files') },
  { keys: ['Mod+S'], title: 'Download the bundle', run: download },
  { keys: ['Mod+Shift+Y'], title: 'Copy the manifests', run: () => copyManifests('addon') },
  { keys: ['Mod+Shift+L'], title: 'Copy a link', run: share },
  { keys: ['?'], title: 'Show this list', run: () => openDialog(<ShortcutsDialog />), notIn: TEXT_INPUTS },
];

export function useShortcuts(): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const { key, ctrlKey, metaKey, shiftKey, altKey, target } = event;
      if (altKey || !key || getState().dialog) return;
      const pressed = ctrlKey || metaKey ? `Mod+${shiftKey ? 'Shift+' : ''}${key.toUpperCase()}` : key;
      const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(pressed));
      if (!shortcut || (shortcut.notIn && target instanceof Element && target.closest(shortcut.notIn))) return;
      event.preventDefault();
      event.stopPropagation();
      shortcut.run();
    }
    addEventListener('keydown', onKeyDown, { capture: true });
    return () => removeEventListener('keydown', onKeyDown, { capture: true });
  }, []);
}

export function ShortcutsDialog(): ReactElement {
  const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);
  const rows = [
    ...SHORTCUTS.map(({ keys, title }) => ({ title, keys: keys[0] ?? '' })),
    { title: 'In the values editor: let Tab move the focus', keys: isApple ? 'Ctrl+Shift+M' : 'Ctrl+M' },
  ];
  return (
    <Dialog title="Keyboard shortcuts">
      <dl className="shortcuts">
        {rows.map(({ title, keys }) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd>
              {keys.split('+').map((key) => (
                <kbd key={key}>{key === 'Mod' ? (isApple ? '⌘' : 'Ctrl') : key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

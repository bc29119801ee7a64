import { Check, Copy, FileUp } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import type { TextFile } from '../../data/files.ts';
import { formatMegabytes, LIMITS } from '../../data/limits.ts';
import { decodeText } from '../../data/text.ts';
import { Dialog } from '../components/Dialog.tsx';
import { IconButton } from '../components/IconButton.tsx';
import { SeverityIcon } from '../components/SeverityIcon.tsx';
import { withFullStop } from '../components/sentence.ts';
import { closeDialog } from '../state/dialogs.ts';
import { compareWith } from '../state/navigation.ts';
import { messageOf } from '../state/notices.ts';
import { useDerived } from '../state/use-derived.ts';
import { engine } from '../worker/engines.ts';
import { setDump } from './baselines.ts';
import { type DumpCommand, dumpCommands } from './dump-commands.ts';

async function readFile(file: File): Promise<TextFile> {
  if (file.size > LIMITS.outputBytes) {
    throw new Error(`${file.name} is larger than the limit of ${formatMegabytes(LIMITS.outputBytes)} for a dump`);
  }
  return { name: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer())) };
}

/** Shows the command that makes a dump, and takes its output as a file or from the clipboard. */
export function DumpDialog(): ReactElement {
  const commands = useDerived(dumpCommands);
  const picker = useRef<HTMLInputElement>(null);
  const [failure, setFailure] = useState<string>();
  const [isReading, setReading] = useState(false);

  async function take(given: TextFile | Promise<TextFile>): Promise<void> {
    setReading(true);
    try {
      const dump = await given;
      await engine.call('readDump', dump);
      setDump(dump);
      compareWith('dump');
      closeDialog();
    } catch (error) {
      setFailure(withFullStop(messageOf(error)));
      setReading(false);
    }
  }

  return (
    <Dialog
      title="Compare with a cluster"
      actions={
        <button
          type="button"
          className="button primary"
          data-autofocus
          disabled={isReading}
          onClick={() => picker.current?.click()}
        >
          <FileUp aria-hidden /> {isReading ? 'Reading…' : 'Choose the dump…'}
        </button>
      }
    >
      <p>Addonsmith never connects to a cluster. Make a dump of what runs, and give it here.</p>
      {commands.map((command) => (
        <CommandBox key={command.title} {...command} />
      ))}
      <input
        type="text"
        aria-label="Paste the dump"
        placeholder="Or paste it here. The output of helm get manifest will do too."
        value=""
        onChange={() => setFailure('Paste the whole dump, or choose its file.')}
        onPaste={(event) => {
          event.preventDefault();
          void take({ name: 'pasted dump', text: event.clipboardData.getData('text') });
        }}
      />
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) void take(readFile(target.files[0]));
          target.value = '';
        }}
      />
      {failure && (
        <div className="change-finding error" role="alert">
          <SeverityIcon severity="error" />
          <p>{failure}</p>
        </div>
      )}
      <p className="help">
        A dump holds credentials. It stays in the memory of this tab, and is never stored or put in a link. Delete the
        file afterwards.
      </p>
    </Dialog>
  );
}

function CommandBox({ title, command }: DumpCommand): ReactElement {
  const [isCopied, setCopied] = useState(false);
  const text = useRef<HTMLElement>(null);
  // Where the browser refuses the clipboard, the command is selected to copy by hand.
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(command);
      setCopied(true);
    } catch {
      if (text.current) getSelection()?.selectAllChildren(text.current);
    }
  };
  return (
    <div className="dump-command">
      <p>{title}</p>
      <code ref={text} className="command">
        {command}
      </code>
      <IconButton icon={isCopied ? Check : Copy} label={isCopied ? 'Copied' : 'Copy the command'} onClick={copy} />
    </div>
  );
}

import type { ReactElement } from 'react';
import { openFiles, openValues } from './open-files.tsx';
import { readPicked } from './read-picked.ts';

const PICKERS = {
  files: { label: 'Template, archive or bundle to open', folder: false, open: openFiles },
  folder: { label: 'Folder to open', folder: true, open: openFiles },
  values: { label: 'Values file to open', folder: false, open: openValues },
  inventory: { label: 'Inventory folder to open', folder: true, open: openValues },
};

export function pick(picker: keyof typeof PICKERS): void {
  document.getElementById(`pick-${picker}`)?.click();
}

/** The hidden inputs behind every "Open" button. */
export function FilePickers(): ReactElement {
  return (
    <>
      {Object.entries(PICKERS).map(([id, { label, folder, open }]) => (
        <input
          key={id}
          id={`pick-${id}`}
          type="file"
          aria-label={label}
          hidden
          multiple
          {...(folder && { webkitdirectory: '' })}
          onChange={({ target }) => {
            if (target.files?.length) void open(readPicked([...target.files]));
            // So that picking the same file again counts as a change.
            target.value = '';
          }}
        />
      ))}
    </>
  );
}

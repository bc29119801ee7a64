import { type ReactElement, useEffect, useState } from 'react';
import type { Finding } from '../../data/finding.ts';
import { CodeEditor } from './CodeEditor.tsx';
import { type CodeEditorInstance, monaco } from './monaco.ts';

interface TemplateEditorProps {
  name: string;
  text: string;
  /** Those in this file. */
  findings: Finding[];
  /** The error that stops the render, if it is in this file. It is spelled out under its line. */
  failure: Finding | undefined;
}

export default function TemplateEditor({ name, text, findings, failure }: TemplateEditorProps): ReactElement {
  const [editor, setEditor] = useState<CodeEditorInstance>();
  const line = failure?.template?.line;
  const message = failure?.message;
  useEffect(() => {
    if (!editor || line === undefined || message === undefined) return;
    const domNode = document.createElement('div');
    domNode.className = 'template-failure';
    domNode.textContent = message;
    let zone = '';
    editor.changeViewZones((zones) => {
      zone = zones.addZone({ afterLineNumber: line, heightInLines: 2, domNode });
    });
    editor.revealLineInCenterIfOutsideViewport(line, monaco.editor.ScrollType.Immediate);
    return () => editor.changeViewZones((zones) => zones.removeZone(zone));
  }, [editor, line, message]);
  return (
    <CodeEditor view="template" name={name} label="Template" text={text} findings={findings} onReady={setEditor} />
  );
}

import { configureMonacoYaml, type JSONSchema } from 'monaco-yaml';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import type { JsonObject } from '../../data/json.ts';
import { setValuesText } from '../state/addons.ts';
import { currentText } from '../state/layers.ts';
import { currentFindings } from '../state/selectors.ts';
import { useStore } from '../state/store.ts';
import { CodeEditor } from './CodeEditor.tsx';
import { type CodeEditorInstance, monaco } from './monaco.ts';
import { adoptLineEnds } from './sync-model.ts';
import { useCredentialMarks } from './use-credential-marks.ts';
import YamlWorker from './yaml.worker.ts?worker';

const OPTIONS = {
  placeholder: 'Only what differs from the defaults goes here. Type, paste or drop a values file.',
  quickSuggestions: { other: true, strings: true },
  wordBasedSuggestions: 'off',
  acceptSuggestionOnEnter: 'off',
  dropIntoEditor: { enabled: false },
} satisfies monaco.editor.IStandaloneEditorConstructionOptions;

// monaco-yaml starts its worker in a way that Monaco has dropped.
function createWebWorker({ createData }: { createData: unknown }): unknown {
  const worker = new YamlWorker();
  worker.postMessage('ignore');
  worker.postMessage(createData);
  return monaco.editor.createWebWorker({ worker });
}

// Limits monaco-yaml's providers to the values editor. They would otherwise parse the preview too, at every edit.
const languages = new Proxy(monaco.languages, {
  get(target, name) {
    const member: unknown = Reflect.get(target, name);
    if (typeof member !== 'function' || !/^register\w+Provider$/.test(String(name))) return member;
    return (_language: unknown, ...rest: unknown[]) => member({ language: 'yaml', pattern: '**/*.values' }, ...rest);
  },
});

// Markers come from our own checks, which read the text as the addon's tool does.
const service = configureMonacoYaml({ ...monaco, languages, editor: { ...monaco.editor, createWebWorker } } as never, {
  enableSchemaRequest: false,
  validate: false,
  hoverSchemaSource: false,
  yamlVersion: '1.1',
});

export default function ValuesEditor({
  file,
  schema,
}: {
  /** The path of the edited layer. Give the component this as its `key` too. */
  file: string;
  schema: JsonObject | undefined;
}): ReactElement {
  useEffect(() => {
    const schemas = schema
      ? [{ uri: 'inmemory://schema/values.json', fileMatch: ['*.values'], schema: schema as JSONSchema }]
      : [];
    void service.update({ schemas });
  }, [schema]);
  const [editor, setEditor] = useState<CodeEditorInstance>();
  useCredentialMarks(editor);
  // A file that is pasted whole keeps its line ends. Monaco would give it those of the model, so they are changed first.
  useEffect(() => {
    const listening = new AbortController();
    const beforePaste = ({ clipboardData }: ClipboardEvent): void => {
      const model = editor?.getModel();
      if (model && editor?.hasTextFocus() && model.getFullModelRange().equalsRange(editor.getSelection())) {
        adoptLineEnds(model, clipboardData?.getData('text/plain') ?? '');
      }
    };
    addEventListener('paste', beforePaste, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [editor]);
  const findings = useStore(currentFindings);
  const inFile = useMemo(() => findings.filter(({ layer = file }) => layer === file), [findings, file]);
  return (
    <CodeEditor
      view="values"
      name={`${file}.values`}
      label="Values"
      text={useStore(currentText)}
      findings={inFile}
      onReady={setEditor}
      options={OPTIONS}
      onChange={(text) => setValuesText(text, 'values text')}
    />
  );
}

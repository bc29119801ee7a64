import { InputError, LimitError, unlessBadInput } from '../../data/input-error.ts';
import { isObject, type Json } from '../../data/json.ts';
import { checkValuesSize } from '../../data/limits.ts';
import { decodeText } from '../../data/text.ts';
import { construct } from '../../data/yaml/construct.ts';
import { toJson } from '../../data/yaml/values.ts';
import { KUSTOMIZE_READING } from '../../kube/edit/read-patch.ts';
import { type YamlDocument, YamlFile } from '../../project/in-place/locate.ts';
import { formatPointer, type Pointer } from '../../project/in-place/pointer.ts';
import { listAt, textAt } from './data.ts';
import { type FoundText, type Note, Unresolved, type Where } from './release.ts';
import { fixedPart, folderOf, follow, type Repository, selfAndAbove, within } from './repository.ts';
import { pointerInto, type Resource } from './resource.ts';

/** How many objects all overlays together may pass on. Overlays that include another twice grow exponentially. */
const MAX_STEPS = 2_000_000;

/** One document of a file, as data. */
export interface Document {
  data: Json;
  where: Where;
  pointer: Pointer;
}

/** Reads each file of a repository once, and collects the notes of one import. */
export class Reader {
  private readonly files = new Map<string, YamlFile | undefined>();
  private readonly parsed = new Map<string, Document[] | InputError>();
  private readonly noted = new Map<string, Note>();
  /** The files that an overlay or a cluster has reached. */
  readonly reached = new Set<string>();
  private readonly used = new Set<string>();
  private steps = 0;

  constructor(readonly repository: Repository) {}

  get notes(): Note[] {
    return [...this.noted.values()];
  }

  note(kind: Note['kind'], where: Where, message: string): void {
    const note = { kind, ...where, message };
    this.noted.set(JSON.stringify(note), note);
  }

  /** Runs `resolve`. If that throws `Unresolved`, records a note and returns an empty list. */
  attempt<T>(where: Where, title: string, resolve: () => T[]): T[] {
    try {
      return resolve();
    } catch (error) {
      if (!(error instanceof Unresolved)) throw error;
      this.note('skipped', where, `${title}: ${error.message}.`);
      return [];
    }
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) {
      throw new LimitError(`the overlays pass on more than the limit of ${MAX_STEPS.toLocaleString('en')} objects`);
    }
  }

  /** Records that a document has had its part in the import, so that it is not listed as left over. */
  use({ file, line }: Where): void {
    this.used.add(`${file}:${line ?? ''}`);
  }

  isUsed({ file, line }: Where): boolean {
    return this.used.has(`${file}:${line}`) || this.used.has(`${file}:`);
  }

  /** Where a path that a file names leads. Throws an `InputError` where that is outside the repository. */
  follow(folder: string, path: string, namedIn: Where): string {
    const followed = follow(folder, path);
    if (followed !== undefined) return followed;
    throw new InputError(`the path ${path} leaves the folder that is being imported`, namedIn);
  }

  /**
   * Where a path leads that starts at the root of a git repository or an artifact. That root may be a folder above the
   * file that names the path, as where only a subfolder is published. Throws as `follow` does.
   */
  fromRoot(written: string, namedIn: Where): string {
    const path = this.follow('', written.replace(/^\/+/, ''), namedIn);
    const exists = (root: string): boolean => this.exists(within(root, fixedPart(path)));
    return within(selfAndAbove(folderOf(namedIn.file)).findLast(exists) ?? '', path);
  }

  exists(path: string): boolean {
    return this.isFolder(path) || this.text(path) !== undefined;
  }

  isFolder(path: string): boolean {
    return this.repository.list(path) !== undefined;
  }

  isChart(folder: string): boolean {
    return this.text(within(folder, 'Chart.yaml')) !== undefined;
  }

  /** Undefined where there is no such file. One that cannot be read is noted, and counts as empty. */
  text(path: string): string | undefined {
    return this.file(path)?.text;
  }

  /** A whole file, for the project to refer to. */
  wholeFile(path: string): FoundText | undefined {
    const text = this.text(path);
    this.use({ file: path });
    return text === undefined ? undefined : { text, origin: { name: path, written: text } };
  }

  /** The text at a pointer, for the project to refer to. Undefined where it cannot be told apart from its file. */
  pointed(pointer: Pointer): Required<FoundText>['origin'] | undefined {
    const written = unlessBadInput(() => this.file(pointer.file)?.read(pointer).text);
    return written === undefined ? undefined : { name: formatPointer(pointer), written };
  }

  lineOf(pointer: Pointer): number | undefined {
    return unlessBadInput(() => {
      const document = this.file(pointer.file)?.find(pointer.document);
      return document?.lineAt(document.find(pointer.steps).member?.value.start ?? 0);
    });
  }

  /** The documents of a file, or why it is no YAML. */
  parse(path: string): Document[] | InputError {
    const known = this.parsed.get(path);
    if (known) return known;
    const file = this.file(path);
    let documents: Document[] | InputError;
    try {
      documents = file?.documents.map((document, index) => readDocument(path, file, document, index)) ?? [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      documents = error;
    }
    this.parsed.set(path, documents);
    return documents;
  }

  /** A file that is no YAML is noted, and has none. */
  documents(path: string): Document[] {
    const documents = this.parse(path);
    if (!(documents instanceof InputError)) return documents;
    const message = this.text(path)?.includes('{{')
      ? 'It is a template. Render it, and pipe the result in.'
      : `It cannot be read: ${documents.message}.`;
    this.note('skipped', { file: path, line: documents.place.line }, message);
    return [];
  }

  /** The objects of a file, with those of its lists. */
  resources(path: string): Resource[] {
    return this.documents(path).flatMap(({ data, where, pointer }) => {
      const isList = textAt(data, 'kind').endsWith('List');
      return (isList ? listAt(data, 'items') : [data]).flatMap((object, index) => {
        if (!isObject(object) || !textAt(object, 'kind') || !textAt(object, 'apiVersion')) return [];
        const own = isList ? pointerInto(pointer, ['items', index]) : pointer;
        return { object, first: object, where, origins: [{ pointer: own, at: [], value: object, isOwn: true }] };
      });
    });
  }

  private file(path: string): YamlFile | undefined {
    if (this.files.has(path)) return this.files.get(path);
    const bytes = this.repository.read(path);
    let text = '';
    try {
      if (bytes) checkValuesSize(bytes, path);
      text = bytes ? decodeText(bytes, { strict: true }) : '';
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.note('skipped', { file: path, line: error.place.line }, `It cannot be read: ${error.message}.`);
    }
    this.files.set(path, bytes && new YamlFile(text));
    return this.files.get(path);
  }
}

function readDocument(path: string, file: YamlFile, document: YamlDocument, index: number): Document {
  const { root, title } = document;
  // Flux builds all objects with kustomize, for which "yes" and "off" are text. Argo CD and helmfile read YAML 1.1.
  const isBuilt = !/^(Application|ApplicationSet|)$/.test(title[0]);
  const data = !root ? null : isBuilt ? construct(root, KUSTOMIZE_READING) : toJson(root, 'go');
  const isTitled = /^[A-Z]\w*$/.test(title[0]) && /^[\w.-]*\w$/.test(title[1]) && file.titled(title).length === 1;
  return {
    data,
    where: { file: path, line: document.lineAt(root?.start ?? 0) },
    pointer: { file: path, document: isTitled ? title : index, steps: [] },
  };
}

/** Reads what a user copied out of a cluster: `helm get manifest`, `kubectl get -o yaml` or `-o json`. */
import { Allowance } from '../../data/archive.ts';
import { InputError } from '../../data/input-error.ts';
import { formatMegabytes, LIMITS } from '../../data/limits.ts';
import { fieldsOf, findKind } from '../api/table.ts';
import { type Manifest, readManifests } from '../manifest.ts';
import { notAnObject, yamlSyntax } from '../reading-rules.ts';
import { isLive } from './applied.ts';
import { type HelmRelease, isReleaseRecord, readReleases } from './release.ts';

/** It holds credentials: none of it may be stored, shared or shown unmasked. */
export interface Dump {
  /** Without Helm's records. */
  objects: readonly Manifest[];
  releases: readonly HelmRelease[];
  /** The object with which the text ends. Absent where the end of a list, or Helm's empty line, shows that it is whole. */
  last: Manifest | undefined;
  /** Whether the text ends without a line break. */
  endsMidLine: boolean;
}

const AGAIN = 'Make the dump again, and send it straight to a file';

/** Throws an `InputError` for a text that is empty, cut off or not a dump. Its message never quotes the text. */
export function readDump(written: string, file: string): Dump {
  try {
    return read(written);
  } catch (error) {
    if (error instanceof InputError) error.place = { ...error.place, file };
    throw error;
  }
}

function read(written: string): Dump {
  if (written.length > LIMITS.outputBytes) {
    throw new InputError(
      `the dump is larger than the limit of ${formatMegabytes(LIMITS.outputBytes)}. Dump one namespace at a time`,
    );
  }
  const text = withSeparators(written.replaceAll('\r\n', '\n'));
  const { manifests, findings, items, isPastLimit } = readManifests(text);
  if (items > LIMITS.outputItems) throw new InputError('the dump holds too many objects. Dump one namespace at a time');
  const flaw = findings.find(({ rule }) => rule === yamlSyntax.id || rule === notAnObject.id);
  if (flaw) {
    const place = { line: flaw.outputLine };
    if (isPastLimit) throw new InputError('the dump is too large to read. Dump one namespace at a time', place);
    // kubectl sorts the keys of a list, so `kind: List` comes after the items.
    const beginsAsDump = manifests.length > 0 || /^[\s{]*"?(apiVersion|kind)"?:/m.test(text);
    throw new InputError(
      beginsAsDump
        ? `the dump is cut off or damaged here. ${AGAIN}`
        : 'this is not a dump. Give the output of helm get manifest, or of kubectl get with -o yaml or -o json',
      place,
    );
  }
  if (!manifests.length)
    throw new InputError('the dump holds no objects. Check the namespace and the context of the command that made it');
  const last = manifests.at(-1) as Manifest;
  // The item of a list has a text of its own.
  const endsText = !text.endsWith('\n\n') && text.includes(last.text.trimEnd());
  if (endsText && lacksItsEnd(last)) {
    throw new InputError(`the dump is cut off in its last object, a ${last.kind}. ${AGAIN}`, { line: last.endLine });
  }
  return {
    objects: manifests.filter((manifest) => !isReleaseRecord(manifest)),
    releases: readReleases(manifests.filter(isReleaseRecord), new Allowance()),
    last: endsText ? last : undefined,
    endsMidLine: !text.endsWith('\n'),
  };
}

/** The outputs of several commands may be appended to one file, and kubectl prints no `---` before a list or JSON. */
function withSeparators(text: string): string {
  return text
    .replace(/^ {2}(resourceVersion|selfLink): ""\n(?=apiVersion: )/gm, '$&---\n')
    .replaceAll('}\n{\n', '}\n---\n{\n');
}

/** Whether an object lacks what no server would have stored it without. */
function lacksItsEnd({ apiVersion, kind, name, object }: Manifest): boolean {
  const fields = fieldsOf(findKind(apiVersion, kind)?.type ?? '');
  return (
    (!name && isLive(object)) ||
    !object.metadata ||
    (fields?.has('spec') === true && kind !== 'Namespace' && object.spec == null)
  );
}

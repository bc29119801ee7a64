import type { Path } from '../../data/path.ts';
import { leavesOf, PathSet } from '../../data/path-set.ts';
import { encodeText } from '../../data/text.ts';
import type { Manifest } from '../../kube/manifest.ts';
import { lineRange, printedOn } from '../../pipeline/origins.ts';
import { patchedCredentials } from '../../pipeline/patches/credentials.ts';
import type { Section } from '../../pipeline/sections.ts';
import { isFilledSecret } from '../../pipeline/traced-secrets.ts';
import { filesWithCredentials } from '../../project/secrets/in-files.ts';

const CHECKSUM_LINE = /^\s*"?[\w./-]*(checksum|hash)[\w./-]*"?: *["']?[\da-f]{64}["']?\s*$/i;

/**
 * The objects whose files git must ignore: Secrets, and those that print one of the secret `fields` or have a
 * credential from a patch. A credential in
 * the addon's own files is no value, so no trace leads to it. Where there is one, each object's text is searched too.
 */
export function objectsWithSecrets(sections: readonly Section[], fields: Path[], hasSecretSource: boolean): Manifest[] {
  const secrets = new PathSet(fields);
  return sections.flatMap((section) =>
    section.parsed.manifests.filter(
      (manifest) => holdsSecret(manifest, section, secrets) || (hasSecretSource && showsCredential(manifest)),
    ),
  );
}

function holdsSecret(manifest: Manifest, section: Section, secrets: PathSet): boolean {
  if (isFilledSecret(manifest)) return true;
  const patched = patchedCredentials(section);
  if (
    patched.length &&
    leavesOf(manifest.object, 'list-items').some(({ value }) => patched.some((text) => String(value).includes(text)))
  ) {
    return true;
  }
  if (!secrets.overlaps([])) return false;
  const texts = manifest.text.split('\n');
  const lines = lineRange(manifest.line, manifest.endLine).filter(
    (_, index) => !CHECKSUM_LINE.test(texts[index] ?? ''),
  );
  return printedOn(section, lines).some((path) => secrets.overlaps(path));
}

function showsCredential({ text }: Manifest): boolean {
  const file = new Map([['object.yaml', encodeText(text)]]);
  return filesWithCredentials(file, false).length > 0;
}

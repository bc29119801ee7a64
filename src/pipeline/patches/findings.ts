import type { Finding } from '../../data/finding.ts';
import { countNewlines } from '../../data/text.ts';
import { imageNotMirrored } from '../../kube/edit/rules.ts';
import type { Manifest } from '../../kube/manifest.ts';
import { toFinding } from '../../kube/rule.ts';
import type { Installation } from '../../project/resolve.ts';
import { PLACEHOLDER } from '../../project/secrets/left-out.ts';
import type { Section } from '../sections.ts';

/** A host, a path, and a digest or a tag that looks like a version. */
const IMAGE_IN_TEXT =
  /(?<![\w./:@-])[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,6}(?::\d+)?\/[a-z\d._/-]{1,200}(?::(?:v?\d[\w.-]*|latest)|@sha256:[\da-f]+)/g;
const MAX_UNMIRRORED = 20;
const IMAGES = new WeakMap<Manifest, { image: string; line: number }[]>();

/** The credentials that a link or a clone lacks in its patches. */
export function missingPatchSecretFindings({ patches }: Installation): Finding[] {
  return patches.flatMap(({ text }, index) =>
    [...text.matchAll(PLACEHOLDER)].map(
      (match): Finding => ({
        severity: 'warning',
        rule: 'omitted-secret',
        message: 'A secret in a patch was left out when this project was shared or saved.',
        fix: `Enter it again, in place of ${match[0]}.`,
        patch: { key: 'patches', index, line: countNewlines(text.slice(0, match.index)) + 1 },
      }),
    ),
  );
}

/** The images that the mirror could not safely be put into, each at its first line. */
export function unmirroredFindings(sections: readonly Section[], { imageMirror }: Installation): Finding[] {
  if (!imageMirror) return [];
  const findings = new Map<string, Finding>();
  for (const { parsed, offset } of sections) {
    for (const manifest of parsed.manifests) {
      for (const { image, line } of imagesInText(manifest)) {
        if (image.startsWith(imageMirror.replace(/\/?$/, '/')) || findings.has(image)) continue;
        const message = `${manifest.kind} ${manifest.name} names ${image} within a text, which the mirror leaves as it is.`;
        findings.set(image, toFinding(imageNotMirrored, message, offset + line));
      }
    }
  }
  return [...findings.values()].slice(0, MAX_UNMIRRORED);
}

function imagesInText(manifest: Manifest): { image: string; line: number }[] {
  // An image in a CRD's schema is only an example or a description.
  if (manifest.kind === 'CustomResourceDefinition') return [];
  const images =
    IMAGES.get(manifest) ??
    manifest.text.split('\n').flatMap((text, index) => {
      const found = /^\s*#/.test(text) ? [] : (text.match(IMAGE_IN_TEXT) ?? []);
      return found.map((image) => ({ image, line: Math.min(manifest.line + index, manifest.endLine) }));
    });
  IMAGES.set(manifest, images);
  return images;
}

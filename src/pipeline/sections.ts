import type { Finding } from '../data/finding.ts';
import { LIMITS } from '../data/limits.ts';
import { countNewlines } from '../data/text.ts';
import type { Part } from '../formats/addon.ts';
import { type CheckContext, checkManifest } from '../kube/check.ts';
import { type Manifest, readManifests } from '../kube/manifest.ts';
import { notAnObject, yamlSyntax } from '../kube/reading-rules.ts';
import { canUpgrade, upgradeManifests } from '../kube/upgrade/upgrade.ts';
import { TemplateError } from '../template/errors.ts';

/** All that follows from the text of one part. Its findings count lines in `text`. */
export class ParsedPart {
  /** As the preview shows it: upgraded where the user asked, and ending in a line break. */
  readonly text: string;
  readonly lineCount: number;
  readonly manifests: readonly Manifest[] = [];
  /** Its lines or its YAML items, whichever are more. Past `maxItems`, it was not read to the end. */
  readonly items: number;
  /** The minor version that it was upgraded for, if any. */
  readonly upgradeTo: number | undefined;
  /** After an upgrade: for each line, the line of the part that it stems from. */
  readonly sourceLines: readonly number[] | undefined;
  /** Why a document of the text is not among the manifests. */
  readonly unreadable: Finding | undefined;
  private readonly findings: Finding[] = [];
  /** By minor version, since the app asks about each of them in turn. */
  private readonly checked = new Map<number, { context: CheckContext; findings: Finding[] }>();
  private upgradable?: { minor: number; answer: boolean };

  constructor(part: Part, upgradeTo: number | undefined, maxItems: number) {
    this.upgradeTo = upgradeTo;
    const upgraded =
      part.use === 'text' || upgradeTo === undefined ? undefined : upgradeManifests(part.text, upgradeTo);
    const text = upgraded?.text ?? part.text;
    this.text = asWholeLines(text);
    this.lineCount = countNewlines(this.text);
    this.sourceLines = text === part.text ? undefined : upgraded?.sourceLines;
    this.items = this.lineCount;
    if (part.use === 'text' || this.items > maxItems) return;
    const { manifests, findings, items } = readManifests(this.text, part.parsed, maxItems);
    this.items = Math.max(this.lineCount, items);
    this.manifests = manifests;
    this.unreadable = findings.find(({ rule }) => rule === yamlSyntax.id || rule === notAnObject.id);
    this.findings = [...(upgraded?.notes ?? []), ...findings];
  }

  check(context: CheckContext): Finding[] {
    const earlier = this.checked.get(context.minor);
    if (earlier && sameItems(earlier.context.crds, context.crds)) {
      return earlier.findings;
    }
    const findings = [...this.findings, ...this.manifests.flatMap((manifest) => checkManifest(manifest, context))];
    this.checked.set(context.minor, { context, findings });
    return findings;
  }

  isUpgradable(minor: number): boolean {
    if (this.upgradable?.minor !== minor) {
      const answer = this.sourceLines !== undefined || this.manifests.some((manifest) => canUpgrade(manifest, minor));
      this.upgradable = { minor, answer };
    }
    return this.upgradable.answer;
  }
}

export function asWholeLines(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

export function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** A part at its place in the preview. */
export interface Section {
  part: Part;
  parsed: ParsedPart;
  /** The number of lines before it. */
  offset: number;
}

/** Reads the parts, but for those whose text the previous sections have read already. Throws a `TemplateError`. */
export function readParts(
  parts: readonly Part[],
  upgradeTo: number | undefined,
  previous: readonly Section[],
): Section[] {
  const reusable = previous.filter(({ parsed }) => parsed.upgradeTo === upgradeTo);
  const byText = new Map(reusable.map((section) => [section.part.text, section]));
  let offset = 0;
  let itemsLeft: number = LIMITS.outputItems;
  return parts.map((part) => {
    const earlier = byText.get(part.text);
    // Each parsed part is used once, so that a Manifest belongs to one place.
    byText.delete(part.text);
    const parsed = earlier?.part.use === part.use ? earlier.parsed : new ParsedPart(part, upgradeTo, itemsLeft);
    itemsLeft -= parsed.items;
    if (itemsLeft < 0) {
      throw new TemplateError(
        'limit',
        `the output has more than the limit of ${LIMITS.outputItems / 1e6} million lines and items`,
      );
    }
    offset += parsed.lineCount;
    return { part, parsed, offset: offset - parsed.lineCount };
  });
}

export function previewPieces(sections: readonly Section[]): string[] {
  return sections.map(({ parsed }) => parsed.text);
}

/** The objects that go to the cluster. */
export function appliedManifests(sections: readonly Section[]): Manifest[] {
  return sections.flatMap(({ part, parsed }) => (part.use === 'manifest' ? parsed.manifests : []));
}

/** The same objects, with lines that count in the whole preview. */
export function placedManifests(sections: readonly Section[]): Manifest[] {
  return sections.flatMap(({ part, parsed, offset }) =>
    (part.use === 'manifest' ? parsed.manifests : []).map((manifest) => ({
      ...manifest,
      line: offset + manifest.line,
      endLine: offset + manifest.endLine,
      lineOf: (path) => offset + manifest.lineOf(path),
    })),
  );
}

import type { Finding } from '../data/finding.ts';
import { LIMITS } from '../data/limits.ts';
import { countNewlines } from '../data/text.ts';
import type { Part } from '../formats/addon.ts';
import { type CheckContext, checkManifest, isCustom } from '../kube/check.ts';
import type { Revision } from '../kube/edit/kustomization.ts';
import type { RevisedText } from '../kube/edit/revise-text.ts';
import { type Manifest, readManifests } from '../kube/manifest.ts';
import { notAnObject, yamlSyntax } from '../kube/reading-rules.ts';
import { canUpgrade, upgradeManifests } from '../kube/upgrade/upgrade.ts';
import { TemplateError } from '../template/errors.ts';

/** What patches, images and the mirror made of a part. */
export interface Patching extends RevisedText {
  unpatched: ParsedPart;
  /** For each of its manifests. */
  revisions: readonly Revision[][];
}

/** All that follows from the text of one part. Its findings count lines in `text`. */
export class ParsedPart {
  /** As the preview shows it: upgraded and patched where the user asked, and ending in a line break. */
  readonly text: string;
  readonly lineCount: number;
  readonly manifests: readonly Manifest[] = [];
  /** Its lines or its YAML items, whichever are more. Past `maxItems`, it was not read to the end. */
  readonly items: number;
  /** The minor version that it was upgraded for, if any. */
  readonly upgradeTo: number | undefined;
  /** After an upgrade: for each line, the line of the part that it stems from. */
  readonly sourceLines: readonly number[] | undefined;
  /** Absent where nothing in it is patched. Its lines then lead to those of the unpatched part. */
  readonly patching: Patching | undefined;
  /** The notes of the upgrade. */
  private readonly notes: readonly Finding[] = [];
  /** Why a document of the text is not among the manifests. */
  readonly unreadable: Finding | undefined;
  private readonly findings: Finding[] = [];
  /** By minor version, since the app asks about each of them in turn. */
  private readonly checked = new Map<number, { context: CheckContext; findings: Finding[] }>();
  private upgradable?: { minor: number; answer: boolean };

  constructor(part: Part, upgradeTo: number | undefined, maxItems: number, patching?: Patching) {
    this.upgradeTo = upgradeTo;
    this.patching = patching;
    const upgraded =
      part.use === 'text' || upgradeTo === undefined || patching ? undefined : upgradeManifests(part.text, upgradeTo);
    const text = patching?.text ?? upgraded?.text ?? part.text;
    this.text = asWholeLines(text);
    this.lineCount = countNewlines(this.text);
    this.sourceLines = text === part.text ? undefined : upgraded?.sourceLines;
    this.items = this.lineCount;
    if (part.use === 'text' || this.items > maxItems) return;
    const { manifests, findings, items } = readManifests(this.text, part.parsed, maxItems);
    this.items = Math.max(this.lineCount, items);
    this.manifests = manifests;
    this.unreadable = findings.find(({ rule }) => rule === yamlSyntax.id || rule === notAnObject.id);
    this.notes = upgraded?.notes ?? patching?.unpatched.notes.flatMap((note) => atPatchedLine(note, patching)) ?? [];
    this.findings = [...this.notes, ...findings];
  }

  check(context: CheckContext): Finding[] {
    const earlier = this.checked.get(context.minor);
    if (earlier && (!this.dependsOnCrds() || sameItems(earlier.context.crds, context.crds))) {
      return earlier.findings;
    }
    const found = [...this.findings, ...this.manifests.flatMap((manifest) => checkManifest(manifest, context))];
    const findings = this.patching && found.length ? blamePatches(found, this.patching, context) : found;
    this.checked.set(context.minor, { context, findings });
    return findings;
  }

  private dependsOnCrds(): boolean {
    return this.manifests.some(isCustom) || this.patching?.unpatched.dependsOnCrds() === true;
  }

  isUpgradable(minor: number): boolean {
    if (this.patching) return this.patching.unpatched.isUpgradable(minor);
    if (this.upgradable?.minor !== minor) {
      const answer = this.sourceLines !== undefined || this.manifests.some((manifest) => canUpgrade(manifest, minor));
      this.upgradable = { minor, answer };
    }
    return this.upgradable.answer;
  }
}

/** Moves a finding to its line in the patched text. Empty if a patch removed that line. */
function atPatchedLine(finding: Finding, { lines }: Patching): Finding[] {
  const index = lines.findIndex(({ source }) => source === finding.outputLine);
  return index === -1 ? [] : [{ ...finding, outputLine: index + 1 }];
}

/** Attributes to a nearby patch each finding that the unpatched part lacks, even on a line that no patch wrote. */
function blamePatches(findings: Finding[], { unpatched, lines }: Patching, context: CheckContext): Finding[] {
  const earlier = new Set(unpatched.check(context).map(({ rule, outputLine }) => `${rule} ${outputLine}`));
  return findings.map((finding) => {
    const { source, by, near } = lines[(finding.outputLine ?? 1) - 1] ?? {};
    return !by && near && !earlier.has(`${finding.rule} ${source}`) ? { ...finding, patch: near() } : finding;
  });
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

/** Parses the parts, reusing the results in `previous` for unchanged texts. Throws a `TemplateError`. */
export function readParts(
  parts: readonly Part[],
  upgradeTo: number | undefined,
  previous: readonly Section[],
): Section[] {
  const reusable = previous.filter(({ parsed }) => parsed.upgradeTo === upgradeTo).map(unpatchedSection);
  const byText = new Map(reusable.map((section) => [section.part.text, section]));
  return placeSections(parts, (part, maxItems) => {
    const earlier = byText.get(part.text);
    // Each parsed part is used once, so that a Manifest belongs to one place.
    byText.delete(part.text);
    return {
      part,
      parsed: earlier?.part.use === part.use ? earlier.parsed : new ParsedPart(part, upgradeTo, maxItems),
    };
  });
}

/** Makes a section of each item, one below the other. Throws a `TemplateError` once they are too large together. */
export function placeSections<T>(
  items: readonly T[],
  read: (item: T, maxItems: number) => Omit<Section, 'offset'>,
): Section[] {
  let offset = 0;
  let itemsLeft: number = LIMITS.outputItems;
  return items.map((item) => {
    const { part, parsed } = read(item, itemsLeft);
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

/** The section as it was before any patch. It keeps its offset. */
export function unpatchedSection(section: Section): Section {
  const { patching } = section.parsed;
  return patching ? { ...section, parsed: patching.unpatched } : section;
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

import type { TextFile } from '../../data/files.ts';
import type { Finding } from '../../data/finding.ts';
import { InputError } from '../../data/input-error.ts';
import type { JsonObject } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { LineIndex } from '../../data/text.ts';
import { resolveAlias } from '../../data/yaml/construct.ts';
import { type Member, membersOf, writtenNodes } from '../../data/yaml/text/members.ts';
import type { YamlNode } from '../../data/yaml/tree.ts';
import { valuesRoot, type YamlDialect } from '../../data/yaml/values.ts';

/** A layer of values: its text or, for arguments such as `--set`, what they set. */
export type WrittenLayer = TextFile | { name: string; overrides: JsonObject };

/** Where and how the overrides are written. Each answer is that of the last layer that sets the value. */
export class OverridesSource {
  private readonly layers: readonly WrittenLayer[];
  private readonly texts: readonly (LayerText | undefined)[];

  constructor(layers: readonly WrittenLayer[], dialect: YamlDialect) {
    this.layers = layers;
    this.texts = layers.map((layer) => ('text' in layer ? new LayerText(layer.text, dialect) : undefined));
  }

  /** The index of the layer, or -1. */
  layerOf(path: Path): number {
    return this.layers.findLastIndex((layer, index) =>
      'text' in layer ? this.texts[index]?.lineOf(path) : getAt(layer.overrides, path) !== undefined,
    );
  }

  /** Empty for a value that no layer sets. */
  placeOf(path: Path): Pick<Finding, 'layer' | 'valuesLine'> {
    const index = this.layerOf(path);
    const valuesLine = this.texts[index]?.lineOf(path);
    return index < 0 ? {} : { layer: this.layers[index]?.name, ...(valuesLine && { valuesLine }) };
  }

  /** The spelling of a scalar that stands without quotes. */
  plainTextOf(path: Path): string | undefined {
    return this.texts[this.layerOf(path)]?.plainTextOf(path);
  }

  /** Whether an alias refers to the value itself, or also to a part of it. */
  isAliased(path: Path, extent: 'itself' | 'parts' = 'parts'): boolean {
    return this.texts.some((text) => text?.isAliased(path, extent));
  }
}

/** The text of one layer. It is parsed only once something is asked. */
class LayerText {
  private readonly text: string;
  private readonly dialect: YamlDialect;
  private readonly members = new Map<YamlNode, Map<string | number, Member>>();
  private parsed: { root?: YamlNode; lines: LineIndex; aliased: Set<YamlNode> } | undefined;

  constructor(text: string, dialect: YamlDialect) {
    this.text = text;
    this.dialect = dialect;
  }

  lineOf(path: Path): number | undefined {
    const member = this.memberAt(path);
    return member && this.parse().lines.lineAt((member.key ?? member.value).start);
  }

  plainTextOf(path: Path): string | undefined {
    const member = this.memberAt(path);
    const node = member && resolveAlias(member.value);
    return node?.kind === 'scalar' && node.style === 'plain' ? node.text : undefined;
  }

  isAliased(path: Path, extent: 'itself' | 'parts'): boolean {
    const value = this.memberAt(path)?.value;
    const nodes = !value ? [] : extent === 'itself' ? [value] : [...writtenNodes(value)];
    return nodes.some((node) => this.parse().aliased.has(node));
  }

  private memberAt(path: Path): Member | undefined {
    let node = this.parse().root;
    let member: Member | undefined;
    for (const step of path) {
      if (!node) return undefined;
      if (!this.members.has(node)) this.members.set(node, membersOf(node, this.dialect));
      member = this.members.get(node)?.get(step);
      node = member?.value;
    }
    return member;
  }

  private parse(): NonNullable<LayerText['parsed']> {
    if (this.parsed) return this.parsed;
    this.parsed = { lines: new LineIndex(this.text), aliased: new Set() };
    try {
      this.parsed.root = valuesRoot(this.text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    for (const node of this.parsed.root ? writtenNodes(this.parsed.root) : []) {
      if (node.kind === 'alias') this.parsed.aliased.add(node.target);
    }
    return this.parsed;
  }
}

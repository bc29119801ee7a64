import { InputError } from '../../data/input-error.ts';
import type { Path } from '../../data/path.ts';
import { LineIndex } from '../../data/text.ts';
import { resolveAlias } from '../../data/yaml/construct.ts';
import { type Member, membersOf, writtenNodes } from '../../data/yaml/text/members.ts';
import type { YamlNode } from '../../data/yaml/tree.ts';
import { valuesRoot, type YamlDialect } from '../../data/yaml/values.ts';

/** Where and how the overrides are written. The text is parsed only once something is asked. */
export class OverridesSource {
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

  /** The spelling of a scalar that stands without quotes. */
  plainTextOf(path: Path): string | undefined {
    const member = this.memberAt(path);
    const node = member && resolveAlias(member.value);
    return node?.kind === 'scalar' && node.style === 'plain' ? node.text : undefined;
  }

  /** Whether an alias refers to the value, or to a part of it. */
  isAliased(path: Path): boolean {
    const member = this.memberAt(path);
    return member !== undefined && [...writtenNodes(member.value)].some((node) => this.parse().aliased.has(node));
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

  private parse(): NonNullable<OverridesSource['parsed']> {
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

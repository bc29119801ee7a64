import { InputError } from '../input-error.ts';
import { LineIndex } from '../text.ts';
import { readEvents } from './events.ts';
import { COLLECTION_STYLE, EVENT_ID, type Event, getScalarValue, SCALAR_STYLE } from './js-yaml.ts';

/**
 * Offsets in the source. Quotes are inside the range; anchors, tags and a block scalar's header are before it.
 * An empty value has an empty range at the end of what precedes it. A collection ends where its last item ends,
 * so the closing bracket of a flow collection is outside.
 */
interface Range {
  start: number;
  end: number;
}

export interface YamlScalar extends Range {
  kind: 'scalar';
  /** The content, unquoted and unfolded. It has no type yet: each dialect decides that for itself. */
  text: string;
  style: 'plain' | 'quoted' | 'block';
  /** As written, such as `!!str` or `!vault`. */
  tag: string | undefined;
}
export interface YamlList extends Range {
  kind: 'list';
  flow: boolean;
  items: YamlNode[];
  tag?: string | undefined;
}
export interface YamlMap extends Range {
  kind: 'map';
  flow: boolean;
  /** The entries as written, including duplicate keys and `<<`. */
  entries: { key: YamlNode; value: YamlNode }[];
  tag?: string | undefined;
}
export interface YamlAlias extends Range {
  kind: 'alias';
  target: YamlNode;
}
export type YamlNode = YamlScalar | YamlList | YamlMap | YamlAlias;

/** A document's text with its parsed root, kept so that later stages need not parse it again. */
export interface ParsedDocument {
  text: string;
  root: YamlNode;
}

/** The root of each document, with positions and without types. Throws an `InputError` with the line. */
export function parseYaml(source: string): YamlNode[] {
  return buildDocuments(source, readEvents(source, false), Number.POSITIVE_INFINITY);
}

/** What go-yaml's `Unmarshal` reads: the first root, whatever follows it. Throws an `InputError` with the line. */
export function parseFirstRoot(source: string): YamlNode | undefined {
  return buildDocuments(source, readEvents(source, true), 1)[0];
}

/**
 * The content of a scalar. If a block scalar ends the text without a line break, YAML 1.2 adds one, but go-yaml and
 * PyYAML do not.
 */
function scalarText(source: string, event: Event & { type: typeof EVENT_ID.SCALAR }): string {
  const text = getScalarValue(source, event);
  const isBlock = event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK;
  const lacksBreak = isBlock && event.valueEnd === source.length && !/[\r\n]/.test(source.slice(-1));
  return lacksBreak && text.endsWith('\n') ? text.slice(0, -1) : text;
}

function buildDocuments(source: string, events: Event[], count: number): YamlNode[] {
  const anchors = new Map<string, YamlNode>();
  let index = 0;
  let cursor = 0;

  const atPop = (): boolean => events[index]?.type === EVENT_ID.POP;

  function buildNode(): YamlNode {
    const event = events[index++];
    if (event?.type === EVENT_ID.ALIAS) {
      const name = source.slice(event.anchorStart, event.anchorEnd);
      const target = anchors.get(name);
      if (!target) {
        const place = new LineIndex(source).positionAt(event.anchorStart - 1);
        throw new InputError(`the alias *${name} has no complete anchor before it`, place);
      }
      cursor = event.anchorEnd;
      return { kind: 'alias', start: event.anchorStart - 1, end: cursor, target };
    }
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) throw new Error('expected a node');
    const tag = event.tagStart < 0 ? undefined : source.slice(event.tagStart, event.tagEnd);
    let node: YamlNode;
    if (event.type === EVENT_ID.SCALAR) {
      const quoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
      const start = event.valueStart < 0 ? cursor : event.valueStart - Number(quoted);
      if (event.valueStart >= 0) cursor = event.valueEnd + Number(quoted);
      node = {
        kind: 'scalar',
        start,
        end: cursor,
        text: scalarText(source, event),
        style: quoted ? 'quoted' : event.style === SCALAR_STYLE.PLAIN ? 'plain' : 'block',
        tag,
      };
    } else {
      const { start } = event;
      const flow = event.style === COLLECTION_STYLE.FLOW;
      cursor = start + Number(flow);
      if (event.type === EVENT_ID.SEQUENCE) {
        const items: YamlNode[] = [];
        while (!atPop()) items.push(buildNode());
        node = { kind: 'list', start, end: cursor, flow, items, tag };
      } else {
        const entries: YamlMap['entries'] = [];
        while (!atPop()) entries.push({ key: buildNode(), value: buildNode() });
        node = { kind: 'map', start, end: cursor, flow, entries, tag };
      }
      index++;
    }
    // Registering an anchor only once its node is complete rules out cycles.
    if (event.anchorStart >= 0) anchors.set(source.slice(event.anchorStart, event.anchorEnd), node);
    return node;
  }

  const roots: YamlNode[] = [];
  while (index < events.length && roots.length < count) {
    index++;
    anchors.clear();
    if (!atPop()) roots.push(buildNode());
    index++;
  }
  return roots;
}

import type { TextFile } from '../../../data/files.ts';
import { unlessBadInput } from '../../../data/input-error.ts';
import type { JsonObject } from '../../../data/json.ts';
import { isTextLayer } from '../../../data/layer.ts';
import { formatPath, getAt } from '../../../data/path.ts';
import { leavesOf } from '../../../data/path-set.ts';
import { formatValues } from '../../../data/yaml/edit.ts';
import { readValues } from '../../../data/yaml/values.ts';
import type { AddonPlace } from '../../../project/edit.ts';
import { specEntries } from '../../../project/file/paths.ts';
import { PROJECT_FILE, type Project } from '../../../project/project.ts';
import { resolveAddon } from '../../../project/resolve.ts';
import { decodeLink } from '../../../project/saved/link.ts';
import type { Omission } from '../../../project/saved/saved.ts';
import { parseJson, readDocument } from '../../../project/serialize.ts';
import { plural } from '../../components/plural.ts';
import { engine } from '../../worker/engines.ts';
import type { SharedLink } from '../share.ts';

/** A value, or the files of an addon. */
export interface Row {
  /** As the project's marks name it. */
  name: string;
  label: string;
  /** The value as the link carries it. For a value that is left out, the original, unless that is a credential. */
  text: string;
  isLeftOut: boolean;
  isPartial: boolean;
  reason?: string;
  /** False where a mark would change nothing. */
  canMark: boolean;
}

export interface Group {
  place: AddonPlace;
  rows: Row[];
}

export interface LinkContents {
  groups: Group[];
  /** Every text in the link, read back from the link itself. */
  files: TextFile[];
}

export async function contentsOf({ link, omitted, project }: SharedLink): Promise<LinkContents> {
  const { project: carried, document } = readDocument(parseJson(decodeLink(link)));
  const groups = await Promise.all(
    specEntries(project.spec).map(async ({ key, environment, addon }): Promise<Group> => {
      const place = { key, environment };
      const own = omitted.filter((omission) => omission.key === key);
      const [typed, sent] = await Promise.all([valuesAt(project, place), valuesAt(carried, place)]);
      const hasFiles = addon.source !== undefined && project.sources.has(addon.source);
      const files = hasFiles ? [filesRow(addon.source, own, addon.notSecrets)] : [];
      return {
        place,
        rows: [...valueRows(typed, sent, own, place, addon.secrets ?? project.spec.addons[key]?.secrets), ...files],
      };
    }),
  );
  const sourceFiles = document.carried.flat().map(([name, , text]) => ({ name, text }));
  const files = [
    { name: PROJECT_FILE, text: formatValues(document.spec as JsonObject, 'go') },
    ...[...carried.files].map(([name, text]) => ({ name, text })),
    ...sourceFiles,
  ];
  return { groups: groups.filter(({ rows }) => rows.length), files: files.filter(({ text }) => text) };
}

/** The values of each layer in this one entry, without the layers that it inherits. */
function valuesAt(project: Project, { key, environment }: AddonPlace): Promise<JsonObject[]> {
  const { source, layers } = resolveAddon(project, key, environment);
  const own = layers.filter(({ scope }) => (scope === 'shared') === (environment === undefined));
  return Promise.all(
    own.map((layer) =>
      isTextLayer(layer)
        ? (unlessBadInput(() => readValues(layer.text, 'go')) ?? {})
        : engine.call('readOverrides', source, [layer]).catch(() => ({})),
    ),
  );
}

function valueRows(
  typed: JsonObject[],
  sent: JsonObject[],
  omitted: Omission[],
  { environment }: AddonPlace,
  marks: readonly string[] = [],
): Row[] {
  const secrets = new Map(
    omitted.flatMap((omission) =>
      omission.kind === 'secret' && omission.environment === environment
        ? [[formatPath(omission.field), omission]]
        : [],
    ),
  );
  return typed.flatMap((values, layer) =>
    leavesOf(values, 'list-items').map(({ path, value }): Row => {
      const name = formatPath(path);
      const secret = path.map((_, at) => secrets.get(formatPath(path.slice(0, at + 1)))).find(Boolean);
      const inLink = getAt(sent[layer], path);
      const isLeftOut = inLink === undefined || (secret !== undefined && inLink !== value);
      const isSetting = secret?.secrecy === 'setting';
      const reason = marks.includes(name)
        ? 'marked'
        : secret?.secrecy === 'credential'
          ? 'credential'
          : 'ends in a Secret';
      const shown = inLink === undefined ? (isSetting ? value : undefined) : inLink;
      return {
        name,
        label: name,
        text: typeof shown === 'string' && shown ? shown : (JSON.stringify(shown) ?? ''),
        isLeftOut,
        isPartial: isLeftOut && inLink !== undefined,
        reason: isLeftOut ? reason : undefined,
        canMark: typeof value === 'number' || (typeof value === 'string' && value !== ''),
      };
    }),
  );
}

function filesRow(source: string, omitted: Omission[], cleared: readonly string[] = []): Row {
  const holding = omitted.flatMap((omission) =>
    omission.kind === 'files' && omission.source === source ? [omission.holding] : [],
  )[0];
  const reason =
    holding &&
    (holding.length
      ? `${plural(holding.length, 'file')} with a credential`
      : 'too large for a link, or not opened yet');
  return {
    name: source,
    label: "The addon's own files",
    text: holding?.join(', ') || source,
    isLeftOut: holding !== undefined,
    isPartial: false,
    reason,
    canMark: holding ? holding.length > 0 : cleared.includes(source),
  };
}

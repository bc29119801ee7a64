import index from '../catalog/index.generated.json' with { type: 'json' };
import { isObject, type Json, type JsonObject } from '../data/json.ts';

/** The headings of the catalogue, in the order in which it is shown. */
export const PURPOSES = [
  'Ingress',
  'Networking',
  'Security',
  'Observability',
  'Scaling',
  'Storage',
  'Delivery',
] as const;

/** A published chart that Addonsmith has a guide for. */
export interface CatalogEntry {
  id: string;
  title: string;
  /** One line. */
  description: string;
  purpose: (typeof PURPOSES)[number];
  /** Further words to find it by, separated by spaces. */
  keywords: string;
  /** A chart repository or an `oci://` address, without the chart's name, as a dependency in `Chart.yaml` gives it. */
  repository: string;
  chart: string;
  /** The version that the guide was written against, spelled as it is published. */
  version: string;
  namespace: string;
  /** The project's own documentation. */
  docs: string;
  /** Present when the project has ended: what that means, and what to use instead. */
  retired?: string;
  /** The sites and GitHub paths that belong to the project. They tell its chart from others of the same name. */
  origins: string[];
}

/** Addons that fit together. Each is added under its id as the release, in its entry's namespace. */
export interface StarterSet {
  id: string;
  title: string;
  description: string;
  /** What the user must still provide outside these addons. */
  note: string;
  questions: StarterQuestion[];
  /** In the values, `${id}` stands for the answer to a question: read them through `starterValues`. */
  members: { id: string; values: JsonObject }[];
}

export interface StarterQuestion {
  id: string;
  title: string;
  description: string;
  /** A well-formed answer. */
  example: string;
  /** A regular expression that a well-formed answer matches. */
  pattern: string;
}

export const CATALOG = index.entries as readonly CatalogEntry[];
export const STARTER_SETS = index.starterSets as unknown as readonly StarterSet[];

export function catalogEntry(id: string): CatalogEntry | undefined {
  return CATALOG.find((entry) => entry.id === id);
}

/** The whole values of each member by its id, in the set's order. A question without an answer takes its example. */
export function starterValues(set: StarterSet, answers: Readonly<Record<string, string>>): Map<string, JsonObject> {
  const texts = new Map(set.questions.map(({ id, example }) => [id, answers[id]?.trim() || example]));
  const fill = (value: Json): Json => {
    if (typeof value === 'string') return value.replace(/\$\{(\w+)\}/g, (whole, id: string) => texts.get(id) ?? whole);
    if (Array.isArray(value)) return value.map(fill);
    return isObject(value) ? fillObject(value) : value;
  };
  const fillObject = (object: JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, fill(value)]));
  return new Map(set.members.map(({ id, values }) => [id, fillObject(values)]));
}

/**
 * The entry for a chart, however it was obtained. The name is not enough, since other publishers use the same names, so
 * every address that the chart gives for its project must be one of the entry's.
 */
export function recognizeChart(name: string, addresses: readonly string[]): CatalogEntry | undefined {
  const places = addresses.map((address) => `${address.toLowerCase().replace(/^https?:\/\/(www\.)?/, '')}/`);
  return CATALOG.find(
    ({ chart, origins }) =>
      chart === name &&
      places.length > 0 &&
      places.every((place) => origins.some((origin) => place.startsWith(`${origin}/`))),
  );
}

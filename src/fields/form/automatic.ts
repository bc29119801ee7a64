import type { Field, FieldGroup } from '../field.ts';
import type { Shape } from '../shape/shape.ts';
import { labelOf, wordsOf } from '../words.ts';
import { childrenOf, leavesOf, takeFields } from './tree.ts';

/** A form of up to this many fields needs no sections, and one of up to twice as many no folding. */
const SMALL_FORM = 12;
const MAX_COMMON_FIELDS = 8;
const MIN_SECTION_FIELDS = 4;

/** The settings that most people change, matched against a path's words. A leading word may name a component. */
const COMMON = [
  /^(cloud )?provider( name)?$|^(\w+ )?cluster name$|^(auth )?(username|password|database)$|^admin (user|password)$/,
  /^(architecture|deployment mode|install crds|crds (enabled|install))$/,
  /^(\w+ )?(replicas|replica count)$/,
  /^(\w+ )?image tag$|^version$/,
  /^(\w+ )?resources$/,
  /^(\w+ )?service type$/,
  /^(\w+ )?(ingress|persistence) enabled$/,
  /^(\w+ )?(extra args|args)$/,
];

/** Sections for top-level values that belong to no larger one. */
const TOPICS: [title: string, name: RegExp][] = [
  ['Images', /\b(image|images|pull (policy|secrets?)|registry)\b/],
  ['Sizing', /\b(resources|replicas?|cpu|memory|autoscaling|hpa|vpa|pdb|disruption)\b/],
  ['Scheduling', /\b(node ?selector|tolerations|affinity|topology|priority|scheduler|runtime class)\b/],
  ['Security', /\b(security|rbac|service account|psp|tls|certs?|capabilities)\b/],
  ['Networking', /\b(ports?|network|dns (policy|config)|host aliases|proxy|ingress|service)\b/],
  ['Pods', /\b(probe|strategy|volumes?|mounts|containers|sidecars|env|lifecycle|termination|revision)\b/],
  ['Names and labels', /\b(labels|annotations|(name|fullname|namespace) override)\b/],
];
const GENERAL = 'General';

/**
 * Sections for an addon without a curated schema: required and common fields first, and the rest folded.
 * `subcharts` are the keys that hold a subchart's values, which come after the chart's own.
 */
export function automaticGroups(
  all: Field[],
  shapes: Map<Field, Shape>,
  subcharts: ReadonlySet<string | number>,
): FieldGroup[] {
  const isOwn = ({ path }: Field): boolean => !subcharts.has(path[0] ?? '');
  const sections = new Map(all.map((field) => [field.path[0], shapes.get(field)?.annotation.section]));
  const prefix = commonPrefix(all);
  const wordsAt = ({ path }: Field): string[] =>
    dropPrefix(
      path.flatMap((step) => wordsOf(String(step))),
      prefix,
    );
  const labels = new Set(all.map(({ label }) => label));
  const fields = all.map((field) => {
    const label = labelOf(wordsAt(field));
    return shapes.get(field)?.schema.title || labels.has(label) || !label ? field : { ...field, label };
  });
  const size = leavesOf(fields).length;
  if (size <= SMALL_FORM) {
    return [
      {
        id: 'main',
        title: 'Settings',
        folded: false,
        fields: fields.toSorted((a, b) => Number(b.required) - Number(a.required)),
      },
    ];
  }

  const own = mainFields(fields.filter(isOwn), wordsAt);
  const ofWhole = mainFields(fields, wordsAt);
  // A chart that only wraps others has no settings of its own to put first.
  const main = own.length ? [...own, ...ofWhole.filter((field) => field.required && !isOwn(field))] : ofWhole;
  const taken = new Set(main);
  const groups = new Map<string, Field[]>([[GENERAL, []]]);
  const hasSections = new Set(sections.values()).size > 2;
  const families = familiesOf(fields, wordsAt);
  for (const field of takeFields(fields, (candidate) => taken.has(candidate))) {
    const words = wordsAt(field);
    const topic = TOPICS.find(([, name]) => name.test(words.join(' ')))?.[0];
    const ownSection = leavesOf([field]).length >= MIN_SECTION_FIELDS * (topic ? 2 : 1) ? field.label : undefined;
    const section = hasSections
      ? sections.get(field.path[0])?.replace(/\(R\)|&\w+;|( configuration)?( parameters)?$/gi, '')
      : undefined;
    const title =
      (isOwn(field) ? undefined : field.label) ?? section ?? ownSection ?? families.get(words[0]) ?? topic ?? GENERAL;
    groups.get(title)?.push(field) ?? groups.set(title, [field]);
  }
  const lifted = main.map((field) => (field.path.length > 1 ? { ...field, label: labelOf(wordsAt(field)) } : field));
  const filled = tidy(groups).toSorted((a, b) => Number(b[1].some(isOwn)) - Number(a[1].some(isOwn)));
  return [
    { id: 'main', title: 'Main settings', folded: false, fields: lifted },
    ...filled.map(([title, members], index) => ({
      id: `section-${index + 1}`,
      title,
      folded:
        size > SMALL_FORM * 2 &&
        (index > 0 || (main.length > 0 && (title !== GENERAL || leavesOf(members).length > SMALL_FORM))),
      fields: members,
    })),
  ];
}

/**
 * Orders the sections: the addon's own, and then the `TOPICS`. A topic with only one field is merged into the general
 * section, and a topic with only one object is titled after that object.
 */
function tidy(groups: Map<string, Field[]>): [string, Field[]][] {
  const own = [...groups].filter(([title]) => !TOPICS.some(([topic]) => topic === title));
  for (const [topic] of TOPICS) {
    const members = groups.get(topic) ?? [];
    if (leavesOf(members).length < 2) groups.get(GENERAL)?.push(...members);
    else own.push([members.length === 1 ? (members[0] as Field).label : topic, members]);
  }
  return own.filter(([, members]) => members.length);
}

/**
 * The fields to show first: the required ones, and then the shallowest match of each `COMMON` pattern. Where several
 * components match, only one's field is taken.
 */
function mainFields(fields: Field[], wordsAt: (field: Field) => string[]): Field[] {
  const requiredIn = (siblings: Field[]): Field[] =>
    siblings.flatMap((field) => {
      const children = childrenOf(field);
      // What an optional object requires is not required until the object is used.
      if (children) return field.required || field.default !== undefined ? requiredIn(children) : [];
      return field.required ? [field] : [];
    });
  const candidates = leavesOf(fields)
    .filter(({ path }) => path.length <= 3 && path[0] !== 'global')
    .map((field) => ({
      field,
      name: wordsAt(field)
        .join(' ')
        .replace(/^(\w+) (\1 )?spec /, '$1 '),
    }));
  const sizeOf = new Map(fields.map((field) => [field.path[0], leavesOf([field]).length]));
  const largest = [...sizeOf].toSorted((a, b) => b[1] - a[1])[0]?.[0];
  const isTopLevel = ({ field, name }: { field: Field; name: string }): boolean =>
    field.path.length === 1 ||
    /^(image|service|ingress|persistence|auth|crds|provider|deployment) \w+$|cluster name$/.test(name);
  const hasOwnWorkload = candidates.some(({ field, name }) => name === 'resources' && field.path.length === 1);
  const near = candidates.filter(
    (candidate) => isTopLevel(candidate) || (!hasOwnWorkload && candidate.field.path[0] === largest),
  );
  const common = COMMON.flatMap((pattern, index) => {
    const matches = near.filter(({ name }) => pattern.test(name)).toSorted((a, b) => a.name.length - b.name.length);
    return matches.slice(0, index === 0 ? 3 : 1).map(({ field }) => field);
  });
  return [...new Set([...requiredIn(fields), ...common.slice(0, MAX_COMMON_FIELDS)])];
}

/** The words that most `snake_case` variables start with, such as the role's name. */
function commonPrefix(fields: Field[]): string[] {
  const names = fields
    .map(({ path }) => String(path[0]))
    .filter((key) => key.includes('_'))
    .map(wordsOf);
  const prefix: string[] = [];
  for (let sharing = names; ; ) {
    const [word, members = []] =
      [...groupBy(sharing, (words) => words.slice(0, -1)[prefix.length])].toSorted(
        (a, b) => b[1].length - a[1].length,
      )[0] ?? [];
    if (word === undefined || members.length < Math.max(3, prefix.length ? sharing.length * 0.9 : fields.length * 0.4))
      return prefix;
    prefix.push(word);
    sharing = members;
  }
}

function dropPrefix(words: string[], prefix: string[]): string[] {
  return words.length > prefix.length && prefix.every((word, at) => words[at] === word)
    ? words.slice(prefix.length)
    : words;
}

/** Titles for the first words that many `snake_case` variables share, such as a component's name. */
function familiesOf(fields: Field[], wordsAt: (field: Field) => string[]): Map<string | undefined, string> {
  const variables = fields.filter(({ path }) => String(path[0]).includes('_'));
  const families = [...groupBy(variables, (field) => wordsAt(field)[0])];
  const large = families.filter(([, members]) => members.length >= MIN_SECTION_FIELDS);
  return new Map(large.map(([word]) => [word, labelOf([word ?? ''])]));
}

function groupBy<T, K>(items: T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return groups;
}

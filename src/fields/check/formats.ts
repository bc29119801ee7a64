import type { Json } from '../../data/json.ts';
import { isDnsLabel, isDnsSubdomain, isLabelKey, isLabelValue } from '../../data/names.ts';
import { parseQuantity } from '../../data/quantity.ts';
import type { Problem } from './problem.ts';

interface ValueFormat {
  /** Goes on from "is not". */
  noun: string;
  fix: string;
  accepts(text: string): boolean;
  /** What was probably meant. It is offered only if it is accepted. */
  repair?(text: string): string;
}

const SECONDS = new Map(Object.entries({ ns: 1e-9, us: 1e-6, µs: 1e-6, μs: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600 }));
const DURATION_PART = /(\d+(?:\.\d*)?|\.\d+)(ns|[uµμm]s|[smh])/gy;
const TAG = /^\w[\w.-]{0,127}$/;
const DIGEST = /@[a-z\d]+:[\da-f]{32,}$/;
const REGISTRY = /^(?:localhost|[a-z\d-]+(?:\.[a-z\d-]+)+|[a-z\d-]+(?=:)|\[[\da-f:]+\])(?::\d+)?\//i;
const REPOSITORY_PART = /^[a-z\d]+(?:(?:\.|__?|-+)[a-z\d]+)*$/;
const NAME_RULE = 'letters, digits, "-", "_" and ".", with a letter or digit at both ends';

/** A Go duration in seconds, or undefined where Go refuses the text. */
export function parseDuration(text: string): number | undefined {
  const body = text.replace(/^[-+]/, '');
  if (body === '0') return 0;
  const parts = [...body.matchAll(DURATION_PART)];
  if (!body || parts.map(([whole]) => whole).join('') !== body) return undefined;
  const seconds = parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (SECONDS.get(unit) ?? 0), 0);
  return text.startsWith('-') ? -seconds : seconds;
}

function repairQuantity(text: string): string {
  const compact = text
    .replace(/\s/g, '')
    .replace(/,(?=\d{3}(?!\d))(?<!^0,)/g, '')
    .replace(',', '.');
  return compact
    .replace(/(?<=\d)(?:v?cpus?|cores?|b|bytes)$/i, '')
    .replace(/(?<=\d)(?:millicores?|mcpu)$/i, 'm')
    .replace(/(?<=\d)(?:[kmgtp](?:ib?|b)|[kgtp])$/i, (unit) => `${unit.charAt(0).toUpperCase()}i`);
}

function repairDuration(text: string): string {
  return text
    .toLowerCase()
    .replace(/\s/g, '')
    .replace(',', '.')
    .replace(/(s)ec(?:ond)?s?|(m)in(?:ute)?s?|(h)(?:ou)?rs?/g, '$1$2$3')
    .replace(/^([\d.]+)d(?:ays?)?$/, (_, days: string) => `${Number(days) * 24}h`)
    .replace(/^[\d.]+$/, '$&s');
}

function isRepository(text: string): boolean {
  return (
    text.length <= 255 &&
    text
      .replace(REGISTRY, '')
      .split('/')
      .every((part) => REPOSITORY_PART.test(part))
  );
}

function isImage(text: string): boolean {
  const [, repository = '', tag = 'latest'] = /^(.*?)(?::([^:/]*))?$/.exec(text.replace(DIGEST, '')) ?? [];
  return isRepository(repository) && TAG.test(tag);
}

const withoutScheme = (text: string): string => text.replace(/^\w+:\/\/|\/$/g, '');
const asDnsName = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[\s_]+/g, '-')
    .replace(/^[-.]|[-.]$/g, '');
const hyphenate = (text: string): string => text.replace(/\s+/g, '-');
const KEY_FIX = `Use at most 63 ${NAME_RULE}. A lower-case domain and "/" may come first.`;

const FORMATS = new Map(
  Object.entries<ValueFormat>({
    quantity: {
      noun: 'a Kubernetes quantity',
      fix: 'Write a number with an optional unit, such as 250m, 0.5, 512Mi or 1Gi.',
      accepts: (text) => /\d/.test(text) && parseQuantity(text) !== undefined,
      repair: repairQuantity,
    },
    duration: {
      noun: 'a duration',
      fix: 'Write a number with a unit, such as 30s, 5m or 1h30m.',
      accepts: (text) => parseDuration(text) !== undefined,
      repair: repairDuration,
    },
    image: {
      noun: 'an image reference',
      fix: 'Write it like registry.example.com/team/app:1.2.3, with the name in lower case.',
      accepts: isImage,
      repair: withoutScheme,
    },
    'image-repository': {
      noun: 'an image repository',
      fix: 'Write it like registry.example.com/team/app, in lower case and without a tag.',
      accepts: isRepository,
      repair: withoutScheme,
    },
    'image-tag': {
      noun: 'an image tag',
      fix: 'Use at most 128 letters, digits, "_", "." and "-", such as v1.2.3.',
      accepts: (text) => TAG.test(text.replace(DIGEST, '')),
      repair: (text) => text.replace(/^:/, ''),
    },
    'dns-label': {
      noun: 'a valid name',
      fix: 'Use at most 63 lower-case letters, digits and "-", with a letter or digit at both ends.',
      accepts: isDnsLabel,
      repair: (text) => asDnsName(text).replaceAll('.', '-'),
    },
    'dns-subdomain': {
      noun: 'a valid name',
      fix: 'Use at most 253 lower-case letters, digits, "-" and ".", with a letter or digit at both ends of each part.',
      accepts: isDnsSubdomain,
      repair: (text) => asDnsName(withoutScheme(text)),
    },
    'label-key': { noun: 'a label key', fix: KEY_FIX, accepts: isLabelKey, repair: hyphenate },
    'annotation-key': { noun: 'an annotation key', fix: KEY_FIX, accepts: (text) => isLabelKey(text.toLowerCase()) },
    'label-value': {
      noun: 'a label value',
      fix: `Use at most 63 ${NAME_RULE}.`,
      accepts: isLabelValue,
      repair: hyphenate,
    },
    version: {
      noun: 'a version',
      fix: 'Write it like 1.2.3 or v1.2.3.',
      accepts: (text) => /^v?\d+\.\d+(\.\d+)?([-+][\w.+-]+)?$/.test(text),
      repair: (text) => text.toLowerCase().replaceAll(',', '.'),
    },
    url: {
      noun: 'an address',
      fix: 'Write it with its scheme, like https://example.com/path.',
      accepts: (text) => /^[a-z][a-z\d+.-]*:\/\/\S+$/i.test(text) && URL.canParse(text),
    },
    'absolute-path': {
      noun: 'an absolute path',
      fix: 'Start it with "/".',
      accepts: (text) => text.startsWith('/') && !/[\n\r]/.test(text),
      repair: (text) => (/^\w/.test(text) ? `/${text}` : text),
    },
  }),
);

/** An empty text passes every format, and so does any text for a format without a check. */
export function checkFormat(name: string, value: Json): Problem | undefined {
  const format = FORMATS.get(name);
  if (!format || value === '' || typeof value === 'object') return undefined;
  const text = String(value);
  if (format.accepts(text)) return undefined;
  const repaired = text.length < 300 ? (format.repair?.(text.trim()) ?? text.trim()) : '';
  const problem = { rule: 'value-format', message: `is not ${format.noun}`, fix: format.fix };
  return repaired && format.accepts(repaired)
    ? { ...problem, fix: `Write ${repaired}.`, suggestion: repaired }
    : problem;
}

import { parseCidr, parseIp } from '../../data/ip.ts';
import type { Json } from '../../data/json.ts';
import { isDnsLabel, isDnsSubdomain, isLabelKey, isLabelValue } from '../../data/names.ts';
import { parseQuantity } from '../../data/quantity.ts';
import type { Problem } from './problem.ts';

interface ValueFormat {
  /** Completes the message "… is not NOUN". */
  noun: string;
  fix: string;
  accepts(text: string): boolean;
  /** What was probably meant. It is offered only if it is accepted. */
  repair?(text: string): string;
  /** The number that an accepted text stands for, which the schema's bounds apply to. */
  measure?(text: string): number | undefined;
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

function isQuantity(text: string): boolean {
  return /\d/.test(text) && parseQuantity(text) !== undefined;
}

function isAmount(text: string): boolean {
  return isQuantity(text) && !text.trim().startsWith('-');
}

/** Kubernetes reads `150m` as 0.15 bytes and `150` as 150 bytes, where people mean megabytes. */
const TOO_FEW_BYTES = /^(?!0$)(?:([\d.]+)[mun]|(\d{1,5}(?:\.\d*)?|\.\d+))$/;

function repairNumber(text: string): string {
  return text.replace(',', '.').replace(/^([\d.]+) ?%$/, (_, percent: string) => String(Number(`${percent}e-2`)));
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
      accepts: isQuantity,
      repair: repairQuantity,
      measure: parseQuantity,
    },
    cpu: {
      noun: 'an amount of CPU',
      fix: 'Write 0 or more cores, such as 0.5, or thousandths of a core, such as 250m.',
      accepts: (text) => isAmount(text) && !/[kKMGTPEi] *$/.test(text),
      repair: (text) => repairQuantity(text).replace(/Mi?$/, 'm'),
      measure: parseQuantity,
    },
    memory: {
      noun: 'an amount of memory',
      fix: 'Write 0 or more with a unit, such as 512Mi or 1Gi.',
      accepts: (text) => isAmount(text) && !TOO_FEW_BYTES.test(text.trim()),
      repair: (text) => repairQuantity(text).replace(TOO_FEW_BYTES, '$1$2Mi'),
      measure: parseQuantity,
    },
    integer: {
      noun: 'a whole number',
      fix: 'Write digits only, such as 10.',
      accepts: (text) => /^[-+]?(0|[1-9]\d*)$/.test(text) && Number.isSafeInteger(Number(text)),
      repair: (text) => text.replace(/[ ,_](?=\d{3}(?!\d))|^0+(?=\d)/g, ''),
      measure: Number,
    },
    number: {
      noun: 'a number',
      fix: 'Write digits with an optional point, such as 0.5.',
      accepts: (text) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text),
      repair: repairNumber,
      measure: Number,
    },
    boolean: {
      noun: 'true or false',
      fix: 'Write true or false.',
      // These are the spellings of Go's strconv.ParseBool.
      accepts: (text) => /^([01tfTF]|true|True|TRUE|false|False|FALSE)$/.test(text),
      repair: (text) => text.replace(/^(yes|on)$/i, 'true').replace(/^(no|off)$/i, 'false'),
    },
    'flag-name': {
      noun: 'the name of a flag',
      fix: 'Write the name alone, without dashes before it, and give its value separately.',
      accepts: (text) => /^[a-z][\w.-]*$/i.test(text),
      repair: (text) => text.replace(/^-+/, ''),
    },
    word: {
      noun: 'a single name',
      fix: 'Write it without spaces, commas, quotes or "=".',
      accepts: (text) => !/[\s,="']/.test(text.replace(/\{\{[^{}]*\}\}/g, '')),
      repair: hyphenate,
    },
    ip: {
      noun: 'an IP address',
      fix: 'Write it like 192.0.2.10 or 2001:db8::10.',
      accepts: (text) => parseIp(text) !== undefined,
    },
    cidr: {
      noun: 'an address range',
      fix: 'Write it like 100.64.0.0/10 or 2001:db8::/32.',
      accepts: (text) => parseCidr(text) !== undefined,
    },
    duration: {
      noun: 'a duration',
      fix: 'Write a number with a unit, such as 30s, 5m or 1h30m.',
      accepts: (text) => parseDuration(text) !== undefined,
      repair: repairDuration,
      measure: parseDuration,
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
    'image-registry': {
      noun: 'an image registry',
      fix: 'Write it like registry.example.com or registry.example.com:5000/team, without a scheme.',
      accepts: (text) => isRepository(`${text.replace(/\/$/, '')}/image`),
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
  if (!repaired || !format.accepts(repaired)) return problem;
  const suggestion = format.measure === Number ? Number(repaired) : repaired;
  return { ...problem, fix: `Write ${suggestion}.`, suggestion };
}

/** The number that a text of this format stands for, where the format has one. */
export function measureFormat(name: string | undefined, value: Json): number | undefined {
  return typeof value === 'string' && value !== '' ? FORMATS.get(name ?? '')?.measure?.(value) : undefined;
}

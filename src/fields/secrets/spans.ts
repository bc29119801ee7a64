import { base64nopad } from '@scure/base';
import { LRUCache } from 'lru-cache';
import { decodeText } from '../../data/text.ts';
import { isAuthMethod, isRandomKey, isSecretName, nameOf, standsForSecret } from './names.ts';

/** Offsets in a text. */
export interface Span {
  start: number;
  end: number;
}

/**
 * The first group of each is a credential. Every repetition that may fail is bounded or can start only once in a word,
 * so that the search takes linear time.
 */
const SHAPES = [
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$))/dg,
  // The password or the token before the host of an address. Digits and a slash after the colon are a port.
  /:\/\/[^\s/:@[]{0,200}:(?!\d+\/)([^\s@]{1,500}(?:@[^\s@/,]{1,100}){0,3})@/dg,
  /:\/\/([\w-]{20,500})(?::[\w-]{0,30})?@/dg,
  // A login without a scheme, which is neither `image:tag@sha256:…` nor a mail address with a prefix.
  /(?<![^\s="',])(?!mailto:|serviceAccount:|group:|user:[a-z.]+@[a-z-]+\.[a-z]+$|jdbc:)[\w.%+@\\-]{1,200}:(?!\/\/)(\S{1,500})@(?!sha\d+:)[\w[(]/dg,
  /(?<![^\s="':])\w{1,100}\/([^\s/@:]{1,200})@(?:\/\/)?[\w.-]{1,200}:\d+[/:]\w/dg,
  /\b(?:Bearer|Basic|Token) (?=[\w+/.~-]{0,200}(?:[\d=]|[a-z][A-Z]))([\w+/.~=-]{8,})/dg,
  // Addresses that are themselves the credential: webhooks, and signed addresses.
  /(?::\/\/[\w.-]{0,100}hooks?\.[\w.-]{1,100}\/\w{1,20}|\/(?:incoming-?)?(?:web)?hooks?(?:b2)?)\/(?=[\w/@.-]{0,200}[A-Z\d])([\w/@-]{16,})/dg,
  /:\/\/(?:hc-ping\.com|nosnch\.in|api\.telegram\.org)\/([\w:-]{10,})/dg,
  /[?&;](?:[\w-]{0,20}[Ss]ignature|sig|key|code)=([\w%+/=~.-]{12,})/dg,
  // Logins within commands and SQL.
  /(?<!\S)(?:-u|-U|--user|--proxy-user)[ =]?["']?(?!\d+:\d+\b)[\w.@-]{1,100}:([^\s"']+)/dg,
  /\b(?:mysql\w{0,5}|mariadb)\b.{0,200}? -p["']?([^\s"']+)/dg,
  /\b(?:redis-cli\b.{0,200}? -a|(?:sshpass|login|mongo\w{0,7})\b.{0,200}? -p) +["']?([^\s"']+)/dg,
  /\b(?:IDENTIFIED BY|identified by|PASSWORD|with password) +'([^'\n]+)'/dg,
  /\blogin \S{1,100} password (\S+)/dg,
  /\b(?:echo|printf) (?:-n |["']?%s["']? )?["']?([^\s"'|]{1,500})["']? ?\|.{0,200}?--password-stdin/dg,
  // A line of PostgreSQL's password file, unless it reads as an IPv6 or a MAC address.
  /^(?![\da-fA-F:./]+\r?$)[\w.*-]{1,200}:(?:\d{2,5}|\*):[\w*-]{1,100}:[A-Za-z_*][\w.@-]{0,100}:([^\s:]\S*)\r?$/dgm,
  // A password behind a colon that lacks its space.
  /(?<![^\s"',;{])[Pp]assword:([^\s"',;}]+)/dg,
  // A user of Redis's access control list, and HTTP's header for cookies.
  /\b(?:user|SETUSER|setuser) \S{1,100} (?:reset )?on (?:\S{1,100} ){0,8}?>(\w[^\s"']*)/dg,
  /\bCookie: *[\w.-]{1,100}=([^\r\n"']{8,})/dg,
  // Shapes that secretlint's rules lack: JWTs, password hashes, and keys of AWS, Google, Stripe, age and Vault.
  /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{3,}\.[\w-]*)/dg,
  /(\$(?:2[aby]|apr1|argon2id?|[56])\$[\w$./+=,]{20,})/dg,
  /\b((?:AKIA|ASIA)[A-Z\d]{16}\b|AIza[\w-]{35}|(?:[sr]k_(?:live|test)|whsec)_\w{10,}|AGE-SECRET-KEY-1\w{50,}|hv[sbr]\.[\w-]{24,})/dg,
];

/** The first group of each is a name. If that names a secret, a credential starts where the match ends. */
const NAMED = [
  // `--token=x`, `PASSWORD=x`, `?api_key=x`, `password   = x` and `"password": "x"`.
  /(?<![\w.$/-])([\w.-]{2,80})(?:\\?["']\]?)?(?:[ \t]{0,80}:?=>?(?!=)[ \t]{0,80}|:[ \t]{1,80}|:(?=\r?\n)|(?<=["']):)/g,
  // The default in `${PASSWORD:-x}`, a call such as `define('PASSWORD', 'x')`, and a Dockerfile's or Apache's variable.
  /\$\{(?:env:)?(\w{2,80}):-/g,
  /\( ?["']([\w.-]{2,80})["'], ?(?=["'])/g,
  /\b(?:ENV|SetEnv) (\w{2,80}) +/g,
  // A variable of nginx.
  /\bset \$(\w{2,80}) +/g,
  // `--password x` within a command.
  /(?<!\S)--([\w.-]{2,80}) +(?![-\s])/g,
  // A directive such as `requirepass x`, alone on its line.
  /^[ \t]{0,80}([\w.-]{2,80})[ \t]{1,80}(?=(?:[^\s=:"']\S*|"[^"\n]*";?|'[^'\n]*';?)[ \t]*\r?$)/gm,
  /<([\w.-]{2,80})(?: [^<>]{0,200})?>\s{0,80}(?=[^<\s]|<!\[CDATA\[)/g,
  // A name and a value side by side, in YAML, JSON or XML.
  /\b(?:name|key)["']?(?:: *|=|>)["']?([\w.-]{2,80})(?:["']|<\/name>)?,?\s{0,80}["'<]?value["']?(?:: *|=|>)/g,
];

const SECRET_MANIFEST = /^ *kind: *["']?Secret\b/m;
const SECRET_DATA = /^( *)(?:data|stringData):(?:[ \t]*(\{[^{}\n].*)|[ \t]*\r?\n\1 +(\S.*(?:\r?\n\1 +.*)*))/dgm;
const BASE64 = /(?<![\w+/])[A-Za-z\d+/]{24,}={0,2}/g;
const QUOTED = /"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|\\"([^"\n]*?)\\"/dy;
const BLOCK = /[|>][-+]?\r?\n( +)(.*(?:\r?\n\1.*)*)/dy;
const TRIPLE_QUOTED = /(?:"""|''')\s{0,80}([\s\S]{0,5000}?)\s{0,80}(?:"""|''')/dy;
const CDATA = /<!\[CDATA\[(.{0,2000}?)\]\]>/dy;
const INLINE_LIST = /\[\s{0,80}["']([^\]]{0,2000})["'],?\s{0,80}\]/dy;
/** A value that starts on the line below its key: one word, or a block list of words. */
const NEXT_LINES = /\r?\n +(?:- )?([^\s:#@{[-][^\s:]*(?:\r?\n +- [^\s:]+)*)(?=[ \t]*\r?$)/dmy;
const LONG_WORD = /["']?([\w+/=-]{16,200})(?![\w+/=.-])/dy;
const TO_BRACE = /([^}\r\n]{0,500})/dy;
const TO_LINE_END = /[^\r\n]*/y;
const TO_SEMICOLON = /[^\r\n;"']*/y;
const TO_TAG = /[^<]*/y;
const TO_SEPARATOR = /(?:\{\{[^{}]{0,200}\}\}|[^\s"'&])*/y;

type TokenRules = (text: string) => Span[];
let tokenRules: TokenRules | undefined;
const spansByText = new LRUCache<string, Span[]>({ max: 20_000, memoMethod: (text) => search(text) });

/** Adds the rules for the tokens of many services, which are too large to load at the start. */
export function setTokenRules(rules: TokenRules): void {
  tokenRules = rules;
  spansByText.clear();
}

export function hasTokenRules(): boolean {
  return tokenRules !== undefined;
}

/** The credentials that a text plainly holds, whatever its key: in order, and apart from each other. */
export function credentialSpans(text: string): Span[] {
  if (text.length < 6) return [];
  return text.length > 1000 ? search(text) : spansByText.memo(text);
}

export function joinSpans(spans: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else joined.push({ ...span });
  }
  return joined;
}

function search(text: string): Span[] {
  const patterns = SECRET_MANIFEST.test(text) ? [...SHAPES, SECRET_DATA] : SHAPES;
  const spans = [
    ...patterns.flatMap((pattern) => [...text.matchAll(pattern)].map(lastGroup)),
    ...NAMED.flatMap((pattern) => namedSpans(text, pattern)),
    ...encodedSpans(text),
    ...(/[\w+/-]{16}/.test(text) ? (tokenRules?.(text) ?? []) : []),
  ];
  const isCredential = ({ start, end }: Span): boolean => {
    const value = text.slice(start, end);
    return (
      value !== '' &&
      !standsForSecret(value) &&
      !/^(?:(?:Bearer|Basic|Token) )?(?:\{\{|\{%|\$\(|\$\{|__LEFT_OUT_)/.test(value)
    );
  };
  return joinSpans(spans.filter(isCredential));
}

function lastGroup({ indices = [] }: RegExpMatchArray): Span {
  const [start = 0, end = 0] = indices.findLast((group) => group !== undefined) ?? [];
  return { start, end };
}

function namedSpans(text: string, pattern: RegExp): Span[] {
  const spans: Span[] = [];
  for (const { 0: lead, 1: name = '', index } of text.matchAll(pattern)) {
    if (index < (spans.at(-1)?.end ?? 0)) continue;
    if (isSecretName([name])) {
      const span = valueSpan(text, index, lead, name);
      if (!isAuthMethod(name, text.slice(span.start, span.end))) spans.push(span);
    } else if (/key$/i.test(name)) {
      LONG_WORD.lastIndex = index + lead.length;
      const word = LONG_WORD.exec(text);
      if (word && isRandomKey(name, word[1] ?? '')) spans.push(lastGroup(word));
    }
  }
  return spans;
}

/** The value behind `lead`, which stands at `index`. Where its end is in doubt, more is taken rather than less. */
function valueSpan(text: string, index: number, lead: string, name: string): Span {
  const start = index + lead.length;
  const matchHere = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = start;
    return pattern.exec(text);
  };
  // A list under `secrets` gives the names of Secrets.
  const lists = /\bsecrets$/.test(nameOf(name)) ? [] : [INLINE_LIST, NEXT_LINES];
  const forms = [TRIPLE_QUOTED, QUOTED, BLOCK, CDATA, ...lists, ...(lead.startsWith('${') ? [TO_BRACE] : [])];
  const delimited = forms.map(matchHere).find((match) => match !== null);
  if (delimited) return lastGroup(delimited);
  const before = text.slice(Math.max(0, index - 100), index);
  const opensLine = /(?:^|\n)[ \t]*(?:- |export )?["']?$/.test(before);
  const inLine = opensLine ? TO_LINE_END : /; ?$/.test(before) ? TO_SEMICOLON : TO_SEPARATOR;
  const value = matchHere(/[^=]>\s*$/.test(lead) ? TO_TAG : inLine)?.[0] ?? '';
  // A variable or a switch may have more behind it on its line, such as a comment or the rest of a command.
  const [word = ''] = /^[^\s,;"']*/.exec(value) ?? [];
  const isStructure = /^[{[]$|^[{[]["']/.test(word) || (word.startsWith('#') && /\s$/.test(lead) && word.length === 1);
  if (isStructure || standsForSecret(word)) return { start, end: start };
  return { start, end: start + value.trimEnd().replace(/(?<=\w);$/, '').length };
}

/** Base64 that decodes to a credential: a private key, a kubeconfig, Docker's `auths`. */
function encodedSpans(text: string): Span[] {
  return [...text.matchAll(BASE64)].flatMap(({ 0: encoded, index }) => {
    const digits = encoded.replace(/=+$/, '');
    const bytes = base64nopad.decode(digits.slice(0, digits.length - (digits.length % 4)));
    const isText = bytes.every((byte) => byte < 127 && (byte >= 32 || (byte >= 9 && byte <= 13)));
    return isText && search(decodeText(bytes)).length ? [{ start: index, end: index + encoded.length }] : [];
  });
}

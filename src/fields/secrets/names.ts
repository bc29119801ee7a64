import { LRUCache } from 'lru-cache';
import type { Path } from '../../data/path.ts';
import { wordsOf } from '../words.ts';

// Names are tried as their words in lower case, joined by spaces.
const PASSWORD =
  'password|passwd|passphrase|\\b(db|admin|root|user|smtp|mail|bind|key|store)?(pass|pwd|pw)|requirepass';
const TELLING = [
  PASSWORD,
  'token|secret|\\bcredentials?|\\bcreds|\\bdsn|apikey|accesskey|secretkey|\\bconnection string|\\bdockerconfigjson',
  '\\b(api|access|secret|private|licen[cs]e|encryption|signing|master|account|client|auth|session|(pre)?shared|ssh|tls|app|application|admin|routing|integration|storage|service|subscription|write|ingestion|unseal|hmac|consumer|fernet|gossip|encrypt|cookie|jwt|crypto|cipher) ?key',
  '\\b(credentials|service account|key) json|\\bpsk|\\berlang cookie|\\bhoneycomb team|\\bsnmp community',
].join('|');
const HAS_TELLING_WORD = new RegExp(`(${TELLING})s?\\b`);
const ENDS_IN_TELLING_WORD = new RegExp(`(${TELLING})s?$`);
const ENDS_IN_PASSWORD = new RegExp(`(${PASSWORD})s?$`);
/** Words that mark a secret only at the end of a name: `authMode` and `authorizationUrl` are settings. */
const ENDS_IN_AUTH = /\b(master ?)?auth(orization)?$|\b(access key id|pat|bearer)$/;
const NO_PASSWORD =
  /\b(existing|max|min|num)\b|\b(proxy|ssl|tls|fastcgi|grpc|uwsgi) pass$|\bpass (host|through|[a-z]+ headers?)\b/;
/** Names that mark a secret only under a certain parent key: an SNMP `community` is one, and a BGP one is not. */
const TELLING_PAIR =
  /\b(?:(?:tls|ssl|api|license|encryption|gossip|jwt)\/key|snmp\/community|gossip\/encrypt|headers\/cookie)$/;
/** Names of a Kubernetes Secret, of a key in one, or of a switch about a secret. */
const REFERENCE_NAME = new RegExp(
  [
    '\\b(existing|automount|use|enable|disable|create|mount|generate|show|allow|skip|max|min|num)\\b',
    '\\b(pull|tls|ssl|ca|certs?|certificates?|from|env|vars|config|configs|configuration|credentials?|password|token|keys?|account|kubeconfig|external|extra|scripts|registry) secrets?$',
  ].join('|'),
);
/** Objects that point to a secret. */
const REFERENCE_PARENT = /\b(refs?|existing|value from|secret keys|(pull|external) secrets?)\b/;
/** Words that make a name one of a setting about a secret, such as `tokenPath` or `passwordLength`. */
const SETTING_WORD =
  /\b(names?|namespaces?|keys?|paths?|files?|filename|dir|directory|type|kind|mode|version|refs?|labels?|annotations|users?|username|ids?|ur[li]|endpoint|host|port|provider|audiences?|issuer|seconds|secs?|ms|minutes|hours|days|ttl|length|region|class|policy|algorithm|encoding|encryption|size|format|enabled?|expiry|expiration|expires?|lifetime|lifespan|timeout|interval|duration|period|age|count|limit|header|field|prefix|suffix|method|style|source|store|engine|backend|manager|driver|mounts?|selector|rotation|strategy|scopes?|claim|role|arn|command|hint|placeholder|template|pattern|regex|attribute|image|repository|tag|location|level|group|effect|operator|cpu|memory|schedule|helpers?|override|alg|fingerprint|mtime|certs?)$/;
const SECRET_HOLDER =
  /\b(string data|secret (data|env|envs|env vars|values|files|contents)|env render secret|secure json data)$/;

/** The end of `password2` and `TOKEN_1`. */
const NUMBERING = /(?<=[a-z]) ?[1-9]\d?$/;

const names = new LRUCache<string, string>({ max: 20_000, memoMethod: (key) => wordsOf(key.slice(-200)).join(' ') });

/** A key's words in lower case, joined by spaces. */
export function nameOf(key: string): string {
  return names.memo(key);
}

/** Whether the last key of a path plainly names a secret, rather than the place where one is kept. */
export function isSecretName(path: Path): boolean {
  const [name = '', parent = ''] = path
    .filter((step) => typeof step === 'string')
    .slice(-2)
    .reverse()
    .map((key) => nameOf(key).replace(NUMBERING, ''));
  if (REFERENCE_PARENT.test(parent) || NO_PASSWORD.test(name)) return false;
  if (ENDS_IN_PASSWORD.test(name)) return true;
  if (REFERENCE_NAME.test(name)) return false;
  if (ENDS_IN_TELLING_WORD.test(name) || ENDS_IN_AUTH.test(name) || SECRET_HOLDER.test(parent)) return true;
  if (TELLING_PAIR.test(`${parent}/${name}`)) return true;
  if (SETTING_WORD.test(name)) return false;
  return HAS_TELLING_WORD.test(name) || (ENDS_IN_TELLING_WORD.test(parent) && !REFERENCE_NAME.test(parent));
}

/** `${NAME}`, `$(NAME)`, `{{ name }}`, Grafana's `$__env{NAME}` and the like, alone or behind an HTTP scheme. A default is a value. */
const VARIABLE =
  /^(?:(?:Bearer|Basic|Token) )?(?:\{\{\s*[\w.]+\s*\}\}|\$\{(?![^}]*:-[^}])[\w.:/ -]+\}|\$\(\w+\)|\$__\w+\{[^}]*\}|%\(\w+\)s|#\{ENV\[.{1,80}\]\})$/;
/** `$x…` may as well be a password, so it counts as a variable only where it reads as the name of one. */
const BARE_VARIABLE =
  /^\$(?:[A-Z]+\d?(?:_[A-Z]+\d?)+|[A-Za-z_.]*(?:PASS|PWD|TOKEN|SECRET|KEY|AUTH|[Pp]ass|[Tt]oken|[Ss]ecret)[A-Za-z_.]*)$/;
const FILE =
  /^\/(?:etc|var|run|mnt|opt|tmp|home|root|usr|srv|data|app|config|certs?|secrets?|credentials|keys|tls|vault)\/[\w./-]+$|^[a-z][a-z_-]*\.(?:key|pem|crt|json|ya?ml|txt|conf)$/;
/** What Ansible Vault and SOPS encrypted, and the references that vals and Vault's webhook resolve. */
const SEALED = /^(?:\$ANSIBLE_VAULT;|ENC\[|ref\+\w+:\/\/|vault:[\w/-]+#|<path:)/;
const SWITCH =
  /^(?:Bearer|Basic|true|false|yes|no|on|off|null|none|nil|enabled?|disabled?|required|optional|~|\{\}|\[\])$/i;
const AUTH_METHOD = /^(?:[a-z]+(?:[-_][a-z]+)*\d?|(?:No|Request|Require|Verify)\w+Cert\w*|PLAIN|LOGIN)$/;

/** Whether a value only tells where a secret is kept, or whether there is one. */
export function standsForSecret(text: string): boolean {
  return [VARIABLE, BARE_VARIABLE, FILE, SEALED, SWITCH].some((pattern) => pattern.test(text));
}

/** Whether the value of a key such as `auth` names a way to authenticate, such as `oidc`. A variable's value does not. */
export function isAuthMethod(key: string, text: string): boolean {
  return /\bauth(orization)?$/.test(nameOf(key)) && key !== key.toUpperCase() && AUTH_METHOD.test(text);
}

const PRIVATE_KEY_NAME = /(?<!\b(?:public|pub|host|gpg|pgp|kms|cache|site|publishable) )\bkey$/;
const RANDOM_TEXT = /^(?=.*?(?<![^\W_])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[^\W_]{16})[\w+/=-]+$/;

/** Most keys that are named `…key` are those of a label or of a map. One with a random text is a service's API key. */
export function isRandomKey(key: string, text: string): boolean {
  return text.length <= 200 && PRIVATE_KEY_NAME.test(nameOf(key)) && RANDOM_TEXT.test(text);
}

const SECRET_ANNOTATION = /^[a-z\d-]+(?:\.[a-z\d-]+)+\/.*(?<!(?:client|shared|jwt|hmac)-)\bsecret\b/;
const LOCATION = /^[a-z][a-z-]*\d?(?:[/.][a-z\d_-]+)*$/;

/** Whether an annotation such as ingress-nginx's `auth-secret` gives the name of a Secret, or a path in Vault. */
export function locatesSecret(key: string, text: string): boolean {
  return SECRET_ANNOTATION.test(key) && LOCATION.test(text);
}

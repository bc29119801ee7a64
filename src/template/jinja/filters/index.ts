/** Every filter and test by name. */
import { closest, distance } from 'fastest-levenshtein';
import { TemplateError } from '../../errors.ts';
import { type Builtin, type Builtins, plain, tableOf } from '../library/signature.ts';
import type { Template } from '../syntax/ast.ts';
import { asString, List, unrolled } from '../values/value.ts';
import { ADDRESS_TESTS } from './address-tests.ts';
import { ADDRESS_FILTERS } from './addresses.ts';
import { COMMUNITY_FILTERS } from './community.ts';
import { DATE_FILTERS } from './dates.ts';
import { DICT_FILTERS } from './dicts.ts';
import { ENCODING_FILTERS } from './encodings.ts';
import { FORMAT_FILTERS } from './formats.ts';
import { HTML_FILTERS } from './html.ts';
import { LINK_FILTERS } from './links.ts';
import { LOGIC_FILTERS } from './logic.ts';
import { NUMBER_FILTERS } from './numbers.ts';
import { PASSWORD_FILTERS } from './passwords.ts';
import { PATH_FILTERS } from './paths.ts';
import { PRETTY_FILTERS } from './pretty.ts';
import { RANDOM_FILTERS } from './random.ts';
import { REGEX_FILTERS, REGEX_TESTS } from './regex.ts';
import { SEQUENCE_FILTERS } from './sequences.ts';
import { SET_FILTERS, SET_TESTS } from './sets.ts';
import { STRING_FILTERS } from './strings.ts';
import { ANSIBLE_TESTS, JINJA_TESTS } from './tests.ts';
import { URL_FILTERS, URL_TESTS } from './urls.ts';
import { VERSION_TESTS } from './version.ts';

type Kind = 'filter' | 'test';

/** Filters and tests that we cannot offer, because they look at the machine that runs Ansible. */
export const NEEDS_MACHINE: Record<Kind, string[]> = {
  filter: 'expanduser expandvars fileglob realpath'.split(' '),
  test: 'directory is_dir file is_file link is_link exists link_exists same_file is_same_file mount is_mount'.split(
    ' ',
  ),
};

/** Filters that moved from ansible-core into collections. Ansible still redirects their short names there. */
const REDIRECTED =
  'json_query cidr_merge hwaddr ip4_hex ipaddr ipmath ipsubnet ipv4 ipv6 ipwrap network_in_network network_in_usable next_nth_usable nthhost previous_nth_usable reduce_on_network slaac'.split(
    ' ',
  );

/** Jinja's own names, which ansible-core 2.17 does not offer under `ansible.builtin.`. */
const BARE_ONLY: Record<Kind, string[]> = {
  filter:
    'abs attr batch capitalize center count d default dictsort e escape filesizeformat first float forceescape format groupby indent int items join last length list lower map max min pprint reject rejectattr replace reverse round safe select selectattr slice sort string striptags sum title tojson trim truncate upper urlencode urlize wordcount wordwrap xmlattr'.split(
      ' ',
    ),
  test: [...tableOf(JINJA_TESTS).keys(), 'filter', 'test'],
};

/** Ansible raises an error, and never answers false, for a name that it does not know. */
const EXISTENCE_TESTS: Builtins = {
  filter: plain({}, (name) => Boolean(findFilter(asString(name)))),
  test: plain({}, (name) => Boolean(findTest(asString(name)))),
};

const BUILTIN_PREFIX = /^ansible\.(builtin|legacy)\./;
const COMMUNITY_PREFIX = /^community\.general\./;
const UTILS_PREFIX = /^ansible\.(utils|netcommon)\./;

export const TABLES: Record<Kind, Record<'builtin' | 'utils' | 'community', ReadonlyMap<string, Builtin>>> = {
  filter: {
    builtin: tableOf(
      DATE_FILTERS,
      DICT_FILTERS,
      ENCODING_FILTERS,
      FORMAT_FILTERS,
      HTML_FILTERS,
      LINK_FILTERS,
      LOGIC_FILTERS,
      NUMBER_FILTERS,
      PASSWORD_FILTERS,
      PATH_FILTERS,
      PRETTY_FILTERS,
      RANDOM_FILTERS,
      REGEX_FILTERS,
      SEQUENCE_FILTERS,
      SET_FILTERS,
      STRING_FILTERS,
      URL_FILTERS,
    ),
    utils: tableOf(ADDRESS_FILTERS),
    community: tableOf(COMMUNITY_FILTERS),
  },
  test: {
    builtin: tableOf(ANSIBLE_TESTS, EXISTENCE_TESTS, JINJA_TESTS, REGEX_TESTS, SET_TESTS, URL_TESTS, VERSION_TESTS),
    utils: tableOf(ADDRESS_TESTS),
    community: tableOf(),
  },
};

/** Removes the collection prefix from a name, such as `ansible.builtin.`, if we know that collection. */
export function shortName(name: string): string {
  return name.replace(BUILTIN_PREFIX, '').replace(UTILS_PREFIX, '').replace(COMMUNITY_PREFIX, '');
}

function lookUp(kind: Kind, name: string): Builtin | undefined {
  const { builtin, utils, community } = TABLES[kind];
  const short = shortName(name);
  if (UTILS_PREFIX.test(name)) return utils.get(short);
  if (COMMUNITY_PREFIX.test(name)) return community.get(short);
  if (name.startsWith('ansible.builtin.') && BARE_ONLY[kind].includes(short)) return undefined;
  return kind === 'filter' && REDIRECTED.includes(short)
    ? (utils.get(short) ?? community.get(short))
    : builtin.get(short);
}

/** Why we lack something that Ansible may have. */
function reasonFor(kind: Kind, name: string): string | undefined {
  const short = name.replace(BUILTIN_PREFIX, '');
  if (NEEDS_MACHINE[kind].includes(short)) return 'it looks at the machine that runs Ansible';
  return /^\w+\.\w+\.\w/.test(short) ? 'Addonsmith has only a few functions of other collections' : undefined;
}

function unknown(kind: Kind, name: string): TemplateError {
  const reason = reasonFor(kind, name);
  if (reason) return new TemplateError('unknown-function', `the ${kind} "${name}" is not available: ${reason}`);
  if (TABLES[kind].utils.has(name))
    return new TemplateError('unknown-function', `the ${kind} "${name}" must be written "ansible.utils.${name}"`);
  const written = shortName(name).slice(0, 100);
  const nearest = closest(written, [...TABLES[kind].builtin.keys()]);
  const hint = distance(written, nearest) <= written.length / 3 ? `: did you mean "${nearest}"?` : '';
  return new TemplateError('unknown-function', `there is no ${kind} named "${name}"${hint}`);
}

export function findFilter(name: string): Builtin {
  const filter = lookUp('filter', name);
  if (!filter) throw unknown('filter', name);
  return (input, args, context) => {
    const result = filter(input, args, context);
    return result.value instanceof List ? { ...result, value: unrolled(result.value) } : result;
  };
}

export function findTest(name: string): Builtin {
  const test = lookUp('test', name);
  if (!test) throw unknown('test', name);
  return test;
}

const checked = new WeakSet<Template>();

/**
 * Ansible refuses a template that names an unknown filter or test anywhere. A name that Ansible has and we lack fails
 * only when it is evaluated.
 */
export function checkNames(template: Template): void {
  if (checked.has(template)) return;
  for (const [kind, { name, span }] of template.applications) {
    if (!lookUp(kind, name) && !reasonFor(kind, name)) throw Object.assign(unknown(kind, name), { span });
  }
  checked.add(template);
}

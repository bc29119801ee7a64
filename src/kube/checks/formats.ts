import { parseCidr, parseIp } from '../../data/ip.ts';
import { isDnsLabel, isDnsSubdomain, isLabelKey, isLabelValue } from '../../data/names.ts';
import { encodeText } from '../../data/text.ts';

export interface Format {
  /** Describes the format, so that it completes the sentence "… must be". */
  noun: string;
  test(text: string): boolean;
}

export function byteLength(text: string): number {
  return /[\u0080-\uffff]/.test(text) ? encodeText(text).length : text.length;
}

export const DNS_LABEL: Format = {
  noun: 'at most 63 lower-case letters, digits and "-", with a letter or digit at each end',
  test: isDnsLabel,
};

export const LETTER_DNS_LABEL: Format = {
  noun: 'at most 63 lower-case letters, digits and "-", starting with a letter and not ending in "-"',
  test: (text) => isDnsLabel(text) && !/^\d/.test(text),
};

export const DNS_NAME: Format = {
  noun: 'at most 253 lower-case letters, digits, "-" and ".", with a letter or digit at each end of each part',
  test: isDnsSubdomain,
};

/**
 * The same format, but allowing a trailing `-`. The server does so for references, which it checks with the rule for
 * `generateName`.
 */
export function asPrefix(format: Format): Format {
  return { ...format, test: (text) => format.test(text.replace(/.-$/, 'a')) };
}

export const WILDCARD_DNS_NAME: Format = {
  noun: 'a lower-case DNS name, which may start with "*."',
  test: (text) => text.length <= 253 && isDnsSubdomain(text.replace(/^\*\./, '')),
};

export const PATH_SEGMENT: Format = {
  noun: 'free of "/" and "%", and neither "." nor ".."',
  test: (text) => !/^\.\.?$|[/%]/.test(text),
};

export const LABEL_KEY: Format = {
  noun:
    'at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end, ' +
    'after an optional prefix such as "example.com/"',
  test: isLabelKey,
};

export const PREFIXED_KEY: Format = {
  noun: 'a name behind a domain, such as "example.com/name"',
  test: (text) => text.includes('/') && isLabelKey(text),
};

export const PREFIXED_PATH: Format = {
  noun: 'a path behind a domain, such as "example.com/controller"',
  test: (text) => isDnsSubdomain(/^([^/]*)\/[\w/\-.~%!$&'()*+,;=:]+$/.exec(text)?.[1] ?? ''),
};

export const LABEL_VALUE: Format = {
  noun: 'at most 63 letters, digits, "-", "_" and ".", with a letter or digit at each end',
  test: isLabelValue,
};

export const PORT_NAME: Format = {
  noun: 'a port name: at most 15 lower-case letters, digits and single inner "-", with at least one letter',
  test: (text) => text.length <= 15 && isDnsLabel(text) && /[a-z]/.test(text) && !text.includes('--'),
};

export const DATA_KEY: Format = {
  noun: 'at most 253 letters, digits, "-", "_" and ".", and neither be "." nor start with ".."',
  test: (text) => /^[-.\w]{1,253}$/.test(text) && !/^\.$|^\.\./.test(text),
};

export const NO_BACKSTEPS: Format = { noun: 'a path without ".."', test: (text) => !text.split('/').includes('..') };

export const RELATIVE_PATH: Format = {
  noun: 'a relative path without ".."',
  test: (text) => !text.startsWith('/') && NO_BACKSTEPS.test(text),
};

export const ABSOLUTE_PATH: Format = { noun: 'a path that starts with "/"', test: (text) => text.startsWith('/') };

export const DRIVER_NAME: Format = {
  noun: 'a DNS name of at most 63 characters',
  test: (text) => text.length <= 63 && isDnsSubdomain(text.toLowerCase()),
};

export const IP: Format = { noun: 'an IP address', test: (text) => parseIp(text) !== undefined };

export const CIDR: Format = {
  noun: 'an address range such as 192.0.2.0/24, or 192.0.2.1/32 for one address',
  test: (text) => parseCidr(text) !== undefined,
};

export function maxLength(length: number): Format {
  return { noun: `at most ${length} characters`, test: (text) => byteLength(text) <= length };
}

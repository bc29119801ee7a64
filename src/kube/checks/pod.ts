import type { Cursor } from '../cursor.ts';
import { containersOf } from '../pod-spec.ts';
import { type Check, each, type Problems } from './check.ts';
import {
  absent,
  atMostItems,
  eachFormatted,
  empty,
  formatted,
  ifPresent,
  oneOf,
  optional,
  problem,
  required,
  within,
} from './expect.ts';
import { DNS_LABEL, DNS_NAME, type Format, IP, RELATIVE_PATH } from './formats.ts';

const APPARMOR_PREFIX = 'container.apparmor.security.beta.kubernetes.io/';
const SECCOMP_KEY =
  /^(seccomp\.security\.alpha\.kubernetes\.io\/pod$|container\.seccomp\.security\.alpha\.kubernetes\.io\/)/;

const SECCOMP_PROFILE: Format = {
  noun: 'runtime/default, docker/default, unconfined or localhost/ with a relative path',
  test: (text) =>
    /^(runtime\/default|docker\/default|unconfined)$/.test(text) ||
    (text.startsWith('localhost/') && RELATIVE_PATH.test(text.slice('localhost/'.length))),
};
const APPARMOR_PROFILE: Format = {
  noun: 'runtime/default, unconfined or localhost/ with a name',
  test: (text) => /^(runtime\/default$|unconfined$|localhost\/|$)/.test(text),
};
const DELETION_COST: Format = {
  noun: 'a whole number without "+" or leading zeros',
  test: (text) => /^(0|-\d+|[1-9]\d*)$/.test(text) && Math.abs(Number(text) + 0.5) < 2 ** 31,
};

export function annotationsOf(podSpec: Cursor): Cursor {
  return podSpec.parent.at('metadata.annotations');
}

export function isSeccompAnnotation(at: Cursor): boolean {
  return SECCOMP_KEY.test(at.name);
}

export function isAppArmorAnnotation(at: Cursor): boolean {
  return at.name.startsWith(APPARMOR_PREFIX);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function searchDomain(minor: number): Format {
  const relaxed = (text: string): string => text.replace(/(?<=^|\.)_(?=[a-z\d])|(?<=[-\w])_+(?=[-a-z\d])/g, 'a');
  return {
    ...DNS_NAME,
    test: (text) =>
      (minor >= 33 && text === '.') || DNS_NAME.test((minor < 33 ? text : relaxed(text)).replace(/\.$/, '')),
  };
}

/** A seccomp annotation must name the same profile as the field beside it. */
function checkAgreement(at: Cursor, spec: Cursor): Problems {
  const container = containersOf(spec).find((candidate) => at.name.endsWith(`/${candidate.at('name').text}`));
  const profile = (at.name.startsWith('container.') ? container : spec)?.at('securityContext.seccompProfile');
  if (!profile?.exists) return false;
  const written = at.text.replace(/^(docker|runtime)\/default$/, 'runtimedefault');
  const wanted = [
    profile.at('type').text.toLowerCase(),
    ...profile.all('localhostProfile').map(({ text }) => text),
  ].join('/');
  return written !== wanted && problem(at, 'differs from securityContext.seccompProfile', 'Remove the annotation.');
}

function checkAnnotation(at: Cursor, spec: Cursor, minor: number): Problems {
  if (isSeccompAnnotation(at)) return formatted(at, SECCOMP_PROFILE) || (minor >= 19 && checkAgreement(at, spec));
  if (isAppArmorAnnotation(at)) {
    const named = containersOf(spec).some((container) => APPARMOR_PREFIX + container.at('name').text === at.name);
    return [!named && { at, message: 'names no container of the pod', ofKey: true }, formatted(at, APPARMOR_PROFILE)];
  }
  switch (at.name) {
    case 'controller.kubernetes.io/pod-deletion-cost':
      return minor >= 22 && formatted(at, DELETION_COST);
    case 'scheduler.alpha.kubernetes.io/tolerations':
      return (
        at.filled && at.text !== 'null' && !Array.isArray(parseJson(at.text)) && problem(at, 'must be a JSON list')
      );
    case 'kubernetes.io/config.mirror':
      return !spec.at('nodeName').filled && problem(at, 'needs a nodeName');
    default:
      return false;
  }
}

export const POD_CHECKS: Check[] = [
  {
    id: 'restart-policy',
    severity: 'error',
    summary: 'The pods of a Job restart `OnFailure` or `Never`, and those of other controllers `Always`.',
    fix: 'Set restartPolicy to one of the listed values.',
    run: each('PodSpec', (spec, { kind }) => {
      const policy = spec.at('restartPolicy');
      if (kind.endsWith('Job')) return oneOf(policy, ['OnFailure', 'Never']);
      return policy.filled && oneOf(policy, kind.startsWith('Pod') ? ['Always', 'OnFailure', 'Never'] : ['Always']);
    }),
  },
  {
    id: 'pod-lifetime',
    severity: 'error',
    summary: 'Only pods that may end have an `activeDeadlineSeconds`, and no pod starts with ephemeral containers.',
    fix: 'Remove it, or use a Job.',
    run: each('PodSpec', (spec, { kind }) => [
      /^Pod|Job$/.test(kind)
        ? within(spec.at('activeDeadlineSeconds'), 1, 2 ** 31 - 1)
        : absent(spec.at('activeDeadlineSeconds'), `in a ${kind}`),
      empty(spec.at('ephemeralContainers'), 'in a manifest'),
    ]),
  },
  {
    id: 'pod-reference',
    severity: 'error',
    summary: 'The names of the ServiceAccount, node, PriorityClass and RuntimeClass of a pod are DNS names.',
    fix: 'Correct the name, or remove the field.',
    run: each('PodSpec', (spec) => [
      optional(spec.at(spec.at('serviceAccountName').filled ? 'serviceAccountName' : 'serviceAccount'), DNS_NAME),
      spec.all('nodeName|priorityClassName').map((name) => optional(name, DNS_NAME)),
      ifPresent(spec.at('runtimeClassName'), DNS_NAME),
    ]),
  },
  {
    id: 'pod-dns',
    severity: 'error',
    summary: 'Host names, aliases and DNS settings are valid, and `dnsPolicy: None` comes with a name server.',
    fix: 'Correct the entry, or remove it.',
    run: each('PodSpec', (spec, { kind, minor }) => {
      const [servers, searches] = [spec.at('dnsConfig.nameservers'), spec.at('dnsConfig.searches')];
      const [maxDomains, maxCharacters] = minor < 26 ? [6, 256] : [32, 2048];
      return [
        // The controller of a StatefulSet replaces both, so the server does not look at them.
        kind !== 'StatefulSet' && spec.all('hostname|subdomain').map((name) => optional(name, DNS_LABEL)),
        spec.at('dnsPolicy').text === 'None' &&
          !servers.filled &&
          problem(spec.at('dnsConfig'), 'needs nameservers when dnsPolicy is None', 'List one to three nameservers.'),
        atMostItems(servers, 3),
        eachFormatted(servers, IP),
        atMostItems(searches, maxDomains),
        searches.texts.join(' ').length > maxCharacters &&
          problem(searches, `is longer than ${maxCharacters} characters`),
        eachFormatted(searches, searchDomain(minor)),
        spec.all('dnsConfig.options.*').map((option) => required(option.at('name'))),
        spec
          .all('hostAliases.*')
          .map((alias) => [required(alias.at('ip'), IP), eachFormatted(alias.at('hostnames'), DNS_NAME)]),
      ];
    }),
  },
  {
    id: 'pod-annotation',
    severity: 'error',
    summary: 'The pod annotations that the server reads (seccomp, AppArmor, tolerations, deletion cost) are valid.',
    fix: 'Correct the annotation, or use the field that replaced it.',
    run: each('PodSpec', (spec, { minor }) => annotationsOf(spec).items.map((at) => checkAnnotation(at, spec, minor))),
  },
];

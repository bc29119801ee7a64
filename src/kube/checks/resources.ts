import { isLabelKey } from '../../data/names.ts';
import { parseQuantity } from '../../data/quantity.ts';
import { didYouMean } from '../api/closest.ts';
import type { Cursor } from '../cursor.ts';
import { type Check, each, type Problems } from './check.ts';
import {
  exactlyOne,
  ifPresent,
  notNegativeQuantity,
  optional,
  problem,
  quantityOf,
  required,
  unique,
} from './expect.ts';
import { DNS_LABEL, DNS_NAME } from './formats.ts';

const CONTAINER_RESOURCES = ['cpu', 'memory', 'ephemeral-storage'];

function isHugePages(name: string): boolean {
  return name.startsWith('hugepages-');
}

export function isExtendedResource(name: string): boolean {
  return name.includes('/') && !name.includes('kubernetes.io/');
}

export function isContainerResource(name: string): boolean {
  if (isExtendedResource(name)) return !name.startsWith('requests.') && isLabelKey(`requests.${name}`);
  return isLabelKey(name) && (name.includes('/') || isHugePages(name) || CONTAINER_RESOURCES.includes(name));
}

/** The server rounds resources up to thousandths. */
export function millisOf(at: Cursor): number {
  return Math.ceil(Number((quantityOf(at) * 1000).toPrecision(15)));
}

function isOfPod(resources: Cursor): boolean {
  return typeof resources.parent.step === 'string';
}

function checkName(at: Cursor, ofPod: boolean): Problems {
  const allowed = ofPod
    ? at.name === 'cpu' || at.name === 'memory' || isHugePages(at.name)
    : isContainerResource(at.name);
  const message = ofPod
    ? 'must be cpu, memory or hugepages-<size>'
    : 'must be cpu, memory, ephemeral-storage, hugepages-<size> or a name with a domain, such as nvidia.com/gpu';
  return (
    !allowed && {
      at,
      message,
      ofKey: true,
      fix: ofPod ? 'Set it on a container.' : didYouMean(at.name, CONTAINER_RESOURCES),
    }
  );
}

function checkAmount(at: Cursor, minor: number): Problems {
  if (isExtendedResource(at.name) && millisOf(at) % 1000) return problem(at, 'must be a whole number');
  if (isHugePages(at.name) && minor >= 22) {
    const page = parseQuantity(at.name.slice('hugepages-'.length)) ?? 0;
    if (page <= 0 || Math.ceil(quantityOf(at)) % page) return problem(at, 'must be a multiple of the page size');
  }
  return notNegativeQuantity(at);
}

function checkRequest(request: Cursor, limit: Cursor): Problems {
  if (isExtendedResource(request.name) || isHugePages(request.name)) {
    if (!limit.exists) return problem(request, 'needs an equal limit, since this resource cannot be overcommitted');
    return millisOf(request) !== millisOf(limit) && problem(request, `must equal its limit, ${limit.value}`);
  }
  return limit.exists && millisOf(request) > millisOf(limit) && problem(request, `is above its limit, ${limit.value}`);
}

function checkPodBudget(spec: Cursor): Problems {
  return [
    spec.all('resources.requests.*').map((request) => {
      const sidecars = spec
        .all('initContainers.*')
        .filter((container) => container.at('restartPolicy').text === 'Always');
      const requests = [...spec.all('containers.*'), ...sidecars].map((c) =>
        c.at('resources.requests').key(request.name),
      );
      const total = requests.reduce((sum, at) => sum + millisOf(at), 0);
      return total > millisOf(request) && problem(request, 'is less than its containers request together');
    }),
    spec.all('containers.*.resources.limits.*').map((limit) => {
      const ofPod = spec.at('resources.limits').key(limit.name);
      return (
        ofPod.exists && millisOf(limit) > millisOf(ofPod) && problem(limit, `is above the pod's limit, ${ofPod.value}`)
      );
    }),
  ];
}

export const RESOURCE_CHECKS: Check[] = [
  {
    id: 'resource-name',
    severity: 'error',
    summary: 'Requests and limits name a standard resource, or one with a domain.',
    fix: 'Use cpu, memory or ephemeral-storage, or the full name of a device.',
    run: each('ResourceRequirements', (resources) =>
      resources.all('requests|limits.*').map((at) => checkName(at, isOfPod(resources))),
    ),
  },
  {
    id: 'resource-amount',
    severity: 'error',
    summary: 'Amounts are not negative, devices come whole, and huge pages come in pages, beside CPU or memory.',
    fix: 'Correct the amount.',
    run: each('ResourceRequirements', (resources, { minor }) => {
      const amounts = resources.all('requests|limits.*');
      const pages = amounts.find((at) => isHugePages(at.name));
      return [
        amounts.map((at) => checkAmount(at, minor)),
        pages &&
          !amounts.some(({ name }) => name === 'cpu' || name === 'memory') &&
          problem(pages, 'needs cpu or memory too'),
      ];
    }),
  },
  {
    id: 'request-above-limit',
    severity: 'error',
    summary: "A request is at most its limit, and equal for devices; containers fit into the pod's own resources.",
    fix: 'Lower the request or raise the limit. Mind the units: m is a thousandth, M a million, Mi 1024 × 1024.',
    run: ({ all }) => [
      all('ResourceRequirements').map((resources) =>
        resources.all('requests.*').map((request) => checkRequest(request, resources.at('limits').key(request.name))),
      ),
      all('PodSpec').map(checkPodBudget),
    ],
  },
  {
    id: 'fractional-bytes',
    severity: 'warning',
    summary: 'Memory and storage are whole bytes; `100m` is a tenth of a byte.',
    fix: 'Write Mi for mebibytes, or a whole number of a smaller unit, such as 1200Mi for 1.2Gi.',
    run: each(['ResourceRequirements', 'VolumeResourceRequirements'], (resources) =>
      resources
        .all('requests|limits.memory|ephemeral-storage|storage')
        .map(
          (at) => millisOf(at) % 1000 !== 0 && millisOf(at) < 2 ** 49 && problem(at, 'is not a whole number of bytes'),
        ),
    ),
  },
  {
    id: 'resource-claim',
    severity: 'error',
    summary: "A pod's resource claims have unique names and one source, and containers use only those.",
    fix: 'Declare the claim once under resourceClaims, with a claim or a template.',
    run: each('PodSpec', (spec) => {
      const names = spec.all('resourceClaims.*.name');
      return [
        unique(names),
        spec
          .all('resourceClaims.*')
          .map((claim) => [
            required(claim.at('name'), DNS_LABEL),
            exactlyOne(claim, 'resourceClaimName|resourceClaimTemplateName'),
            claim.all('resourceClaimName|resourceClaimTemplateName').map((name) => ifPresent(name, DNS_NAME)),
          ]),
        spec.all('resources.claims').map((claims) => problem(claims, 'can be set only on a container')),
        spec
          .all('containers|initContainers.*.resources.claims')
          .map((claims) => [
            unique(claims.items, (claim) => `${claim.at('name').text}/${claim.at('request').text}`),
            claims.items.map((claim) => [
              !names.some(({ text }) => text === claim.at('name').text) &&
                problem(claim.at('name'), 'is not among resourceClaims'),
              optional(claim.at('request'), DNS_LABEL),
            ]),
          ]),
      ];
    }),
  },
];

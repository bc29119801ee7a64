/** Charts in an OCI registry, by the distribution spec and Helm's conventions. */
import { getKey, type Json } from '../../data/json.ts';
import { describeAddress } from './address.ts';
import { digestOf } from './archive.ts';
import { type ChartVersion, FetchError } from './charts.ts';
import { type Answer, unexpectedStatus } from './download.ts';
import { MAX_JSON_BYTES, type RegistrySession, readJson } from './registry-session.ts';
import { sortByVersion } from './versions.ts';

const MAX_PAGES = 1000;
const MANIFEST = 'application/vnd.oci.image.manifest.v1+json';
const IMAGE_INDEX = 'application/vnd.oci.image.index.v1+json';
const CHART_CONFIG = 'application/vnd.cncf.helm.config.v1+json';
/** The media types of a chart's layer. Helm used the second before version 3.7. */
const CHART_LAYERS = ['application/vnd.cncf.helm.chart.content.v1.tar+gzip', 'application/tar+gzip'];
const STRICT_VERSION = /^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}([-+]|$)/;

/**
 * A tag cannot hold `+`, so Helm writes `_`. Helm lists only strict versions. Tags such as `v1.2.3` are listed here
 * where there is no other release, in which case Helm would fail.
 */
export async function listTags(session: RegistrySession): Promise<ChartVersion[]> {
  const subject = `the tags of ${describeAddress(session.address)}`;
  const tags = new Set<string>();
  let path: string | undefined = 'tags/list';
  for (let page = 0; path; page++) {
    if (page === MAX_PAGES) throw new FetchError('invalid', `${subject} fill more than ${MAX_PAGES} pages`);
    const answer: Answer = await session.get(path, { subject, maxBytes: MAX_JSON_BYTES });
    if (answer.status === 404) throw new FetchError('missing', `there is no chart ${describeAddress(session.address)}`);
    for (const tag of listAt(readJson(answer), 'tags')) tags.add(String(tag).replaceAll('_', '+'));
    path = nextPage(answer);
  }
  const all = [...tags].filter((tag) => STRICT_VERSION.test(tag.replace(/^v/, '')));
  const strict = all.filter((tag) => !tag.startsWith('v'));
  const listed = strict.some((tag) => !/^[\d.]+-/.test(tag)) ? strict : all;
  return sortByVersion(listed.map((version) => ({ version, appVersion: '' })));
}

function nextPage(answer: Answer): string | undefined {
  const [, link] = /<([^>]+)>[^,]*\brel="?next\b/.exec(answer.header('link') ?? '') ?? [];
  const url = link && URL.canParse(link, answer.url) ? new URL(link, answer.url) : undefined;
  return url && /^https?:$/.test(url.protocol) ? url.href : undefined;
}

/** The digest of the chart's archive, for a version or the digest of a manifest. Undefined if there is no such manifest. */
export async function findArchive(session: RegistrySession, reference: string): Promise<string | undefined> {
  let manifest = await readManifest(session, reference.replaceAll('+', '_'));
  const [first] = listAt(manifest, 'manifests');
  if (first) manifest = await readManifest(session, digestIn(first) ?? '');
  if (manifest === undefined) return undefined;
  const layer = listAt(manifest, 'layers').findLast((each) => CHART_LAYERS.includes(String(getKey(each, 'mediaType'))));
  const digest = getKey(getKey(manifest, 'config'), 'mediaType') === CHART_CONFIG && digestIn(layer);
  if (digest) return digest;
  throw new FetchError(
    'invalid',
    `${describeAddress(session.address)} ${reference} is an image or another artifact, not a chart`,
  );
}

async function readManifest(session: RegistrySession, reference: string): Promise<Json | undefined> {
  const subject = `the manifest of ${describeAddress(session.address)}`;
  const accept = `${MANIFEST}, ${IMAGE_INDEX}`;
  const answer = await session.get(`manifests/${reference}`, { subject, accept, maxBytes: MAX_JSON_BYTES });
  if (answer.status === 404) return undefined;
  if (reference.startsWith('sha256:') && digestOf(answer.bytes) !== reference) {
    throw new FetchError('mismatch', `${subject} does not match the digest ${reference}`);
  }
  return readJson(answer);
}

export async function readBlob(session: RegistrySession, digest: string, subject: string): Promise<Uint8Array> {
  const answer = await session.get(`blobs/${digest}`, { subject, isArchive: true });
  if (answer.status !== 200) throw unexpectedStatus(answer);
  return answer.bytes;
}

function digestIn(descriptor: Json | undefined): string | undefined {
  return /^sha256:[\da-f]{64}$/.exec(String(getKey(descriptor, 'digest')))?.[0];
}

function listAt(holder: Json | undefined, key: string): Json[] {
  const list = getKey(holder, key);
  return Array.isArray(list) ? list : [];
}

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { encodeText } from '../../../data/text.ts';
import type { Chart } from './load.ts';
import { STRAY } from './select.ts';

const REWRITTEN = /^requirements\.(yaml|lock)$|^\.helmignore$|\.prov$/;

/** See `Addon.fingerprint`. `helm package` rewrites `Chart.yaml` and unpacks subcharts, so this digests what Helm reads. */
export function fingerprintOf({ metadata, valuesText, schemaText, templates, files, subcharts }: Chart): string {
  const digest = (bytes: Uint8Array): string => bytesToHex(sha256(bytes));
  const content = [
    { ...metadata, annotations: [...metadata.annotations].sort() },
    valuesText,
    schemaText ?? '',
    [...templates],
    [...files]
      .filter(([path]) => !STRAY.test(path) && !REWRITTEN.test(path))
      .map(([path, bytes]) => [path, digest(bytes)]),
    // A subchart that is there both packed and unpacked is in the package once.
    [...new Set(subcharts.map(fingerprintOf))].sort(),
  ];
  return digest(encodeText(JSON.stringify(content)));
}

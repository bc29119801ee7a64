import type { Finding } from '../../data/finding.ts';
import { isObject } from '../../data/json.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { printedOn } from '../origins.ts';
import type { RenderedRun } from '../run.ts';
import type { Experiment } from './experiment.ts';
import { printingLines } from './landing.ts';
import { changedValues } from './overrides.ts';
import { digestDefeatsTag, findingOf } from './rules.ts';

const TAG_KEY = /(tag|version)$/i;
const DIGEST = /^(?:@?sha256:)?([\da-f]{64})$/;
const MAX_TAGS = 50;

/** A container runtime pulls by the digest where there is one, so a new tag beside the default digest changes nothing. */
export function digestFindings(run: RenderedRun, experiment: Experiment): Finding[] {
  const { loaded, values, rendering } = run;
  const tags = changedValues(run).filter(({ path, value }) => value && TAG_KEY.test(String(path.at(-1))));
  return tags.slice(0, MAX_TAGS).flatMap(({ path, value: tag }) => {
    const siblings = siblingsOf(path, run);
    const onItsLines = printingLines(run, path).flatMap(({ section, line }) => printedOn(section, [line]));
    const stem = String(path.at(-1)).replace(TAG_KEY, '');
    const digest = [...onItsLines, ...siblings.filter((other) => String(other.at(-1)).startsWith(stem))].find(
      (other) => {
        const value = getAt(values, other);
        const [, hex] = (value === getAt(loaded.addon.defaults, other) && DIGEST.exec(String(value))) || [];
        return hex && !String(tag).includes(hex) && rendering.parts.some(({ text }) => text.includes(`@sha256:${hex}`));
      },
    );
    if (!digest) return [];
    const hex = String(getAt(values, digest)).slice(-64);
    const cure = [
      ...siblings
        .filter((other) => /digest/i.test(String(other.at(-1))) && getAt(values, other) === true)
        .map((other) => ({ path: other, value: false })),
      { path: digest, value: '' },
    ].find((change) => experiment.attempt([change])?.rendering.parts.every(({ text }) => !text.includes(hex)));
    const way = cure ? `, or set ${formatPath(cure.path)} to ${JSON.stringify(cure.value)}` : '';
    return findingOf(digestDefeatsTag, {
      message: `${formatPath(path)} does not change the image that is pulled, because ${formatPath(digest)} still holds the digest of the default tag.`,
      fix: `Set ${formatPath(digest)} to the digest of the new tag${way}.`,
      field: path,
      cure: cure && [cure],
    });
  });
}

function siblingsOf(path: Path, { values }: RenderedRun): Path[] {
  const parent = getAt(values, path.slice(0, -1));
  return Object.keys(isObject(parent) ? parent : {}).map((key) => [...path.slice(0, -1), key]);
}

import { isDnsSubdomain } from '../../data/names.ts';
import { TemplateError } from '../../template/errors.ts';

const LONGEST = 53;

function isReleaseName(name: string): boolean {
  return name.length <= LONGEST && isDnsSubdomain(name);
}

/** The chart's name, or the nearest that Helm takes for a release. */
export function defaultRelease(chartName: string): string {
  if (isReleaseName(chartName)) return chartName;
  return (
    chartName
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-')
      .slice(0, LONGEST)
      .replace(/-$/, '') ?? 'release'
  );
}

/** Throws a `TemplateError` for a name that Helm refuses. */
export function checkReleaseName(name: string): void {
  if (isReleaseName(name)) return;
  const error = new TemplateError(
    'failed',
    `invalid release name "${name}": use at most ${LONGEST} lower-case letters, digits, hyphens and dots`,
  );
  error.setting = 'release';
  throw error.advise('Choose another name, with a letter or digit at both ends.');
}

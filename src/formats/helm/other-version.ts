import { InputError } from '../../data/input-error.ts';
import { TemplateError } from '../../template/errors.ts';
import type { HelmVersion, Rendering } from '../addon.ts';

/** Renders under one version of Helm. Where that fails and the other version would not, the error says so. */
export function renderOrNameVersion(version: HelmVersion, render: (version: HelmVersion) => Rendering): Rendering {
  try {
    return render(version);
  } catch (error) {
    const other = version === 3 ? 4 : 3;
    if (error instanceof TemplateError && error.kind !== 'limit' && isAvoided(error, () => render(other))) {
      const hint = `Only Helm ${version} gives this error. If you deploy with Helm ${other}, choose that version (--helm ${other}).`;
      error.fix = error.fix ? `${hint} Otherwise: ${error.fix}` : hint;
      error.setting ??= 'helm';
    }
    throw error;
  }
}

/** A function that the other version has is worth knowing of even where that version stops later, as for a missing value. */
function isAvoided(error: TemplateError, renderOther: () => Rendering): boolean {
  try {
    renderOther();
    return true;
  } catch (theirs) {
    if (!(theirs instanceof TemplateError || theirs instanceof InputError)) throw theirs;
    return error.kind === 'unknown-function' && theirs.message !== error.message;
  }
}

import { InputError } from '../../data/input-error.ts';
import type { Path } from '../../data/path.ts';

/** Why a patch cannot be applied. */
export class PatchError extends InputError {
  /** The place of the fault within the patch's document. */
  readonly at: Path;
  readonly fix: string | undefined;

  constructor(message: string, at: Path, fix?: string) {
    super(message);
    this.at = at;
    this.fix = fix;
  }
}

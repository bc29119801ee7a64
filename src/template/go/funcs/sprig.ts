import type { Funcs } from '../func.ts';
import { certificateFuncs } from './certificates.ts';
import { dateFuncs } from './dates.ts';
import { dictFuncs } from './dicts.ts';
import { encodingFuncs } from './encoding.ts';
import { listFuncs } from './lists.ts';
import { logicFuncs } from './logic.ts';
import { mathFuncs } from './math.ts';
import { networkFuncs } from './network.ts';
import { passwordFuncs } from './passwords.ts';
import { randomFuncs } from './random.ts';
import { regexFuncs } from './regex.ts';
import { semverFuncs } from './semver.ts';
import { stringFuncs } from './strings.ts';

/** Sprig 3.3 as Helm offers it: without `env` and `expandenv`. */
export const sprigFuncs: Funcs = {
  ...stringFuncs,
  ...listFuncs,
  ...dictFuncs,
  ...logicFuncs,
  ...mathFuncs,
  ...regexFuncs,
  ...semverFuncs,
  ...encodingFuncs,
  ...networkFuncs,
  ...dateFuncs,
  ...randomFuncs,
  ...passwordFuncs,
  ...certificateFuncs,
};

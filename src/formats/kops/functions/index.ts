import { cloudConfigFuncs } from './cloud-config.ts';
import { cloudFuncs } from './clouds.ts';
import { controllerFuncs } from './controller.ts';
import { askUser, type KopsFunc } from './define.ts';
import { dnsFuncs } from './dns.ts';
import { environmentFuncs } from './environment.ts';
import { generalFuncs } from './general.ts';
import { groupFuncs } from './groups.ts';
import { hetznerFuncs } from './hetzner.ts';
import { karpenterFuncs } from './karpenter.ts';
import { networkingFuncs } from './networking.ts';
import { textFuncs } from './text.ts';

const COMPUTED = new Map(
  [
    textFuncs,
    generalFuncs,
    environmentFuncs,
    controllerFuncs,
    dnsFuncs,
    groupFuncs,
    networkingFuncs,
    cloudFuncs,
    cloudConfigFuncs,
    hetznerFuncs,
    karpenterFuncs,
  ].flatMap((family) => Object.entries(family)),
);

/**
 * Matches any capitalized word that is not a field or a variable, and so could be a function name. Most matches are
 * plain text, which does no harm.
 */
const FUNCTION_NAME = /(?<![\w.$])[A-Z]\w*/g;

/**
 * The functions for one template: those that we compute and, for each other possible kOps function in it, one that asks
 * the user.
 */
export function functionsFor(template: string): Map<string, KopsFunc> {
  const funcs = new Map(COMPUTED);
  for (const [name] of template.matchAll(FUNCTION_NAME)) if (!funcs.has(name)) funcs.set(name, askUser(name));
  return funcs;
}

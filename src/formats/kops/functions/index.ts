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

/** A word with a capital that is no field and no variable. Most are text, and are never looked up. */
const FUNCTION_NAME = /(?<![\w.$])[A-Z]\w*/g;

/** The functions for one template: those that are computed, and one that asks the user for each other of kOps's. */
export function functionsFor(template: string): Map<string, KopsFunc> {
  const funcs = new Map(COMPUTED);
  for (const [name] of template.matchAll(FUNCTION_NAME)) if (!funcs.has(name)) funcs.set(name, askUser(name));
  return funcs;
}

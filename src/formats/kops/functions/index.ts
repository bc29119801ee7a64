import { formatPath } from '../../../data/path.ts';
import { formatValue, importValue, type Value } from '../../../template/go/index.ts';
import { missing } from '../cluster.ts';
import { cloudFuncs } from './clouds.ts';
import { controllerFuncs } from './controller.ts';
import { type KopsFunc, ofCluster } from './define.ts';
import { dnsFuncs } from './dns.ts';
import { environmentFuncs } from './environment.ts';
import { generalFuncs } from './general.ts';
import { groupFuncs } from './groups.ts';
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

/** The result is the value `functions.NAME`, with one more key for each argument. */
function askUser(name: string): KopsFunc {
  return ofCluster([`functions.${name}`], ['...any'], (cluster, args: Value[]) => {
    const path = ['functions', name, ...args.map((arg) => formatValue(arg))];
    const result = cluster.written(path);
    if (result === undefined) {
      throw missing(path, `${name} cannot be computed from a cluster manifest: give its result as ${formatPath(path)}`);
    }
    return Number.isInteger(result) ? BigInt(result as number) : importValue(result).value;
  });
}

import { sha256 } from '@noble/hashes/sha2.js';
import type { Finding } from '../data/finding.ts';
import { InputError } from '../data/input-error.ts';
import { encodeText } from '../data/text.ts';
import type { RenderInput } from '../formats/addon.ts';
import { KUBE_VERSIONS, NEWEST_KUBE_VERSION, parseKubeVersion } from '../kube/versions.ts';
import type { AddonEntry } from '../project/project.ts';
import { TemplateError, type TemplateErrorKind } from '../template/errors.ts';

/** The name under which the formats get an entry's overrides, and so the file that their errors name. */
const OVERRIDES_FILE = 'overrides';

export interface Target {
  minor: number;
  full: string;
}

export function parseTarget(kubeVersion: string): Target {
  const target = parseKubeVersion(kubeVersion);
  if (target) return target;
  throw new InputError(`"${kubeVersion}" is not a Kubernetes version; write one such as ${NEWEST_KUBE_VERSION}`);
}

export function isKnownTarget({ minor }: Target): boolean {
  return KUBE_VERSIONS.includes(`1.${minor}`);
}

/** Each entry draws from a seed of its own, so that two copies of a chart do not share their generated keys. */
export function renderInput(entry: AddonEntry, target: Target, seed: Uint8Array): RenderInput {
  return {
    values: { files: [{ name: OVERRIDES_FILE, text: entry.values }], set: [] },
    settings: entry.settings,
    kubeVersion: target.full,
    seed: sha256.create().update(seed).update(encodeText(entry.key)).digest(),
  };
}

const TEMPLATE_FIXES: Record<TemplateErrorKind, string> = {
  syntax: 'Correct the template.',
  'unknown-function': 'Correct the name in the template, or render this addon with its own tool.',
  undefined: 'Set the value that the template asks for.',
  'bad-argument': 'Check the type of the values that this line of the template uses.',
  failed: 'Change the values as the message says.',
  limit: 'Look for a loop or a recursion that does not end, or a value that makes one very long.',
};

/** Says whose fault an exception is: the template's, the input's, or ours. */
export function failureFinding(error: unknown): Finding {
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof TemplateError) {
    const fix = error.fix ?? TEMPLATE_FIXES[error.kind];
    return { severity: 'error', rule: 'render-failed', message, fix, field: error.field, template: error.span };
  }
  if (!(error instanceof InputError)) {
    return {
      severity: 'error',
      rule: 'internal-error',
      message: `Addonsmith itself failed: ${message}`,
      fix: 'This is a fault of Addonsmith, not of the addon or your values. Please report it.',
    };
  }
  const { file = OVERRIDES_FILE, line, column } = error.place;
  if (file === OVERRIDES_FILE) {
    return { severity: 'error', rule: 'unreadable-values', message, fix: 'Correct the values text.', valuesLine: line };
  }
  return { ...unreadableAddon(error), template: { file, line: line ?? 1, column } };
}

export function unreadableAddon({ message }: InputError): Finding {
  return {
    severity: 'error',
    rule: 'unreadable-addon',
    message,
    fix: "Correct the addon's files, and open them again.",
  };
}

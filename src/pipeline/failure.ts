import type { Finding } from '../data/finding.ts';
import { InputError } from '../data/input-error.ts';
import type { Layer } from '../data/layer.ts';
import { closestName } from '../kube/api/closest.ts';
import { type Source, sourceName } from '../sources/source.ts';
import { TemplateError, type TemplateErrorKind } from '../template/errors.ts';

const TEMPLATE_FIXES: Record<TemplateErrorKind, string> = {
  syntax: 'Correct the template.',
  'unknown-function': 'Correct the name in the template, or render this addon with its own tool.',
  undefined: 'Set the value that the template asks for.',
  'bad-argument': 'Check the type of the values that this line of the template uses.',
  failed: 'Change the values as the message says.',
  limit: 'Look for a loop or a recursion that does not end, or a value that makes one very long.',
};

/** Says whose fault an exception is: the template's, the input's, or ours. */
export function failureFinding(error: unknown, layers: readonly Layer[] = []): Finding {
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof TemplateError) {
    const fix = error.fix ?? TEMPLATE_FIXES[error.kind];
    const { field, setting, span: template } = error;
    return { severity: 'error', rule: 'render-failed', message, fix, field, setting, template };
  }
  if (!(error instanceof InputError)) {
    return {
      severity: 'error',
      rule: 'internal-error',
      message: `Addonsmith itself failed: ${message}`,
      fix: 'This is a fault of Addonsmith, not of the addon or your values. Please report it.',
    };
  }
  const { file, line, column } = error.place;
  if (file === undefined || layers.some(({ name }) => name === file)) {
    return {
      severity: 'error',
      rule: 'unreadable-values',
      message,
      fix: 'Correct the values text.',
      layer: file,
      valuesLine: line,
    };
  }
  return { ...unreadableAddon(error), template: { file, line: line ?? 1, column } };
}

function unreadableAddon({ message }: InputError): Finding {
  return {
    severity: 'error',
    rule: 'unreadable-addon',
    message,
    fix: "Correct the addon's files, and open them again.",
  };
}

export function loadFailure(error: unknown): Finding {
  return error instanceof InputError && !error.place.file ? unreadableAddon(error) : failureFinding(error);
}

export function absentFiles(source: Source, builtinIds: readonly string[]): Finding {
  const absent = { severity: 'error', rule: 'missing-files' } as const;
  if (source.kind === 'builtin') {
    const nearest = closestName(source.id, builtinIds);
    return {
      ...absent,
      message: `There is no built-in addon ${source.id}.`,
      fix: nearest
        ? `Did you mean ${nearest}?`
        : `Write its source as ./${source.id} for a folder, or as catalog:${source.id} for a chart of the catalogue. If it is a built-in, use a newer Addonsmith.`,
    };
  }
  if (source.kind === 'remote') {
    return {
      ...absent,
      message: `The chart ${sourceName(source)} has not been fetched.`,
      fix: 'Fetch it. Your values are kept.',
    };
  }
  return {
    ...absent,
    message: `The files of ${source.name} did not come with this project.`,
    fix: `${source.url ? `Open them from ${source.url}` : 'Open your own copy of them, or ask for a bundle'}. Your values are kept.`,
  };
}

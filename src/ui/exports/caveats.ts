import { listSome } from '../../data/list-some.ts';
import { formatPath } from '../../data/path.ts';
import { plural } from '../components/plural.ts';
import type { Notice } from '../state/notices.ts';
import type { State } from '../state/store.ts';
import { openErrors } from '../state/unfinished.ts';

/** The warnings that every export shows for its addons: open errors, and secrets that have no value. */
export function caveatsOf(state: State, keys?: readonly string[]): string[] {
  const chosen = state.evaluated?.installations.filter(({ key }) => keys?.includes(key) ?? true) ?? [];
  const of = (key: string): string => (chosen.length > 1 ? ` of ${key}` : '');
  const errors = chosen.flatMap((installation) => {
    const count = openErrors(state, installation).length;
    return count ? [{ key: installation.key, count }] : [];
  });
  const secrets = chosen.flatMap(({ key }) =>
    (state.results.get(key)?.findings ?? []).flatMap(({ rule, field, patch }) =>
      rule === 'omitted-secret' && (field || patch) ? [(field ? formatPath(field) : 'one in a patch') + of(key)] : [],
    ),
  );
  const count = errors.reduce((sum, addon) => sum + addon.count, 0);
  const where = chosen.length > 1 ? `, in ${listSome(errors.map(({ key }) => key))}` : '';
  return [
    ...(count ? [`${plural(count, 'error')} ${count > 1 ? 'are' : 'is'} still open${where}.`] : []),
    ...(secrets.length
      ? [`${plural(secrets.length, 'secret')} ${secrets.length > 1 ? 'are' : 'is'} missing: ${listSome(secrets)}.`]
      : []),
  ];
}

/** A note that the manifests follow only the shared settings, if the project has environments and none is selected. */
export function environmentNotes({ project, evaluated }: State): string[] {
  return project?.spec.environments && evaluated?.name === undefined
    ? ['These manifests follow the shared settings alone. Pick an environment at the top to get its own.']
    : [];
}

/** The notice after an export. With caveats or notes, it stays until it is dismissed. */
export function exportNotice(text: string, caveats: readonly string[], notes: readonly string[]): Omit<Notice, 'id'> {
  return { tone: caveats.length ? 'warning' : notes.length ? 'info' : 'done', text, details: [...caveats, ...notes] };
}
